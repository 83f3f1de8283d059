// What a cluster's nodes take of a project's quotas.
import { known } from "../../core/findings/view";
import { sum } from "../../core/sum";
import { builtInGpus } from "../catalog/gpus";
import { zoneCount } from "../catalog/location";
import { cpusOf, machineOf } from "../catalog/machine-types";
import type { NodePoolSettings } from "../props";
import { nodeCounts } from "./capacity-rules";
import type { GkeCluster } from "./gke-cluster";
import { provisioningLimits } from "./settings/auto-provisioning";

export interface Amounts {
  readonly cpus: number;
  readonly gpus: number;
  /** Of boot disks that count as SSD. */
  readonly ssdGb: number;
}

export interface Demand {
  readonly start: Amounts;
  /** With every pool at its maximum, and the largest upgrade under way. */
  readonly peak: Amounts;
  /** Whether these are the least that it takes, since some nodes are of a size that is not known here. */
  readonly isPartial: boolean;
}

const SSD_TYPES = ["pd-balanced", "pd-ssd"];
/** The pool that GKE insists on has one e2-medium in each zone, and is gone before ours are made. */
const FIRST_POOL_CPUS = 2;

export function nodeOf({ machineType, gpu, diskType, diskSizeGb }: NodePoolSettings): Amounts {
  const disk = diskType ?? machineOf(machineType).diskTypes?.[0] ?? "";
  return {
    cpus: cpusOf(machineType) ?? 0,
    gpus: known(gpu?.count) ?? builtInGpus(machineType)?.count ?? 0,
    ssdGb: SSD_TYPES.includes(disk) ? (known(diskSizeGb) ?? 0) : 0,
  };
}

/** Nothing on Autopilot, where the pods decide. */
export function demandOf({ nodePools, location, settings, isAutopilot }: GkeCluster): Demand | undefined {
  if (isAutopilot) return undefined;
  const pools = nodePools.map((pool) => ({ node: nodeOf(pool.settings), ...nodeCounts(pool.settings, location) }));
  const each = (amount: (key: keyof Amounts) => number): Amounts => ({
    cpus: amount("cpus"),
    gpus: amount("gpus"),
    ssdGb: amount("ssdGb"),
  });
  const start = each((key) => sum(pools.map(({ node, atStart }) => node[key] * atStart)));
  const limits = provisioningLimits(settings);
  const gpuLimits = Object.entries(limits ?? {}).flatMap(([name, limit]) => (name.startsWith("nvidia-") ? limit : []));
  const provisioned = { cpus: limits?.cpu ?? 0, gpus: sum(gpuLimits), ssdGb: 0 };
  const peak = each((key) => {
    // The limits of auto-provisioning count every node, and GKE upgrades one pool at a time.
    const most = Math.max(
      sum(pools.map(({ node, nodes }) => node[key] * nodes)),
      Number.isFinite(provisioned[key]) ? provisioned[key] : 0,
    );
    return most + Math.max(0, ...pools.map(({ node, surge }) => node[key] * surge));
  });
  const firstPool = FIRST_POOL_CPUS * (known(zoneCount(location, undefined)) ?? 1);
  return {
    start: { ...start, cpus: Math.max(start.cpus, firstPool) },
    peak: { ...peak, cpus: Math.max(peak.cpus, firstPool) },
    isPartial: limits !== undefined || pools.some(({ node }) => node.cpus === 0),
  };
}
