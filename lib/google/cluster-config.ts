// The parts of google_container_cluster that follow from the options alone.
import type { ContainerClusterConfig } from "@cdktf/provider-google/lib/container-cluster";
import { Fn, Token } from "cdktf";
import { encodeArgument } from "../core/encode";
import { asSet, isToken, mapBlocks, mapStrings, translate } from "../core/tokens";
import { CHANNELS, type ClusterOptions, type ControlPlaneKeys, DAYS } from "./cluster-options";
import { HARDENED_NODES } from "./node-pool";

type Config = Partial<ContainerClusterConfig>;

/** A recurring window takes its time of day and its length from a first occurrence. Any past date serves. */
const FIRST_WINDOW_DAY = "2024-01-01";
const DEFAULT_WINDOW_HOURS = 6;
/** The first pool is deleted at once. With GKE's default disks it would take 300 GB of the project's SSD quota. */
const FIRST_POOL_DISK = { diskType: "pd-standard", diskSizeGb: 30 };

function joined(list: string[]): string {
  return isToken(list) ? Fn.join(",", list) : list.join(",");
}

function maintenanceConfig({ maintenance = {} }: ClusterOptions): Config {
  const { days = ["sat", "sun"], start = "02:00", hours = DEFAULT_WINDOW_HOURS } = maintenance;
  const startTime = `${FIRST_WINDOW_DAY}T${start.padStart(5, "0")}:00Z`;
  const end = new Date(Date.parse(startTime) + Math.round(hours * 3600) * 1000);
  const endTime = Number.isNaN(end.getTime())
    ? Fn.timeadd(encodeArgument(startTime), Token.asString(Fn.format("%vh", [hours])))
    : end.toISOString().replace(".000", "");
  const recurrence = `FREQ=WEEKLY;BYDAY=${joined(mapStrings(days, (day): string => translate(DAYS, day)))}`;
  return { maintenancePolicy: { recurringWindow: { startTime, endTime, recurrence } } };
}

function endpointConfig({ endpoint = "dns", authorizedNetworks = [] }: ClusterOptions): Config {
  const byDns = endpoint === "dns";
  const cidrBlocks = mapBlocks(authorizedNetworks, (cidrBlock: string) => ({ cidrBlock }));
  return {
    controlPlaneEndpointsConfig: {
      dnsEndpointConfig: { allowExternalTraffic: byDns },
      ipEndpointsConfig: { enabled: !byDns },
    },
    privateClusterConfig: {
      enablePrivateNodes: true,
      enablePrivateEndpoint: endpoint !== "public",
      // Left out, this would stay on after a change from `private` to `public`.
      masterGlobalAccessConfig: byDns ? undefined : { enabled: endpoint === "private" },
    },
    masterAuthorizedNetworksConfig: byDns ? undefined : { gcpPublicCidrsAccessEnabled: false, cidrBlocks },
  };
}

function keysConfig(keys: ControlPlaneKeys = {}): Config {
  const { secrets, serviceAccountSigning: signing, serviceAccountVerification: verification = signing, ...cas } = keys;
  const own = {
    ...cas,
    serviceAccountSigningKeys: signing && asSet(signing),
    serviceAccountVerificationKeys: verification && asSet(verification),
  };
  return {
    // Said even when off. Otherwise removing the key would leave the cluster encrypted with it, and without the grant.
    databaseEncryption: secrets ? { state: "ENCRYPTED", keyName: secrets } : { state: "DECRYPTED" },
    userManagedKeysConfig: Object.values(own).some(Boolean) ? own : undefined,
  };
}

function modeConfig({ mode }: ClusterOptions, project: string, serviceAccount: string): Config {
  if (mode === "autopilot") {
    const nodes = { serviceAccount, oauthScopes: HARDENED_NODES.oauthScopes };
    // Without `nodeConfig`, the create needs the default compute account, which may be turned off.
    return { enableAutopilot: true, clusterAutoscaling: { autoProvisioningDefaults: nodes }, nodeConfig: nodes };
  }
  return {
    enableShieldedNodes: true,
    datapathProvider: "ADVANCED_DATAPATH",
    workloadIdentityConfig: { workloadPool: `${project}.svc.id.goog` },
    // GKE insists on a first pool. It must not need the default compute account, which may be turned off.
    removeDefaultNodePool: true,
    initialNodeCount: 1,
    nodeConfig: { ...HARDENED_NODES, ...FIRST_POOL_DISK, serviceAccount },
  };
}

function ignoredChanges({ mode, endpoint = "dns" }: ClusterOptions): string[] {
  return [
    // These describe the first pool, and a change to them would replace the cluster.
    "node_config",
    ...(mode === "autopilot" ? [] : ["initial_node_count"]),
    // With the IP endpoints off the provider never sends this, so it could never mend a difference.
    ...(endpoint === "dns" ? ["private_cluster_config[0].enable_private_endpoint"] : []),
  ];
}

export function clusterConfig(options: ClusterOptions, project: string, nodeServiceAccount: string): Config {
  return {
    networkingMode: "VPC_NATIVE",
    masterAuth: { clientCertificateConfig: { issueClientCertificate: false } },
    releaseChannel: { channel: translate(CHANNELS, options.releaseChannel ?? "regular") },
    minMasterVersion: options.version,
    lifecycle: { ignoreChanges: ignoredChanges(options) },
    ...modeConfig(options, project, nodeServiceAccount),
    ...endpointConfig(options),
    ...maintenanceConfig(options),
    ...keysConfig(options.controlPlane?.keys),
  };
}
