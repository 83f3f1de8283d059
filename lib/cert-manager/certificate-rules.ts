import { isIP } from "node:net";
import { type Path, type Problem, problem, type Problems } from "../core/findings";
import { holdsToken, isToken, known, knownItems } from "../core/tokens";
import { covers, isLetsEncrypt } from "./acme";
import type { CertificateOptions } from "./certificate-options";
import { parseDuration } from "./duration";
import type { Issuer } from "./issuer";
import type { AcmeSettings } from "./issuer-options";
import { isDocumentationName, isPublicName } from "./public-names";

const DEFAULT_LIFETIME = "2160h";
const MOST_NAMES_AT_LETS_ENCRYPT = 100;

const refused = (path: Path, message: string): Problem => problem("name-refused", path, message);

/** Whether a challenge for this certificate may be answered by a pod. */
export function needsSolverPod({ dnsNames = [] }: CertificateOptions, acme: AcmeSettings | undefined): boolean {
  const plain = dnsNames.filter((name): boolean => !name.startsWith("*."));
  return (acme?.solvers ?? []).some(
    (solver) => solver.http01 && plain.some((name) => isToken(name) || isToken(dnsNames) || covers(solver, name)),
  );
}

function* letsEncryptProblems({ dnsNames = [], privateKey, isCA }: CertificateOptions): Problems {
  const names = new Set(dnsNames.map((name): string => name.toLowerCase()));
  if (names.size > MOST_NAMES_AT_LETS_ENCRYPT) {
    yield refused(
      ["dnsNames"],
      `Let's Encrypt takes ${MOST_NAMES_AT_LETS_ENCRYPT} names, not ${names.size}. Split the certificate.`,
    );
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
      yield problem("name-doubtful", path, `Let's Encrypt does not issue for ${name}. Write a name that you own.`);
    }
  }
  const { algorithm = "RSA", size } = privateKey ?? {};
  if (algorithm === "Ed25519" || (known(size) && ![2048, 3072, 4096, 256, 384].includes(size as number))) {
    yield refused(
      ["privateKey"],
      `Let's Encrypt takes RSA up to 4096 and ECDSA up to 384, not ${algorithm} ${size ?? ""}`.trim() +
        ". Write one of those.",
    );
  }
  if (isCA === true) yield refused(["isCA"], "Let's Encrypt issues no CA certificates. Use a `privateCa` issuer.");
}

function* acmeProblems(options: CertificateOptions, acme: AcmeSettings, issuer: string): Problems {
  const { dnsNames = [], ipAddresses = [], commonName, uris } = options;
  for (const [index, name] of knownItems(dnsNames)) {
    const solvers = acme.solvers.filter((solver): boolean => covers(solver, name));
    if (solvers.length === 0) {
      const message = `No solver of \`${issuer}\` covers ${name}. Add its domain to a solver's \`dnsZones\`.`;
      yield problem("no-solver", ["dnsNames", index], message);
    } else if (name.startsWith("*.") && !solvers.some(({ cloudDns }) => cloudDns)) {
      const message = `HTTP-01 cannot prove the wildcard ${name}. Give \`${issuer}\` a \`cloudDns\` solver for it.`;
      yield problem("no-solver", ["dnsNames", index], message);
    }
  }
  if (ipAddresses.length > 0 && !acme.solvers.some(({ http01 }) => http01)) {
    yield problem(
      "no-solver",
      ["ipAddresses"],
      `DNS cannot prove an address. Give \`${issuer}\` an \`http01\` solver.`,
    );
  }
  const names = [...dnsNames, ...ipAddresses];
  if (commonName !== undefined && !holdsToken([commonName, dnsNames, ipAddresses]) && !names.includes(commonName)) {
    yield refused(["commonName"], `ACME needs the common name ${commonName} among \`dnsNames\` too. Add it there.`);
  }
  if (uris?.length) yield refused(["uris"], "ACME cannot prove a URI. Remove `uris`, or use a `privateCa` issuer.");
  if (isLetsEncrypt(acme)) yield* letsEncryptProblems(options);
}

export function* certificateProblems(options: CertificateOptions, issuer: Issuer): Problems {
  const { dnsNames, ipAddresses, uris, commonName, duration = DEFAULT_LIFETIME, renewBefore } = options;
  const { acme } = issuer.settings;
  if (!dnsNames?.length && !ipAddresses?.length && !uris?.length && commonName === undefined) {
    yield problem("invalid-value", [], "The certificate names nothing. Write `dnsNames`.");
  }
  for (const [index, name] of knownItems(dnsNames).filter(([, each]): boolean => isIP(each) !== 0)) {
    yield refused(
      ["dnsNames", index],
      `No client accepts the address ${name} as a DNS name. Move it to \`ipAddresses\`.`,
    );
  }

  // Let's Encrypt decides the lifetime itself.
  const lifetimes = acme && isLetsEncrypt(acme) ? [duration, DEFAULT_LIFETIME] : [duration];
  const reached = lifetimes.find(
    (each): boolean => (parseDuration(renewBefore) ?? 0) >= (parseDuration(each) ?? Infinity),
  );
  if (reached) {
    const why = `renewBefore ${renewBefore} reaches the duration of ${reached}, so it would be renewed without end.`;
    yield problem("renewal-loop", ["renewBefore"], `${why} Lower it, or leave it out.`);
  }
  if (acme) yield* acmeProblems(options, acme, issuer.name);
}
