// What GKE installs into a cluster some time after the cluster is told to have it.
import { Release } from "@cdktf/provider-helm/lib/release";
import { TerraformAsset, TerraformDataSource } from "cdktf";
import type { Construct } from "constructs";
import { packagePath } from "../../core/package";
import { childOf, dependOn, sameStack } from "../../core/terraform/dependencies";
import { derivedName } from "../../core/terraform/names";
import type { ICluster } from "../../kubernetes/cluster/cluster";
import { ClusterAccess } from "../../kubernetes/cluster/cluster-access";
import { RELEASE_DEFAULTS } from "../../kubernetes/helm/release";
import { RELEASE_NAME_LIMIT } from "../../kubernetes/helm/schema";
import { GkeClusterBase } from "./gke-cluster-base";

export const FEATURES = {
  "gateway-api": {
    crds: ["gateways", "httproutes", "referencegrants"].map((name) => `${name}.gateway.networking.k8s.io`),
    isOn: (cluster: string): string => `${cluster}.gateway_api_config[0].channel != "CHANNEL_DISABLED"`,
    flag: "--gateway-api=standard",
  },
  "managed-prometheus": {
    crds: ["podmonitorings.monitoring.googleapis.com"],
    isOn: (cluster: string): string => `${cluster}.monitoring_config[0].managed_prometheus[0].enabled`,
    flag: "--enable-managed-prometheus",
  },
};

/** On a running cluster, Google says that the Gateway API may take this long. */
const WAIT_MINUTES = 45;

/** Turns the feature on where the app builds the cluster. Returns what is done once the feature's CRDs are there. */
export function awaitFeature(scope: Construct, cluster: ICluster, feature: keyof typeof FEATURES): Release | undefined {
  if (!(cluster instanceof GkeClusterBase)) return undefined;
  if (feature === "gateway-api") (cluster as ICluster).enableGatewayApi?.();
  const access = ClusterAccess.of(scope, cluster);
  return childOf(access, `wait-for-${feature}`, (id) => {
    const { crds, isOn, flag } = FEATURES[feature];
    const chart = childOf(
      access,
      "wait-chart",
      (id) => new TerraformAsset(access, id, { path: packagePath("charts", "crd-wait") }),
    );
    const { resource } = cluster;
    const isLookedUp = TerraformDataSource.isTerraformDataSource(resource) && sameStack(scope, cluster);
    const precondition = {
      condition: `\${try(${isOn(`data.google_container_cluster.${resource.friendlyUniqueId}`)}, false)}`,
      errorMessage: `The cluster has ${feature} off, and this stack needs it. Run \`gcloud container clusters update\` with ${flag}.`,
    };
    const limit = `${WAIT_MINUTES + 5}m`;
    const release = new Release(access, id, {
      ...RELEASE_DEFAULTS,
      provider: access.helm,
      name: derivedName(id, access.firstStackPath, RELEASE_NAME_LIMIT),
      namespace: "default",
      chart: chart.path,
      version: "1.0.0",
      values: [JSON.stringify({ crds, seconds: WAIT_MINUTES * 60 })],
      timeouts: { create: limit, update: limit },
      lifecycle: isLookedUp ? { precondition: [precondition] } : undefined,
    });
    dependOn(release, access.ready);
    return release;
  });
}
