import { isIP } from "node:net";
import * as z from "zod";
import { checked, flag, matching, optional } from "../core/schema";
import { objectName } from "../kubernetes/schema";
import { duration } from "./duration";
import { commonName, dnsName } from "./issuer-options";

const KEY_SIZES = { RSA: [2048, 3072, 4096, 8192], ECDSA: [256, 384, 521], Ed25519: [] };

// prettier-ignore
const USAGES = [
  "signing", "digital signature", "content commitment", "key encipherment", "key agreement", "data encipherment",
  "cert sign", "crl sign", "encipher only", "decipher only", "any", "server auth", "client auth", "code signing",
  "email protection", "s/mime", "ipsec end system", "ipsec tunnel", "ipsec user", "timestamping", "ocsp signing",
  "microsoft sgc", "netscape sgc",
] as const;

const privateKey = checked(
  z.strictObject({
    algorithm: optional(z.enum(["RSA", "ECDSA", "Ed25519"]), "Default: RSA."),
    size: optional(z.number().int(), "In bits. Default: 2048 for RSA, 256 for ECDSA."),
    encoding: optional(z.enum(["PKCS1", "PKCS8"]), "Default: PKCS1."),
    rotationPolicy: optional(
      z.enum(["Always", "Never"]),
      "Whether a renewal makes a new key. Default: Always, but Never for a CA.",
    ),
  }),
  ({ algorithm = "RSA", size }): string | false => {
    if (size === undefined || algorithm === "Ed25519") return false;
    const valid = algorithm === "RSA" ? size >= 2048 && size <= 8192 : KEY_SIZES.ECDSA.includes(size);
    return !valid && `${algorithm} has no key of ${size} bits. Write one of ${KEY_SIZES[algorithm].join(", ")}.`;
  },
);

export const certificateOptions = z.strictObject({
  dnsNames: optional(z.array(dnsName), 'The names that it is valid for. Quote a wildcard: `"*.example.com"`.'),
  ipAddresses: optional(
    z.array(checked(z.string(), (text): string | false => isIP(text) === 0 && "Write an IP address.")),
    "The addresses that it is valid for.",
  ),
  uris: optional(
    z.array(matching(/^[a-z][-+.a-z0-9]*:\S+$/, "a URI such as spiffe://example.com/api")),
    "Its URI names.",
  ),
  commonName: optional(commonName, "At most 64 bytes. Default: none."),
  secretName: optional(objectName, "Where the key and the certificate go. Default: the certificate's name."),
  duration: optional(duration("1h"), "Its lifetime. Default: 2160h, which is 90 days."),
  renewBefore: optional(duration("5m"), "How long before its end to renew it. Default: a third of its lifetime."),
  privateKey: optional(privateKey, "The key, which is made in the cluster and never passes through Terraform."),
  usages: optional(z.array(z.enum(USAGES)), "Default: digital signature, key encipherment."),
  isCA: optional(flag, "Whether it may sign others. Default: false."),
});
export type CertificateOptions = Readonly<z.infer<typeof certificateOptions>>;
