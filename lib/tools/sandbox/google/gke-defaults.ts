// What GKE fills in where a request is silent. A test holds this to answers that real GKE gave.
import { digest } from "../../../core/terraform/names";
import { isRecord } from "../../../core/terraform/tokens";
import { GKE_MAX_PODS } from "../../../google/catalog/node-facts";
import type { Json, Store } from "./api";
import { clusterOf, nodeGroupId, type Pool } from "./gke-nodes";

const ON = { enabled: true };
const OFF = { disabled: true };
const NO_READ_ONLY_PORT = { insecureKubeletReadonlyPortEnabled: false };
const DEFAULT_TIER = { networkTierConfig: { networkTier: "NETWORK_TIER_DEFAULT" } };
const MAX_PODS = { maxPodsPerNode: String(GKE_MAX_PODS) };
const SCOPES = "devstorage.read_only logging.write monitoring service.management.readonly servicecontrol trace.append";

const OF_EVERY_NODE = {
  imageType: "COS_CONTAINERD",
  oauthScopes: SCOPES.split(" ").map((scope) => `https://www.googleapis.com/auth/${scope}`),
  serviceAccount: "default",
};
const MANAGEMENT = { autoRepair: true, autoUpgrade: true };

export const POOL_DEFAULTS = {
  config: {
    ...OF_EVERY_NODE,
    diskSizeGb: 100,
    diskType: "pd-balanced",
    effectiveCgroupMode: "EFFECTIVE_CGROUP_MODE_V2",
    kubeletConfig: NO_READ_ONLY_PORT,
    shieldedInstanceConfig: { enableIntegrityMonitoring: true },
    windowsNodeConfig: {},
  },
  management: MANAGEMENT,
  maxPodsConstraint: MAX_PODS,
  networkConfig: DEFAULT_TIER,
  upgradeSettings: { strategy: "SURGE", maxSurge: 1 },
};

export const CLUSTER_DEFAULTS = {
  addonsConfig: {
    dnsCacheConfig: ON,
    gcePersistentDiskCsiDriverConfig: ON,
    kubernetesDashboard: OFF,
    networkPolicyConfig: OFF,
    nodeReadinessConfig: {},
  },
  anonymousAuthenticationConfig: { mode: "LIMITED" },
  autopilot: {},
  autoscaling: {
    autoscalingProfile: "BALANCED",
    autoprovisioningNodePoolDefaults: { ...OF_EVERY_NODE, management: MANAGEMENT },
  },
  binaryAuthorization: {},
  controlPlaneEgress: { mode: "VIA_CONTROL_PLANE" },
  controlPlaneEndpointsConfig: {
    dnsEndpointConfig: { allowExternalTraffic: false, enableK8sCertsViaDns: false, enableK8sTokensViaDns: false },
  },
  databaseEncryption: { state: "DECRYPTED" },
  defaultMaxPodsConstraint: MAX_PODS,
  enterpriseConfig: { clusterTier: "STANDARD" },
  ipAllocationPolicy: { ...DEFAULT_TIER, stackType: "IPV4", useIpAliases: true, podCidrOverprovisionConfig: {} },
  legacyAbac: {},
  loggingService: "logging.googleapis.com/kubernetes",
  masterAuth: { clientCertificateConfig: {} },
  monitoringConfig: { advancedDatapathObservabilityConfig: {}, managedPrometheusConfig: ON },
  monitoringService: "monitoring.googleapis.com/kubernetes",
  networkConfig: { defaultSnatStatus: {}, serviceExternalIpsConfig: {} },
  nodeCreationConfig: { nodeCreationMode: "VIA_KUBELET" },
  nodePoolAutoConfig: { nodeKubeletConfig: NO_READ_ONLY_PORT },
  nodePoolDefaults: {
    nodeConfigDefaults: {
      loggingConfig: { variantConfig: { variant: "DEFAULT" } },
      nodeKubeletConfig: NO_READ_ONLY_PORT,
    },
  },
  notificationConfig: { pubsub: {} },
  podAutoscaling: { hpaProfile: "PERFORMANCE" },
  privateClusterConfig: {},
  rbacBindingConfig: {
    enableInsecureBindingSystemAuthenticated: true,
    enableInsecureBindingSystemUnauthenticated: true,
  },
  releaseChannel: { channel: "REGULAR" },
  securityPostureConfig: { mode: "BASIC", vulnerabilityMode: "VULNERABILITY_MODE_UNSPECIFIED" },
  shieldedNodes: ON,
  userManagedKeysConfig: {},
};

/** A request leaves out what is false or zero, so in a block that it has, such a field has no default. */
function filledIn<T>(given: T, defaults: unknown): T {
  if (given === undefined || given === null) return defaults as T;
  if (!isRecord(given) || !isRecord(defaults)) return given;
  const open = Object.entries(defaults).filter(([key, value]) => value !== true && key !== "maxSurge");
  return { ...given, ...Object.fromEntries(open.map(([key, value]) => [key, filledIn(given[key], value)])) };
}

export const withClusterDefaults = <T extends Json>(cluster: T): T => filledIn(cluster, CLUSTER_DEFAULTS);

/** As the API shows it. It has the disk twice, and an instance group in each zone. */
export function describePool(cluster: string, stored: Pool): Pool {
  const pool = filledIn(stored, POOL_DEFAULTS);
  const { diskType, diskSizeGb, bootDisk } = pool.config;
  const project = cluster.split("/")[1];
  return {
    ...pool,
    config: { ...pool.config, bootDisk: { ...(bootDisk as Json), diskType, sizeGb: String(diskSizeGb) } },
    podIpv4CidrSize: 31 - Math.ceil(Math.log2(Number(pool.maxPodsConstraint?.maxPodsPerNode))),
    instanceGroupUrls: pool.locations.map(
      (zone) =>
        `https://www.googleapis.com/compute/v1/projects/${project}/zones/${zone}/instanceGroupManagers/${nodeGroupId(pool)}-${digest(cluster)}-grp`,
    ),
  };
}

/** The instance groups of every pool in a zone, which the provider reads to learn a pool's size. */
export function instanceGroupsIn(store: Store, zone: string): Json[] {
  return store
    .names()
    .filter((name) => name.includes("/nodePools/"))
    .flatMap((name) => {
      const { instanceGroupUrls, initialNodeCount = 0 } = describePool(clusterOf(name), store.get(name));
      return (instanceGroupUrls as string[])
        .filter((link) => link.includes(`/${zone}/`))
        .map((selfLink) => ({
          selfLink,
          instanceGroup: selfLink.replace("Managers/", "s/"),
          targetSize: initialNodeCount,
        }));
    });
}
