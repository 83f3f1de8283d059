import { isIP } from "node:net";
import * as z from "zod";
import { checked, count, email, flag, keyOf, matching, named, optional } from "../../core/schema/building-blocks";
import { foreignFields } from "../../core/schema/foreign-fields";
import { annotations, labels, objectName } from "../../kubernetes/schema";
import { duration } from "../duration";
import { metadataFields } from "../fields";
import { commonName, dnsName } from "../names";
import { keystores, nameConstraints, otherName, outputFormat, renewal, subject } from "./foreign-fields";

/** cert-manager's own default, which we leave to it. */
export const DEFAULT_LIFETIME = "2160h";

const KEY_SIZES = { RSA: [2048, 3072, 4096, 8192], ECDSA: [256, 384, 521], Ed25519: [] };

export const SIGNATURES = {
  ...{ SHA256WithRSA: "RSA", SHA384WithRSA: "RSA", SHA512WithRSA: "RSA" },
  ...{ ECDSAWithSHA256: "ECDSA", ECDSAWithSHA384: "ECDSA", ECDSAWithSHA512: "ECDSA" },
  PureEd25519: "Ed25519",
};

// prettier-ignore
const USAGES = [
  "signing", "digital signature", "content commitment", "key encipherment", "key agreement", "data encipherment",
  "cert sign", "crl sign", "encipher only", "decipher only", "any", "server auth", "client auth", "code signing",
  "email protection", "s/mime", "ipsec end system", "ipsec tunnel", "ipsec user", "timestamping", "ocsp signing",
  "microsoft sgc", "netscape sgc",
] as const;

const privateKey = checked(
  named(
    "PrivateKeyOptions",
    z.strictObject({
      algorithm: optional(z.enum(["RSA", "ECDSA", "Ed25519"]), "The key's algorithm.", "RSA"),
      size: optional(z.number().int(), "The key's size in bits.", "2048 for RSA, 256 for ECDSA"),
      encoding: optional(z.enum(["PKCS1", "PKCS8"]), "The key's format in the Secret.", "PKCS1"),
      rotationPolicy: optional(
        z.enum(["Always", "Never"]),
        "Whether a renewal makes a new key.",
        "Always, but Never for a CA",
      ),
    }),
  ),
  ({ algorithm = "RSA", size }) => {
    if (size === undefined || algorithm === "Ed25519") return false;
    const valid = algorithm === "RSA" ? size >= 2048 && size <= 8192 : KEY_SIZES.ECDSA.includes(size);
    return !valid && `${algorithm} has no key of ${size} bits. Write one of ${KEY_SIZES[algorithm].join(", ")}.`;
  },
);

export const certificateOptions = named(
  "CertificateOptions",
  z.strictObject({
    dnsNames: optional(z.array(dnsName), 'The names that it is valid for. Quote a wildcard: `"*.example.com"`.'),
    ipAddresses: optional(
      z.array(checked(z.string(), (text) => isIP(text) === 0 && "Write an IP address.")),
      "The addresses that it is valid for.",
    ),
    uris: optional(
      z.array(matching(/^[a-z][-+.a-z0-9]*:\S+$/, "a URI such as spiffe://example.com/api")),
      "The URIs that it is valid for, such as SPIFFE IDs.",
    ),
    emailAddresses: optional(z.array(email), "The email addresses that it is valid for."),
    otherNames: optional(z.array(otherName), "Other names that it is valid for, each with an `oid` and a `utf8Value`."),
    commonName: optional(commonName, "The common name of its subject, of at most 64 bytes."),
    subject: optional(subject, "The rest of its subject, such as `organizations` and `countries`."),
    literalSubject: optional(
      matching(/=/, "a subject such as CN=api,O=Acme"),
      "Its whole subject in the form of LDAP, in place of `commonName` and `subject`.",
    ),
    labels: optional(labels, "Labels of the Certificate, by which a solver's `matchLabels` chooses it."),
    annotations: optional(annotations, "Annotations of the Certificate."),
    secretName: optional(objectName, "The Secret that gets the key and the certificate.", "the certificate's name"),
    secretTemplate: optional(foreignFields(metadataFields), "The `labels` and the `annotations` of that Secret."),
    keystores: optional(keystores, "Adds a `jks` or a `pkcs12` keystore to that Secret."),
    additionalOutputFormats: optional(
      z.array(outputFormat),
      "Adds the key as `{ type: DER }`, or both parts as `{ type: CombinedPEM }`.",
    ),
    duration: optional(duration("1h"), "How long it is valid.", `${DEFAULT_LIFETIME}, which is 90 days`),
    renewBefore: optional(duration("5m"), "How long before its end to renew it.", "a third of its lifetime"),
    renewBeforePercentage: optional(count(1, 99), "The same as a share of its lifetime, for a CA that decides that."),
    renewal: optional(
      renewal,
      "The `policy` of renewal, and the `windows` of time that it may happen in.",
      "at any time",
    ),
    privateKey: optional(
      privateKey,
      "The key, which is made in the cluster and never passes through Terraform.",
      "RSA of 2048 bits",
    ),
    usages: optional(z.array(z.enum(USAGES)), "What its key may be used for.", "digital signature, key encipherment"),
    isCA: optional(flag, "Whether it may sign other certificates.", "`false`"),
    nameConstraints: optional(nameConstraints, "The names that such a CA may sign, as `permitted` and `excluded`."),
    signatureAlgorithm: optional(keyOf(SIGNATURES), "How its request is signed.", "what fits the key"),
    encodeUsagesInRequest: optional(flag, "Whether its request holds the `usages`.", "`true`"),
    revisionHistoryLimit: optional(count(1), "How many of its past requests are kept.", "`1`"),
  }),
);
