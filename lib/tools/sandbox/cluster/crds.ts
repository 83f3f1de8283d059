// Outlines of the CRDs that a platform installs. They take any field.
import { MONITORING_GROUP } from "../../../cert-manager/alerts/certificate-alerts";
import { GATEWAY_GROUP } from "../../../cert-manager/gateways/objects";
import { hasStatus, type KubeClient } from "../../kube-api/client";

export interface OutlineCrd {
  readonly group: string;
  readonly kind: string;
  readonly versions: readonly string[];
  readonly isClusterWide?: boolean;
}

export const GATEWAY_API_CRDS: readonly OutlineCrd[] = [
  { group: GATEWAY_GROUP, kind: "Gateway", versions: ["v1", "v1beta1"] },
  { group: GATEWAY_GROUP, kind: "HTTPRoute", versions: ["v1", "v1beta1"] },
  { group: GATEWAY_GROUP, kind: "ReferenceGrant", versions: ["v1beta1"] },
  ...["HealthCheckPolicy", "GCPBackendPolicy", "GCPGatewayPolicy"].map((kind) => ({
    group: "networking.gke.io",
    kind,
    versions: ["v1"],
  })),
];

export const MONITORING_CRDS: readonly OutlineCrd[] = [
  { group: MONITORING_GROUP, kind: "PodMonitoring", versions: ["v1"] },
  { group: MONITORING_GROUP, kind: "ClusterPodMonitoring", versions: ["v1"], isClusterWide: true },
];

/** Creates the object unless it is there. */
export async function ensure(client: KubeClient, collection: string, object: object): Promise<true> {
  await client.request("POST", collection, object).catch((error: unknown) => {
    if (!hasStatus(error, 409)) throw error;
  });
  return true;
}

export async function installCrds(client: KubeClient, crds: readonly OutlineCrd[]): Promise<void> {
  const schema = { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } };
  for (const { group, kind, versions, isClusterWide } of crds) {
    const plural = `${kind.toLowerCase().replace(/cy$/, "cie")}s`;
    await ensure(client, "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", {
      // The API server asks for this annotation under k8s.io.
      metadata: { name: `${plural}.${group}`, annotations: { "api-approved.kubernetes.io": "unapproved, an outline" } },
      spec: {
        group,
        scope: isClusterWide ? "Cluster" : "Namespaced",
        names: { kind, plural },
        versions: versions.map((name, index) => ({ name, served: true, storage: index === 0, schema })),
      },
    });
  }
}
