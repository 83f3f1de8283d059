import { Fn } from "cdktf";
import { finding, type Findings, under } from "../../core/findings/findings";
import { known } from "../../core/findings/view";
import { suggest } from "../../core/findings/wording";
import { optional } from "../../core/schema/building-blocks";
import { dependOn } from "../../core/terraform/dependencies";
import { encodeArgument } from "../../core/terraform/text";
import { isToken } from "../../core/terraform/tokens";
import { declareWorkloads } from "../../kubernetes/scheduling/placement";
import { claimOn } from "../../kubernetes/secret/claims";
import { inBase64, newerFieldFindings, secretFindings } from "../fields";
import type { IIssuer } from "../interfaces";
import type { AcmeOptions } from "../props";
import { isDocumentationName, isPublicName } from "../public-names";
import { routeOf } from "../solvers/http01";
import { solverWorkload } from "../solvers/solver-pod";
import { isAsWritten, solverKindOf, solverSpec } from "../solvers/solvers";
import { acmeOptions } from "./acme-schema";
import type { IssuerKind } from "./kind";

export const LETS_ENCRYPT = {
  production: "https://acme-v02.api.letsencrypt.org/directory",
  staging: "https://acme-staging-v02.api.letsencrypt.org/directory",
};
/** With the hours that its certificates last, now and as announced, and the most names that each may have. */
export const LETS_ENCRYPT_PROFILES: Readonly<Partial<Record<string, { hours: readonly number[]; names: number }>>> = {
  classic: { hours: [90 * 24, 64 * 24, 45 * 24], names: 100 },
  tlsserver: { hours: [45 * 24], names: 25 },
  shortlived: { hours: [160], names: 25 },
};
const PUBLIC_ACME_HOST =
  /\.(letsencrypt\.org|zerossl\.com|pki\.goog|buypass\.(com|no)|ssl\.com|digicert\.com|sectigo\.com)$/;

/** These register no account without one. */
const NEEDS_BINDING = /\.(zerossl\.com|pki\.goog)$/;

function directoryUrl({ server }: AcmeOptions): string {
  if (isToken(server)) return Fn.lookup(LETS_ENCRYPT, encodeArgument(server), encodeArgument(server)) as string;
  return server === "production" || server === "staging" ? LETS_ENCRYPT[server] : server;
}

export const isLetsEncrypt = (acme: AcmeOptions): boolean => Object.values(LETS_ENCRYPT).includes(directoryUrl(acme));

function* accountFindings(acme: AcmeOptions, issuer: IIssuer, host: string | undefined): Findings {
  const { certManager, secretNamespace, secretName = "", kind } = issuer;
  const { accountSecretKey: key = "tls.key", disableAccountKeyGeneration, externalAccountBinding } = acme;
  const isProvided = claimOn(certManager.cluster, secretNamespace, secretName)?.provided !== undefined;
  if (isProvided) {
    const reference = { path: [], name: secretName, key };
    for (const each of secretFindings(reference, certManager.cluster, secretNamespace, `The ${kind}`)) {
      yield { ...each, path: ["accountSecretKey"] };
    }
  } else if (disableAccountKeyGeneration === true) {
    const message = `The Secret \`${secretName}\` must be in \`${secretNamespace}\`. Write it under that namespace's \`secrets\`, or put it there yourself.`;
    yield finding("prerequisite-unproved", ["disableAccountKeyGeneration"], message);
  }
  // A key that someone brings may be of an account that is bound already.
  const isNew = !isProvided && !disableAccountKeyGeneration && !acme.accountSecretName;
  if (host && NEEDS_BINDING.test(host) && isNew && !externalAccountBinding) {
    const message = `${host} registers no account without \`externalAccountBinding\`. Get a key from the CA, and write it.`;
    yield finding("binding-missing", ["server"], message);
  }
  if (acme.caBundle && acme.skipTLSVerify === true) {
    yield finding("conflicting-settings", ["skipTLSVerify"], "cert-manager refuses this beside `caBundle`. Remove it.");
  }
  if (acme.enableDurationFeature === true && isLetsEncrypt(acme)) {
    const message = "Let's Encrypt refuses an order that asks for a duration. Remove this, and choose a `profile`.";
    yield finding("name-refused", ["enableDurationFeature"], message);
  }
}

export const acmeIssuer: IssuerKind<AcmeOptions> = {
  schema: optional(acmeOptions, "Has an ACME server, such as Let's Encrypt, sign."),
  secret: ({ accountSecretName }, name) => ({ name: accountSecretName ?? `${name}-acme-account`, onlyIfMissing: true }),
  signer: (acme) => `the ACME server ${directoryUrl(acme)}`,

  spec(acme, issuer) {
    const { accountSecretName: name = issuer.secretName, accountSecretKey: key, ...fields } = acme;
    return {
      acme: {
        ...fields,
        server: directoryUrl(acme),
        caBundle: inBase64(acme.caBundle),
        privateKeySecretRef: { name, key },
        solvers: acme.solvers.map((solver) => solverSpec(solver, issuer)),
      },
    };
  },

  prepare({ solvers }, issuer, { release }) {
    const helped = solvers.filter((solver) => !isAsWritten(solver, issuer));
    for (const { kind, options } of helped.map(solverKindOf)) dependOn(release, ...kind.prepare(options, issuer));
    const { settings, cluster } = issuer.certManager;
    for (const [index, { http01 }] of solvers.entries()) {
      const { key, podTemplate } = http01 ? routeOf(http01) : {};
      if (!key || !podTemplate?.spec) continue;
      const path = ["acme", "solvers", index, "http01", key, "podTemplate", "spec"];
      declareWorkloads(issuer, cluster, () => {
        const workload = solverWorkload(settings, cluster, podTemplate.spec);
        return [{ ...workload, path, rawPath: path, scheduling: { given: {}, path } }];
      });
    }
  },

  *rules(acme, issuer) {
    for (const [index, solver] of acme.solvers.entries()) {
      const { key, kind, options } = solverKindOf(solver);
      yield* under(["solvers", index, key], kind.rules(options, issuer));
      yield* under(
        ["solvers", index],
        newerFieldFindings(solver, [["waitInsteadOfSelfCheck"]], issuer.certManager.minor),
      );
    }
    const host = /^https:\/\/([^/:]+)/.exec(known(directoryUrl(acme)) ?? "")?.[1];
    yield* accountFindings(acme, issuer, host);
    if (host?.endsWith("letsencrypt.org") && !isLetsEncrypt(acme)) {
      const message = `Let's Encrypt has no directory at ${acme.server}. Write \`production\` or \`staging\`.`;
      yield finding("name-refused", ["server"], message);
    }
    const profile = known(acme.profile);
    if (profile && isLetsEncrypt(acme) && !(profile in LETS_ENCRYPT_PROFILES)) {
      const message = `Let's Encrypt may have no profile ${profile}. ${suggest(profile, Object.keys(LETS_ENCRYPT_PROFILES))}`;
      yield finding("name-doubtful", ["profile"], message);
    }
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
