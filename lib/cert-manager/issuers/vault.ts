import type * as z from "zod";
import { checked, onChange, optional, nonEmptyText as text } from "../../core/schema/building-blocks";
import { allOrNone, atLeastOne, atMostOne, foreignFields, mapOf, requiring } from "../../core/schema/foreign-fields";
import { objectName } from "../../kubernetes/schema";
import { caBundle, inBase64, newerFieldFindings, secretRef, serverUrl, serviceAccountRef } from "../fields";
import type { IssuerKind } from "./kind";

type Vault = Readonly<Record<string, unknown>> & {
  server?: string;
  path?: string;
  namespace?: string;
  caBundle?: string;
};

function fields(): z.ZodType {
  const path = checked(text, (each) => each.split("/").includes("..") && "Write a path without `..`.");
  const kubernetes = mapOf({
    "role!": text,
    mountPath: path,
    secretRef: secretRef(),
    serviceAccountRef: serviceAccountRef(),
  });
  const aws = mapOf({
    ...{ "role!": text, mountPath: path, region: text, vaultHeaderValue: text },
    ...{ iamRoleArn: text, serviceAccountRef: serviceAccountRef() },
  });
  const methods = {
    tokenSecretRef: secretRef(),
    appRole: { "path!": path, "roleId!": text, "secretRef!": secretRef() },
    kubernetes: atMostOne(atLeastOne(kubernetes, "serviceAccountRef", "secretRef"), "serviceAccountRef", "secretRef"),
    clientCertificate: { mountPath: path, name: text, secretName: objectName },
    aws: requiring(aws, "serviceAccountRef", "iamRoleArn"),
  };
  const vault = mapOf({
    ...{ "server!": serverUrl(), serverName: text, "path!": path, namespace: text },
    "auth!": atLeastOne(mapOf(methods), ...Object.keys(methods)),
    ...{ caBundle: caBundle(), caBundleSecretRef: secretRef() },
    ...{ clientCertSecretRef: secretRef(), clientKeySecretRef: secretRef() },
  });
  return allOrNone(atMostOne(vault, "caBundle", "caBundleSecretRef"), "clientCertSecretRef", "clientKeySecretRef");
}

export const vaultIssuer: IssuerKind<Vault> = {
  schema: onChange(
    "in place",
    optional(foreignFields(fields), "Has Vault sign. It takes the fields of cert-manager's `spec.vault`."),
    "Another `namespace`, or a `path` under another mount, stops the plan.",
  ),
  spec: (vault) => ({ vault: { ...vault, caBundle: inBase64(vault.caBundle) } }),
  // The mount is the CA. A server may move, and a role only limits what is signed.
  signer: ({ namespace, path = "" }) =>
    `the Vault mount ${namespace ? `${namespace}/` : ""}${path.replace(/\/sign(-verbatim)?(\/.*)?$/, "")}`,
  rules: (vault, { certManager }) => newerFieldFindings(vault, [["auth", "aws"]], certManager.minor),
};
