// What cert-manager's webhook refuses in a Certificate, whoever signs it.
import { finding, type Findings } from "../../core/findings/findings";
import { known, UNKNOWN, type View } from "../../core/findings/view";
import { valueAt } from "../../core/key-paths";
import { API_GROUP } from "../components";
import { newerFieldFindings } from "../fields";
import type { CertificateOptions } from "../props";
import { SIGNATURES } from "./schema";

export const isGiven = (list: unknown): boolean => list === UNKNOWN || (Array.isArray(list) && list.length > 0);

const EXCLUSIVE = [
  ["literalSubject", "commonName"],
  ["literalSubject", "subject"],
  ["renewBeforePercentage", "renewBefore"],
] as const;

export function* fieldFindings(options: View<CertificateOptions>, minor: string | undefined): Findings {
  const { dnsNames, ipAddresses, uris, emailAddresses, otherNames, commonName, literalSubject } = options;
  const hasCommonName =
    commonName !== undefined || literalSubject === UNKNOWN || /\bCN\s*=/i.test(literalSubject ?? "");
  if (![dnsNames, ipAddresses, uris, emailAddresses, otherNames].some(isGiven) && !hasCommonName) {
    yield finding("invalid-value", [], "The certificate names nothing. Write `dnsNames`.");
  }
  for (const [key, other] of EXCLUSIVE.filter((keys) => keys.every((each) => options[each] !== undefined))) {
    yield finding("conflicting-settings", [key], `\`${key}\` takes the place of \`${other}\`. Remove one of the two.`);
  }
  if (options.nameConstraints && !options.isCA) {
    yield finding(
      "conflicting-settings",
      ["nameConstraints"],
      "Only a CA has these. Write `isCA: true`, or remove them.",
    );
  }
  const signature = known(options.signatureAlgorithm);
  const algorithm = options.privateKey?.algorithm ?? "RSA";
  if (signature && algorithm !== UNKNOWN && SIGNATURES[signature] !== algorithm) {
    const message = `${signature} does not fit a key of ${algorithm}. Write \`privateKey.algorithm: ${SIGNATURES[signature]}\`.`;
    yield finding("conflicting-settings", ["signatureAlgorithm"], message);
  }
  for (const key of Object.keys(known(known(options.secretTemplate)?.annotations) ?? {})) {
    if (!key.startsWith(`${API_GROUP}/`) || key === `${API_GROUP}/allow-direct-injection`) continue;
    const message = `cert-manager keeps the annotations under ${API_GROUP}/ to itself. Remove it.`;
    yield finding("reserved-label", ["secretTemplate", "annotations", key], message);
  }
  for (const path of ["jks", "pkcs12"].map((store) => ["keystores", store, "password"])) {
    if (typeof valueAt(options, path) !== "string") continue;
    const message =
      "Terraform would store and print this password. Put it under `secrets`, and write `passwordSecretRef`.";
    yield finding("secret-in-state", path, message);
  }
  yield* newerFieldFindings(options, [["renewal"]], minor);
}
