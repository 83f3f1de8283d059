import { Fn } from "cdktf";
import * as z from "zod";
import { finding, under } from "../../core/findings/findings";
import { known, viewOf } from "../../core/findings/view";
import { email, matching, named, onChange, optional } from "../../core/schema/building-blocks";
import { dependOn } from "../../core/terraform/dependencies";
import { encodeArgument } from "../../core/terraform/text";
import { isToken } from "../../core/terraform/tokens";
import type { AcmeOptions } from "../props";
import { isDocumentationName, isPublicName } from "../public-names";
import { solverKindOf, solverOptions, solverSpec } from "../solvers/solvers";
import type { IssuerKind } from "./kind";

const LETS_ENCRYPT = {
  production: "https://acme-v02.api.letsencrypt.org/directory",
  staging: "https://acme-staging-v02.api.letsencrypt.org/directory",
};
const PUBLIC_ACME_HOST =
  /\.(letsencrypt\.org|zerossl\.com|pki\.goog|buypass\.(com|no)|ssl\.com|digicert\.com|sectigo\.com)$/;

const options = z.strictObject({
  server: onChange(
    "stops at plan",
    matching(/^(production|staging|https:\/\/[^\s/]+(\/\S*)?)$/, "production, staging, or an https:// URL").describe(
      "`production` or `staging` for Let's Encrypt, or the directory URL of another server.",
    ),
  ),
  email: optional(email, "The contact address of the ACME account."),
  caBundle: optional(
    matching(/-----BEGIN CERTIFICATE-----/, "PEM text, not base64"),
    "The PEM certificates of the CAs that a private server is trusted by.",
    "the public CAs",
  ),
  solvers: z
    .array(solverOptions)
    .min(1)
    .describe("How names are proved. The most specific solver that covers a name is used, and of equals the first."),
});

function serverUrl({ server }: AcmeOptions): string {
  if (isToken(server)) return Fn.lookup(LETS_ENCRYPT, encodeArgument(server), encodeArgument(server)) as string;
  return server === "production" || server === "staging" ? LETS_ENCRYPT[server] : server;
}

export const isLetsEncrypt = (acme: AcmeOptions): boolean => Object.values(LETS_ENCRYPT).includes(serverUrl(acme));

const base64 = (text: string): string =>
  isToken(text) ? Fn.base64encode(encodeArgument(text)) : Buffer.from(text).toString("base64");

export const acmeIssuer: IssuerKind<AcmeOptions> = {
  schema: optional(named("AcmeOptions", options), "Has an ACME server, such as Let's Encrypt, sign."),
  secretSuffix: "acme-account",
  signer: (acme) => `the ACME server ${serverUrl(acme)}`,

  spec: (acme, issuer) => ({
    acme: {
      server: serverUrl(acme),
      email: acme.email,
      caBundle: acme.caBundle && base64(acme.caBundle),
      privateKeySecretRef: { name: issuer.secretName },
      solvers: acme.solvers.map((solver) => solverSpec(solver, issuer)),
    },
  }),

  prepare({ solvers }, issuer, { release }) {
    for (const { kind, options } of solvers.map(solverKindOf)) dependOn(release, ...kind.prepare(options, issuer));
  },

  *rules(acme, issuer) {
    for (const [index, { key, kind, options }] of acme.solvers.map(solverKindOf).entries()) {
      yield* under(["solvers", index, key], kind.rules(viewOf(options), issuer));
    }
    const host = /^https:\/\/([^/:]+)/.exec(known(serverUrl(acme)) ?? "")?.[1];
    if (host && issuer.certManager.cluster.traits.internet === false && isPublicName(host)) {
      const remedy = "Use a server inside your network, or a `privateCa` issuer.";
      yield PUBLIC_ACME_HOST.test(host)
        ? finding("needs-internet", ["server"], `With \`egress: none\`, cert-manager cannot reach ${host}. ${remedy}`)
        : finding("may-need-internet", ["server"], `With \`egress: none\`, ${host} must be inside your network.`);
    }
    const domain = known(acme.email)?.split("@")[1];
    if (domain && isLetsEncrypt(acme) && (isDocumentationName(domain) || !isPublicName(domain))) {
      yield finding(
        "name-doubtful",
        ["email"],
        `Let's Encrypt may refuse a contact at ${domain}. Write a real address, or none.`,
      );
    }
  },
};
