// The entries of platform.yaml that say by name what a construct takes as another construct.
import * as z from "zod";
import { certificateAlertOptions } from "../cert-manager/alerts/schema";
import { certificateOptions } from "../cert-manager/certificates/schema";
import { gatewayOptions } from "../cert-manager/gateways/schema";
import { issuerName, issuerSchema } from "../cert-manager/issuers/schema";
import { atSynth, matching, named, nonEmptyText, onChange, optional } from "../core/schema/building-blocks";
import { helmChartOptions } from "../kubernetes/helm/schema";
import { namespaceOptions } from "../kubernetes/namespace/schema";
import { annotations, dnsLabel, labels, objectName } from "../kubernetes/schema";

export const manifest = z.looseObject({
  apiVersion: matching(/^([-a-z0-9.]+\/)?v\w+$/, "a version such as v1 or apps/v1"),
  kind: matching(/^[A-Z]\w*$/, "a kind such as ConfigMap"),
  metadata: z.looseObject({
    name: nonEmptyText,
    namespace: dnsLabel.optional(),
    labels: labels.optional(),
    annotations: annotations.optional(),
  }),
});

export const objectsEntry = z.union([atSynth(nonEmptyText), z.array(manifest)]);

export const namespaceEntry = named(
  "PlatformNamespace",
  z.strictObject({
    ...namespaceOptions.shape,
    existing: onChange(
      "stops at plan",
      optional(
        atSynth(z.boolean()),
        "Someone else manages the namespace. The entry may then have only `secrets`.",
        "`false`, but `true` for only `secrets` in the namespace of a cert-manager that someone else installs",
      ),
    ),
  }),
);

export const issuerEntry = issuerSchema("PlatformIssuer", {
  name: optional(atSynth(issuerName), "Its name in the cluster.", "its key"),
  namespace: optional(atSynth(dnsLabel), "Makes it an Issuer, which serves this namespace alone.", "a ClusterIssuer"),
});

export const certificateEntry = named(
  "PlatformCertificate",
  z.strictObject({
    name: optional(objectName, "Its name in the cluster.", "its key"),
    namespace: dnsLabel.describe("Where the certificate and its Secret go."),
    issuer: atSynth(z.string()).describe("The key under `issuers` of the issuer that signs it."),
    ...certificateOptions.shape,
  }),
);

export const gatewayEntry = named(
  "PlatformGateway",
  z.strictObject({
    namespace: dnsLabel.describe("Where the Gateway goes."),
    certificates: atSynth(z.array(atSynth(z.string())).min(1)).describe(
      "The keys under `certificates` of what it serves, from any namespace.",
    ),
    ...gatewayOptions.shape,
  }),
);

export const alertsEntry = named(
  "AlertOptions",
  z.strictObject({
    certificates: optional(
      certificateAlertOptions,
      "Alerts on a certificate that is not ready, or is past its renewal time.",
    ),
  }),
);

export const chartEntry = named(
  "PlatformChart",
  z.strictObject({
    namespace: onChange(
      "in place",
      dnsLabel.describe("The namespace to install into."),
      "The release is uninstalled, and installed in the other namespace.",
    ),
    ...helmChartOptions.omit({ name: true }).shape,
    after: optional(
      atSynth(z.array(atSynth(z.string()))),
      "The keys of the charts that must be installed first.",
      "only cert-manager",
    ),
  }),
);
