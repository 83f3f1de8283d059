// Rules about all of a cluster's pools together.
import { problem, type Problems } from "../core/findings";
import { known } from "../core/tokens";
import { sum } from "../kubernetes/scheduling/domains";
import { NO, taintsFit } from "../kubernetes/scheduling/match";
import { describeTaint, type NodeGroup } from "../kubernetes/scheduling/model";
import type { Taint, Toleration } from "../kubernetes/scheduling/schema";
import { parseCidr, prefixFor, sizeOf } from "./cidr";
import { zoneCount } from "./location";
import type { Ranges } from "./network-options";
import { ARM_TAINT } from "./node-facts";
import { startingSize } from "./node-pool";
import { DEFAULT_MAX_PODS, type NodePoolSettings } from "./node-pool-options";

const ADDRESSES_GOOGLE_KEEPS = 4;
const FEWEST_PODS = 8;
const SYSTEM_TOLERATIONS: Toleration[] = [
  { key: "components.gke.io/gke-managed-components", operator: "Exists" },
  { key: "CriticalAddonsOnly", operator: "Exists" },
];

/** GKE gives each node twice its pod count, rounded up to a power of two. */
const podAddresses = (maxPods: number): number => 2 ** (Math.ceil(Math.log2(maxPods)) + 1);

export function* rangeCapacityProblems(ranges: Ranges, pools: readonly NodePoolSettings[], location: string): Problems {
  const sizes = pools.map((pool) => {
    const atStart = (known(startingSize(pool, location)) ?? 0) * (known(zoneCount(location, pool.zones)) ?? 1);
    const nodes = Math.max(known(pool.maxNodes) ?? 0, atStart);
    return {
      nodes,
      surge: known(pool.maxSurge) ?? 0,
      podAddresses: podAddresses(Math.max(FEWEST_PODS, known(pool.maxPodsPerNode) ?? 0)),
    };
  });
  const nodes = sum(sizes.map((size): number => size.nodes));
  const firstPool = known(zoneCount(location, undefined)) ?? 1;

  for (const use of ["nodes", "pods"] as const) {
    const range = parseCidr(ranges[use]);
    if (!range) continue;
    const each = (size: { podAddresses: number }): number => (use === "pods" ? size.podAddresses : 1);
    // GKE upgrades one pool at a time.
    const surge = Math.max(0, ...sizes.map((size): number => size.surge * each(size)));
    const forPools = sum(sizes.map((size): number => size.nodes * each(size))) + surge;
    const forFirstPool = firstPool * each({ podAddresses: podAddresses(DEFAULT_MAX_PODS) });
    const needed = Math.max(forPools, forFirstPool) + (use === "nodes" ? ADDRESSES_GOOGLE_KEEPS : 0);
    if (needed <= sizeOf(range)) continue;
    const who =
      forPools >= forFirstPool ? `${nodes} nodes plus upgrade surge` : `the ${firstPool} nodes that GKE starts with`;
    const less = use === "pods" ? "`maxNodes` or `maxPodsPerNode`" : "`maxNodes`";
    yield problem(
      "range-too-small",
      ["network", "ranges", use],
      `the ${use} range ${range.text} has ${sizeOf(range)} addresses, and ${who} need ${needed}. ` +
        `Write a /${prefixFor(needed)} or larger, or lower ${less}.`,
    );
  }
}

export function* systemPodProblems(groups: readonly NodeGroup[]): Problems {
  const open = (taints: readonly Taint[]): boolean =>
    taintsFit({ tolerations: SYSTEM_TOLERATIONS }, taints).answer !== NO;
  const remedy = "Add a pool with no taint, such as `general: {}`.";
  if (groups.some((group): boolean => open(group.taints))) return;
  if (groups.length === 0) {
    const message = 'The cluster has no node pool, so no pod can run. Add one with `addNodePool("general")`.';
    yield problem("system-pods-doubtful", ["nodePools"], message);
  } else if (groups.some((group): boolean => open(group.taints.filter((taint): boolean => taint !== ARM_TAINT)))) {
    const message = `Only Arm nodes are left for kube-dns and konnectivity, and GKE taints those. ${remedy}`;
    yield problem("system-pods-doubtful", ["nodePools"], message);
  } else {
    const lines = groups.map(({ name, taints }): string => `\n  ${name}: ${taints.map(describeTaint).join(", ")}`);
    const what = "Every pool has a taint, so kube-dns and konnectivity cannot run, and no webhook can be called.";
    yield problem("system-pods-unschedulable", ["nodePools"], `${what}${lines.join("")}\n  ${remedy}`);
  }
}
