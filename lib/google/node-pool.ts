import type { ContainerNodePool, ContainerNodePoolNodeConfig } from "@cdktf/provider-google/lib/container-node-pool";
import { Fn, Op } from "cdktf";
import { Construct } from "constructs";
import { mergeMaps } from "../core/encode";
import { addRules, type Problems } from "../core/findings";
import { Memory } from "../core/memory";
import { checkProps } from "../core/shape";
import { asSet, isToken, translate } from "../core/tokens";
import { nodePoolKey } from "../kubernetes/scheduling/schema";
import type { GkeCluster } from "./gke-cluster";
import { clusterZones, zoneCount } from "./location";
import { machineOf } from "./machine-types";
import { hasGpu, TAINT_EFFECTS } from "./node-facts";
import {
  type NodePoolOptions,
  nodePoolOptions,
  type NodePoolSettings,
  POOL_LABEL,
  withPoolDefaults,
} from "./node-pool-options";
import { namePrefixOf } from "./node-pool-name";
import { NodePoolResource } from "./node-pool-resource";
import { nodePoolProblems } from "./node-pool-rules";

const nodePoolProps = nodePoolOptions.extend({ key: nodePoolKey });

export const HARDENED_NODES = {
  // Scopes are a legacy limit. What a node may do is set by its account's roles.
  oauthScopes: ["https://www.googleapis.com/auth/cloud-platform"],
  shieldedInstanceConfig: { enableSecureBoot: true, enableIntegrityMonitoring: true },
  workloadMetadataConfig: { mode: "GKE_METADATA" },
};

/** The size in each zone that reaches the minimum. The autoscaler never raises a pool to its minimum by itself. */
export function startingSize({ minNodes, zones }: NodePoolSettings, location: string): number {
  const count = zoneCount(location, zones);
  return isToken(minNodes) || isToken(count)
    ? Fn.ceil(Op.div(minNodes, count))
    : Math.ceil(minNodes / Math.max(count, 1));
}

function nodeConfigOf(key: string, pool: NodePoolSettings, serviceAccount: string): ContainerNodePoolNodeConfig {
  const taints = (pool.taints ?? []).map(({ key, value = "", effect }) => ({
    key,
    value,
    effect: translate(TAINT_EFFECTS, effect),
  }));
  return {
    ...HARDENED_NODES,
    serviceAccount,
    machineType: pool.machineType,
    imageType: "COS_CONTAINERD",
    diskType: pool.diskType ?? machineOf(pool.machineType).diskTypes?.[0],
    diskSizeGb: pool.diskSizeGb,
    spot: pool.spot,
    labels: mergeMaps(pool.labels ?? {}, { [POOL_LABEL]: key }),
    taint: taints.sort((a, b): number => (`${a.key} ${a.effect}` < `${b.key} ${b.effect}` ? -1 : 1)),
    guestAccelerator: pool.gpu && [
      { type: pool.gpu.type, count: pool.gpu.count ?? 1, gpuDriverInstallationConfig: { gpuDriverVersion: "DEFAULT" } },
    ],
  };
}

/** An autoscaled pool. Get one from `GkeCluster.addNodePool`. */
export class NodePool extends Construct {
  readonly settings: NodePoolSettings;
  readonly resource: ContainerNodePool;

  constructor(
    readonly cluster: GkeCluster,
    readonly key: string,
    options: NodePoolOptions,
  ) {
    super(cluster, `pool-${key}`);
    checkProps(this, nodePoolProps, { ...options, key });
    const pool = (this.settings = withPoolDefaults(options));
    const { project, location } = cluster;
    addRules(this, (): Problems => nodePoolProblems(pool, location));

    this.guardDiskType();

    const config = {
      project,
      location,
      cluster: cluster.resource.name,
      // A name that is new each time lets a successor start before its predecessor is drained, whatever the cause.
      namePrefix: namePrefixOf(this),
      // Left out, the zones would stay as they were before `zones` was removed.
      nodeLocations: pool.zones ? asSet(pool.zones) : clusterZones(location, cluster.resource.nodeLocations),
      initialNodeCount: startingSize(pool, location),
      autoscaling: {
        totalMinNodeCount: pool.minNodes,
        totalMaxNodeCount: pool.maxNodes,
        locationPolicy: pool.spot === true ? "ANY" : "BALANCED",
      },
      maxPodsPerNode: pool.maxPodsPerNode,
      management: { autoRepair: true, autoUpgrade: true },
      upgradeSettings: { strategy: "SURGE", maxSurge: pool.maxSurge, maxUnavailable: pool.maxSurge === 0 ? 1 : 0 },
      nodeConfig: nodeConfigOf(key, pool, cluster.nodeServiceAccount.email),
      lifecycle: { createBeforeDestroy: true, ignoreChanges: ["initial_node_count"] },
    };
    this.resource = new NodePoolResource(this, "Resource", config, this.hasGpu);
  }

  get hasGpu(): boolean {
    return hasGpu({ machineType: this.settings.machineType, gpuType: this.settings.gpu?.type });
  }

  /** Where we know no default disk for the machine, the provider would keep the one that was last written. */
  private guardDiskType(): void {
    const { machineType, diskType } = this.settings;
    if (isToken(machineType) || machineOf(machineType).diskTypes) return;
    const refusal = (stored: string): string =>
      `Removing diskType from the pool ${this.key} would leave its nodes on ${stored}. Write the type that you want.`;
    new Memory(this, "disk-type", () => (diskType ? { value: diskType } : { value: "", refusal }));
  }
}
