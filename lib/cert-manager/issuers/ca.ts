import * as z from "zod";
import { matching, named, onChange, optional } from "../../core/schema/building-blocks";
import { objectName } from "../../kubernetes/schema";
import { secretFindings } from "../fields";
import type { CaOptions } from "../props";
import type { IssuerKind } from "./kind";

const urls = z.array(matching(/^[a-z]+:\/\/\S+$/, "a URL"));

export const crlDistributionPoints = optional(urls, "Where its certificates say that the revocation list is.");

const options = z.strictObject({
  secretName: onChange(
    "stops at plan",
    objectName.describe("The TLS Secret with the CA's key pair, in the issuer's namespace or else in cert-manager's."),
  ),
  crlDistributionPoints,
  ocspServers: optional(urls, "The OCSP servers that its certificates name."),
  issuingCertificateURLs: optional(urls, "Where its certificates say that the CA's own certificate is."),
});

export const caIssuer: IssuerKind<CaOptions> = {
  schema: optional(named("CaOptions", options), "Signs with a CA whose key pair you provide."),
  spec: (ca) => ({ ca }),
  signer: ({ secretName }) => `the CA in the Secret ${secretName}`,

  rules: ({ secretName: name }, { kind, certManager, secretNamespace }) =>
    secretFindings({ path: ["secretName"], name }, certManager.cluster, secretNamespace, `The ${kind}`),
};
