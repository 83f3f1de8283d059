// What Let's Encrypt does not issue.
import { isIP } from "node:net";
import * as ipaddr from "ipaddr.js";
import { finding, type Finding, type Findings, type Path } from "../../core/findings/findings";
import { known, knownItems, type View } from "../../core/findings/view";
import { parseDuration } from "../duration";
import { LETS_ENCRYPT_PROFILES } from "../issuers/acme";
import type { AcmeOptions, CertificateOptions } from "../props";
import { isDocumentationName, isPublicName } from "../public-names";

/** It issues the same names five times in a week. */
const LEAST_HOURS_BETWEEN_ORDERS = (7 * 24) / 5;

const refused = (path: Path, message: string): Finding => finding("name-refused", path, message);

function* addressFindings({ ipAddresses }: View<CertificateOptions>, profile: string | undefined): Findings {
  for (const [index, address] of knownItems(ipAddresses).filter(([, each]) => isIP(each))) {
    const path = ["ipAddresses", index];
    if (ipaddr.parse(address).range() !== "unicast") {
      yield refused(
        path,
        `Let's Encrypt issues only for public addresses, and ${address} is not one. Use a \`privateCa\` issuer.`,
      );
    } else if (profile !== undefined && profile !== "shortlived") {
      yield refused(
        path,
        `Let's Encrypt issues for the address ${address} only under one profile. Give the issuer \`profile: shortlived\`.`,
      );
    }
  }
}

function* lifetimeFindings({ renewBefore }: View<CertificateOptions>, lifetimes: readonly number[]): Findings {
  const hours = (parseDuration(known(renewBefore)) ?? 0) / 3600;
  // From the lifetime on, cert-manager falls back to a third.
  const tight = lifetimes.find((lifetime) => hours < lifetime && lifetime - hours < LEAST_HOURS_BETWEEN_ORDERS);
  if (tight === undefined) return;
  const why = `Where Let's Encrypt gives ${tight}h, as it does or has announced, this renews into its rate limit.`;
  yield finding("renewal-doubtful", ["renewBefore"], `${why} Leave it out, or write \`renewBeforePercentage\`.`);
}

export function* letsEncryptFindings(options: View<CertificateOptions>, acme: AcmeOptions): Findings {
  const { dnsNames = [], privateKey, isCA } = options;
  const profile = known(acme.profile ?? "classic");
  const { hours = [], names: mostNames = Infinity } = LETS_ENCRYPT_PROFILES[profile ?? ""] ?? {};
  yield* addressFindings(options, profile);
  yield* lifetimeFindings(options, hours);
  for (const [index] of knownItems(options.usages).filter(([, usage]) => usage === "client auth")) {
    yield finding(
      "name-doubtful",
      ["usages", index],
      "Let's Encrypt leaves `client auth` out. Use a `privateCa` issuer for clients.",
    );
  }
  const names = new Set(knownItems(dnsNames).map(([, name]) => name.toLowerCase()));
  if (names.size > mostNames) {
    yield refused(["dnsNames"], `Let's Encrypt takes ${mostNames} names, not ${names.size}. Split the certificate.`);
  }
  for (const [index, name] of knownItems(dnsNames)) {
    const path = ["dnsNames", index];
    const wildcard = name.toLowerCase().replace(/^[^.]+/, "*");
    if (!isPublicName(name) || name.includes("_")) {
      yield refused(
        path,
        `Let's Encrypt issues only for public host names, and ${name} is not one. Use a \`privateCa\` issuer.`,
      );
    } else if (!name.startsWith("*.") && names.has(wildcard)) {
      yield refused(path, `Let's Encrypt refuses ${name} beside ${wildcard}, which covers it. Remove ${name}.`);
    } else if (isDocumentationName(name)) {
      yield finding("name-doubtful", path, `Let's Encrypt does not issue for ${name}. Write a name that you own.`);
    }
  }
  const { algorithm = "RSA", size } = privateKey ?? {};
  if (algorithm === "Ed25519" || (known(size) && ![2048, 3072, 4096, 256, 384].includes(size as number))) {
    yield refused(
      ["privateKey"],
      `Let's Encrypt takes RSA up to 4096 and ECDSA up to 384, not ${known(algorithm) ?? "a key of"} ${known(size) ?? ""}`.trim() +
        ". Write one of those.",
    );
  }
  if (isCA === true) yield refused(["isCA"], "Let's Encrypt issues no CA certificates. Use a `privateCa` issuer.");
}
