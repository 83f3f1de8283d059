import * as z from "zod";
import { atSynth, checked, email, exactlyOne, matching, nonEmptyText, type OneOf, optional } from "../core/schema";
import { project, resourceName } from "../google/schema";
import { dnsLabel, objectName } from "../kubernetes/schema";
import { duration } from "./duration";

const HOST = "([A-Za-z0-9_]([-\\w]{0,61}[A-Za-z0-9_])?\\.)*[A-Za-z0-9_]([-\\w]{0,61}[A-Za-z0-9_])?";

export const dnsName = matching(
  new RegExp(`^(?=.{1,253}$)(\\*\\.)?${HOST}$`),
  "a DNS name in ASCII (punycode for other letters), with no final dot and a `*` only as its whole first label",
);

export const commonName = checked(nonEmptyText, (name): string | false => {
  const bytes = Buffer.byteLength(name);
  return bytes > 64 && `It has ${bytes} bytes, and a common name takes 64. Shorten it, or leave it out.`;
});

const gateway = z.strictObject({
  name: objectName.describe("The Gateway's name."),
  namespace: optional(dnsLabel, "Default: the certificate's namespace."),
  sectionName: optional(objectName, "One of its listeners. Default: all."),
});

const http01 = exactlyOne(
  z.strictObject({
    ingressClass: optional(objectName, "Answer through an Ingress of this class."),
    gateway: optional(
      z.union([matching(/^([-a-z0-9]+\/)?[-a-z0-9.]+$/, "NAME or NAMESPACE/NAME"), gateway]),
      "Answer through this Gateway, given as `NAMESPACE/NAME` or a map. Turns the Gateway API on.",
    ),
  }),
  ["ingressClass", "gateway"],
);

const solver = exactlyOne(
  z.strictObject({
    cloudDns: optional(
      z.strictObject({
        zone: checked(
          resourceName,
          (zone) => zone.includes(".") && "This is the zone's name, not its domain.",
        ).describe("The name of a public zone in Cloud DNS. cert-manager gets rights on it alone."),
        project: optional(project, "The zone's project. Default: the cluster's."),
      }),
      "Prove names with DNS records. The only way for a wildcard.",
    ),
    http01: optional(http01, "Prove names over HTTP."),
    dnsZones: optional(
      z.array(matching(new RegExp(`^(?=.{1,254}$)${HOST}\\.?$`), "a domain such as example.com")),
      "Use it for these domains and the names under them. Default: every name.",
    ),
    dnsNames: optional(z.array(dnsName), "Use it for exactly these names."),
  }),
  ["cloudDns", "http01"],
);
export type SolverSettings = z.infer<typeof solver>;

const acme = z.strictObject({
  server: matching(
    /^(production|staging|https:\/\/[^\s/]+(\/\S*)?)$/,
    "production, staging, or an https:// URL",
  ).describe("`production` or `staging` for Let's Encrypt, or another server's directory URL."),
  email: optional(email, "The account's contact."),
  caBundle: optional(
    matching(/-----BEGIN CERTIFICATE-----/, "PEM text, not base64"),
    "PEM certificates that a private server is trusted by.",
  ),
  solvers: z.array(solver).min(1).describe("How names are proved. The most specific one that covers a name is used."),
});
export type AcmeSettings = z.infer<typeof acme>;

const KINDS = ["selfSigned", "privateCa", "ca", "acme"] as const;

export const issuerOptions = exactlyOne(
  z.strictObject({
    selfSigned: optional(z.strictObject({}), "Each certificate signs itself."),
    privateCa: optional(
      z.strictObject({
        commonName: optional(commonName, "The root's common name. Default: the issuer's name."),
        duration: optional(duration("1h"), "The root's lifetime. It keeps its key when renewed. Default: 87600h."),
      }),
      "A self-signed root, made in the cluster as the Secret `NAME-root-ca`, and a CA issuer on it.",
    ),
    ca: optional(
      z.strictObject({ secretName: objectName.describe("A TLS Secret in cert-manager's namespace.") }),
      "A CA whose key pair you provide.",
    ),
    acme: optional(acme, "An ACME server, such as Let's Encrypt."),
    deletionProtection: optional(
      atSynth(z.boolean()),
      "Deploy `false` first; then a private CA may be dropped or renamed. Default: the cluster's.",
    ),
  }),
  KINDS,
);
export type IssuerSettings = z.infer<typeof issuerOptions>;

export type Solver = OneOf<
  Omit<SolverSettings, "http01"> & { http01?: OneOf<z.infer<typeof http01>, "ingressClass" | "gateway"> },
  "cloudDns" | "http01"
>;
export type IssuerOptions = OneOf<
  Omit<IssuerSettings, "acme"> & { acme?: Omit<AcmeSettings, "solvers"> & { solvers: Solver[] } },
  (typeof KINDS)[number]
>;
