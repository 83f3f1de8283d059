// Rules about all of a cluster's pools together.
import { finding, type Findings } from "../../core/findings/findings";
import { known } from "../../core/findings/view";
import { sum } from "../../core/sum";
import type { Taint, Toleration } from "../../kubernetes/props";
import { NO, taintsFit } from "../../kubernetes/scheduling/match";
import { describeTaint, type NodeGroup } from "../../kubernetes/scheduling/model";
import { zoneCount } from "../catalog/location";
import { ARM_TAINT, GKE_MAX_PODS } from "../catalog/node-facts";
import { parseCidr, prefixFor, sizeOf } from "../network/cidr";
import { maxNodesOf, startingSize } from "../node-pool/settings/size";
import type { NetworkRanges, NodePoolSettings } from "../props";

const ADDRESSES_GOOGLE_KEEPS = 4;
const FEWEST_PODS = 8;
const SYSTEM_TOLERATIONS: Toleration[] = [
  { key: "components.gke.io/gke-managed-components", operator: "Exists" },
  { key: "CriticalAddonsOnly", operator: "Exists" },
];

/** GKE gives each node twice its pod count, rounded up to a power of two. */
const podAddresses = (maxPods: number): number => 2 ** (Math.ceil(Math.log2(maxPods)) + 1);

export function* rangeCapacityFindings(
  ranges: Required<NetworkRanges>,
  pools: readonly NodePoolSettings[],
  location: string,
): Findings {
  const sizes = pools.map((pool) => {
    const atStart = (known(startingSize(pool, location)) ?? 0) * (known(zoneCount(location, pool.zones)) ?? 1);
    const nodes = Math.max(known(maxNodesOf(pool)) ?? 0, atStart);
    return {
      nodes,
      surge: known(pool.maxSurge) ?? 0,
      podAddresses: podAddresses(Math.max(FEWEST_PODS, known(pool.maxPodsPerNode) ?? 0)),
    };
  });
  const nodes = sum(sizes.map((size) => size.nodes));
  const firstPool = known(zoneCount(location, undefined)) ?? 1;

  for (const use of ["nodes", "pods"] as const) {
    const range = parseCidr(ranges[use]);
    if (!range) continue;
    const each = (size: { podAddresses: number }): number => (use === "pods" ? size.podAddresses : 1);
    // GKE upgrades one pool at a time.
    const surge = Math.max(0, ...sizes.map((size) => size.surge * each(size)));
    const forPools = sum(sizes.map((size) => size.nodes * each(size))) + surge;
    const forFirstPool = firstPool * each({ podAddresses: podAddresses(GKE_MAX_PODS) });
    const needed = Math.max(forPools, forFirstPool) + (use === "nodes" ? ADDRESSES_GOOGLE_KEEPS : 0);
    if (needed <= sizeOf(range)) continue;
    const who =
      forPools >= forFirstPool ? `${nodes} nodes plus upgrade surge` : `the ${firstPool} nodes that GKE starts with`;
    const less = use === "pods" ? "`maxNodes` or `maxPodsPerNode`" : "`maxNodes`";
    yield finding(
      "range-too-small",
      ["network", "ranges", use],
      `the ${use} range ${range.text} has ${sizeOf(range)} addresses, and ${who} need ${needed}. ` +
        `Write a /${prefixFor(needed)} or larger, or lower ${less}.`,
    );
  }
}

export function* systemPodFindings(groups: readonly NodeGroup[]): Findings {
  const open = (taints: readonly Taint[]): boolean =>
    taintsFit({ tolerations: SYSTEM_TOLERATIONS }, taints).answer !== NO;
  const remedy = "Add a pool with no taint, such as `general: {}`.";
  if (groups.some((group) => open(group.taints))) return;
  if (groups.length === 0) {
    const message = 'The cluster has no node pool, so no pod can run. Add one with `addNodePool("general")`.';
    yield finding("system-pods-doubtful", ["nodePools"], message);
  } else if (groups.some((group) => open(group.taints.filter((taint) => taint !== ARM_TAINT)))) {
    const message = `Only Arm nodes are left for kube-dns and konnectivity, and GKE taints those. ${remedy}`;
    yield finding("system-pods-doubtful", ["nodePools"], message);
  } else {
    const lines = groups.map(({ name, taints }) => `\n  ${name}: ${taints.map(describeTaint).join(", ")}`);
    const what = "Every pool has a taint, so kube-dns and konnectivity cannot run, and no webhook can be called.";
    yield finding("system-pods-unschedulable", ["nodePools"], `${what}${lines.join("")}\n  ${remedy}`);
  }
}
