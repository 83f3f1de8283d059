import type * as z from "zod";
import { exactlyOne, onChange, optional, nonEmptyText as text } from "../../core/schema/building-blocks";
import { atMostOne, foreignFields, mapOf } from "../../core/schema/foreign-fields";
import { objectName } from "../../kubernetes/schema";
import { caBundle, inBase64, newerFieldFindings, secretRef, serverUrl } from "../fields";
import type { IssuerKind } from "./kind";

type Venafi = Readonly<Record<string, unknown>> & { zone?: string; tpp?: { caBundle?: string } };

function fields(): z.ZodType {
  const credentials = { "credentialsRef!": { "name!": objectName } };
  const tpp = mapOf({ "url!": serverUrl(), ...credentials, caBundle: caBundle(), caBundleSecretRef: secretRef() });
  const products = {
    tpp: atMostOne(tpp, "caBundle", "caBundleSecretRef"),
    cloud: { url: serverUrl(), "apiTokenSecretRef!": secretRef() },
    ngts: { url: serverUrl(), tokenEndpoint: serverUrl(), "tsgID!": text, ...credentials },
  };
  return exactlyOne(mapOf({ "zone!": text, ...products }), Object.keys(products));
}

export const venafiIssuer: IssuerKind<Venafi> = {
  schema: onChange(
    "in place",
    optional(foreignFields(fields), "Has Venafi sign. It takes the fields of cert-manager's `spec.venafi`."),
    "Another `zone` stops the plan.",
  ),
  spec: ({ tpp, ...venafi }) => ({ venafi: { ...venafi, tpp: tpp && { ...tpp, caBundle: inBase64(tpp.caBundle) } } }),
  signer: ({ zone }) => `the Venafi zone ${zone}`,
  rules: (venafi, { certManager }) => newerFieldFindings(venafi, [["ngts"]], certManager.minor),
};
