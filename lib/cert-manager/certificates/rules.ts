import { isIP } from "node:net";
import { finding, type Finding, type Findings, type Path } from "../../core/findings/findings";
import { known, knownItems, type Unknown, UNKNOWN, type View } from "../../core/findings/view";
import { parseDuration } from "../duration";
import type { IIssuer } from "../interfaces";
import { isLetsEncrypt } from "../issuers/acme";
import { rootLifetime } from "../issuers/private-ca";
import type { AcmeOptions, CertificateOptions, Http01SolverFields } from "../props";
import { answersOverHttp, solversFor } from "../solvers/solvers";
import { fieldFindings, isGiven } from "./field-rules";
import { letsEncryptFindings } from "./lets-encrypt-rules";
import { DEFAULT_LIFETIME } from "./schema";

const refused = (path: Path, message: string): Finding => finding("name-refused", path, message);

/** The solvers over HTTP that may have to answer a challenge for this certificate. */
export function httpSolversOf(options: View<CertificateOptions>, acme: AcmeOptions | undefined): Http01SolverFields[] {
  const { dnsNames = [], ipAddresses = [], labels } = options;
  const all = [dnsNames, ipAddresses].flat() as (string | Unknown)[];
  const names = all.filter((name) => name === UNKNOWN || !name.startsWith("*."));
  return [...new Set(names.flatMap((name) => solversFor(acme, name, labels)))].flatMap(({ http01 }) => http01 ?? []);
}

function* acmeFindings(options: View<CertificateOptions>, acme: AcmeOptions, issuer: string): Findings {
  const { dnsNames = [], ipAddresses = [], commonName, labels } = options;
  for (const [index, name] of knownItems(dnsNames)) {
    const solvers = solversFor(acme, name, labels);
    if (solvers.length === 0) {
      const message = `No solver of \`${issuer}\` covers ${name}. Add its domain to a solver's \`dnsZones\`${acme.solvers.some(({ matchLabels }) => matchLabels) ? ", or give it a solver's `matchLabels` as `labels`" : ""}.`;
      yield finding("no-solver", ["dnsNames", index], message);
    } else if (name.startsWith("*.") && solvers.every(answersOverHttp)) {
      const message = `HTTP-01 cannot prove the wildcard ${name}. Give \`${issuer}\` a \`cloudDns\` or a \`dns01\` solver for it.`;
      yield finding("no-solver", ["dnsNames", index], message);
    }
  }
  if (isGiven(ipAddresses) && !acme.solvers.some(answersOverHttp)) {
    yield finding(
      "no-solver",
      ["ipAddresses"],
      `DNS cannot prove an address. Give \`${issuer}\` an \`http01\` solver.`,
    );
  }
  const names = [dnsNames, ipAddresses].flat();
  if (typeof commonName === "string" && !names.includes(UNKNOWN) && !names.includes(commonName)) {
    yield refused(["commonName"], `ACME needs the common name ${commonName} among \`dnsNames\` too. Add it there.`);
  }
  for (const [key, what] of [
    ["uris", "a URI"],
    ["emailAddresses", "an email address"],
    ["otherNames", "such a name"],
  ] as const) {
    if (isGiven(options[key])) {
      yield refused([key], `ACME cannot prove ${what}. Remove \`${key}\`, or use a \`privateCa\` issuer.`);
    }
  }
  if (isLetsEncrypt(acme)) yield* letsEncryptFindings(options, acme);
}

function* signerFindings(options: View<CertificateOptions>, { settings, name }: IIssuer): Findings {
  if (settings.selfSigned && !(options.commonName ?? options.subject ?? options.literalSubject)) {
    const message =
      "It signs itself and has no subject, so its issuer's name is empty, which Java and others refuse. Write a `commonName`.";
    yield finding("name-doubtful", [], message);
  }
  const root = settings.privateCa && rootLifetime(settings.privateCa);
  const [lifetime = 0, ofRoot = Infinity] = [known(options.duration ?? DEFAULT_LIFETIME), root].map(parseDuration);
  const early =
    parseDuration(known(options.renewBefore)) ?? lifetime * ((known(options.renewBeforePercentage) ?? 100 / 3) / 100);
  // The root may have only a third of its life left when it signs, and the certificate's Secret holds that root.
  if (lifetime - early <= ofRoot / 3) return;
  const why = `The root of \`${name}\` lasts ${root}, so the copy in this Secret can expire before the certificate is renewed.`;
  yield finding("renewal-doubtful", ["duration"], `${why} Shorten this \`duration\`, or lengthen the root's.`);
}

export function* certificateFindings(options: View<CertificateOptions>, issuer: IIssuer): Findings {
  const { dnsNames, duration = DEFAULT_LIFETIME } = options;
  const renewBefore = known(options.renewBefore);
  const { acme } = issuer.settings;
  yield* fieldFindings(options, issuer.certManager.minor);
  for (const [index, name] of knownItems(dnsNames).filter(([, each]) => isIP(each) !== 0)) {
    yield refused(
      ["dnsNames", index],
      `No client accepts the address ${name} as a DNS name. Move it to \`ipAddresses\`.`,
    );
  }

  // Let's Encrypt decides the lifetime itself.
  const lifetimes = acme && isLetsEncrypt(acme) ? [known(duration), DEFAULT_LIFETIME] : [known(duration)];
  const reached = lifetimes.find((each) => (parseDuration(renewBefore) ?? 0) >= (parseDuration(each) ?? Infinity));
  if (reached) {
    const why = `renewBefore ${renewBefore} reaches the duration of ${reached}, so it would be renewed without end.`;
    yield finding("renewal-loop", ["renewBefore"], `${why} Lower it, or leave it out.`);
  }
  if (acme) yield* acmeFindings(options, acme, issuer.name);
  yield* signerFindings(options, issuer);
}
