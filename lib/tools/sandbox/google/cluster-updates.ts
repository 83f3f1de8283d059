// Where each field of an update lands in a cluster or a pool.
import { isRecord } from "../../../core/terraform/tokens";
import { GoogleError, type Json } from "./api";

/** By the field's name without `desired`. A field that is not listed has that name at the top of the cluster. */
const IN_CLUSTER: Readonly<Record<string, string>> = {
  autoIpamConfig: "ipAllocationPolicy.autoIpamConfig",
  autopilotClusterPolicyConfig: "autopilot.clusterPolicyConfig",
  autopilotWorkloadPolicyConfig: "autopilot.workloadPolicyConfig",
  containerdConfig: "nodePoolDefaults.nodeConfigDefaults.containerdConfig",
  gcfsConfig: "nodePoolDefaults.nodeConfigDefaults.gcfsConfig",
  k8sBetaApis: "enableK8sBetaApis",
  masterVersion: "currentMasterVersion",
  networkTierConfig: "ipAllocationPolicy.networkTierConfig",
  nodeKubeletConfig: "nodePoolDefaults.nodeConfigDefaults.nodeKubeletConfig",
  nodePoolAutoConfigKubeletConfig: "nodePoolAutoConfig.nodeKubeletConfig",
  nodePoolAutoConfigLinuxNodeConfig: "nodePoolAutoConfig.linuxNodeConfig",
  nodePoolAutoConfigNetworkTags: "nodePoolAutoConfig.networkTags",
  nodePoolAutoConfigResourceManagerTags: "nodePoolAutoConfig.resourceManagerTags",
  nodePoolLoggingConfig: "nodePoolDefaults.nodeConfigDefaults.loggingConfig",
  privilegedAdmissionConfig: "autopilot.privilegedAdmissionConfig",
  stackType: "ipAllocationPolicy.stackType",
};

const OF_THE_NETWORK =
  /^(default(EnablePrivateNodes|SnatStatus)|disableL4LbFirewallReconciliation|(dns|gatewayApi|inTransitEncryption|networkPerformance|serviceExternalIps)Config|enable(CiliumClusterwideNetworkPolicy|FqdnNetworkPolicy|MultiNetworking)|privateIpv6GoogleAccess)$/;

/** GKE changes only the parts of these that an update names. */
const MERGED = /^(addonsConfig|controlPlaneEndpointsConfig|securityPostureConfig|monitoringConfig)$/;
const REPLACED_WHOLE =
  /^(authorizedNetworksConfig|componentConfig|managedPrometheusConfig|http\w+|\w+(Driver|Agent|Cache|Connector|Ha)Config)$/;

const OF_THE_POOL = ["autoscaling", "locations", "management", "nodeDrainConfig", "upgradeSettings"];

function mergeInto(target: Json, change: Json): void {
  for (const [key, value] of Object.entries(change)) {
    if (isRecord(value) && isRecord(target[key]) && !REPLACED_WHOLE.test(key)) mergeInto(target[key], value);
    else target[key] = value;
  }
}

function setAt(target: Json, path: string, value: unknown): void {
  const keys = path.split(".");
  const holder = keys.slice(0, -1).reduce((outer, key) => (outer[key] ??= {}) as Json, target);
  holder[keys.at(-1) as string] = value;
}

/** The provider sends the defaults, and two blocks in them, only when they change. It counts on GKE to keep them. */
function withKeptDefaults(before: Json | undefined, autoscaling: Json): Json {
  if (!autoscaling.enableNodeAutoprovisioning) return autoscaling;
  const kept = before?.autoprovisioningNodePoolDefaults as Json | undefined;
  const sent = autoscaling.autoprovisioningNodePoolDefaults as Json | undefined;
  const { management, upgradeSettings } = kept ?? {};
  return { ...autoscaling, autoprovisioningNodePoolDefaults: sent ? { management, upgradeSettings, ...sent } : kept };
}

export function updateCluster(cluster: Json, field: string, value: unknown): void {
  const inner = value as Json;
  if (/Additional\w+Ranges|^additional/i.test(field)) throw new GoogleError(400, `The sandbox cannot update ${field}`);
  if (MERGED.test(field)) mergeInto(cluster, { [field]: value });
  else if (field === "intraNodeVisibilityConfig") {
    setAt(cluster, "networkConfig.enableIntraNodeVisibility", inner.enabled);
  } else if (field === "l4ilbSubsettingConfig") setAt(cluster, "networkConfig.enableL4ilbSubsetting", inner.enabled);
  else if (field === "clusterAutoscaling") cluster.autoscaling = withKeptDefaults(cluster.autoscaling as Json, inner);
  else if (field === "fleet") cluster.fleet = inner.project ? value : undefined;
  else setAt(cluster, OF_THE_NETWORK.test(field) ? `networkConfig.${field}` : (IN_CLUSTER[field] ?? field), value);
}

export function updatePoolField(pool: Json & { config: Json }, field: string, value: unknown): void {
  const inner = value as Json;
  if (OF_THE_POOL.includes(field)) pool[field] = value;
  else if (field === "nodeVersion") pool.version = value;
  else if (field === "nodeNetworkConfig") mergeInto(pool, { networkConfig: value });
  // An update has this as text, and a pool as a number.
  else if (field === "diskSizeGb") pool.config[field] = Number(value);
  else if (field === "bootDisk") {
    // Each of these two has an older field too, and the provider sends only the one that changes.
    const { sizeGb, diskType, ...rest } = inner;
    Object.assign(pool.config, sizeGb && { diskSizeGb: Number(sizeGb) }, diskType && { diskType });
    if (Object.keys(rest).length > 0) pool.config.bootDisk = rest;
  } else if (field === "labels" || field === "resourceLabels") pool.config[field] = inner.labels;
  else if (field === "tags") pool.config[field] = inner.tags;
  else if (field !== "name" && field !== "nodePoolId") pool.config[field] = value;
}
