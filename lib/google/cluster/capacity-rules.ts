// Rules about all of a cluster's pools together.
import type { RuleCode } from "../../core/findings/codes";
import { finding, type Findings } from "../../core/findings/findings";
import { known } from "../../core/findings/view";
import { listOf } from "../../core/findings/wording";
import { sum } from "../../core/sum";
import type { Taint, Toleration } from "../../kubernetes/props";
import { NO, taintsFit } from "../../kubernetes/scheduling/match";
import { describeTaint, type NodeGroup } from "../../kubernetes/scheduling/model";
import { zoneCount } from "../catalog/location";
import { cpusOf } from "../catalog/machine-types";
import { ARM_TAINT, GKE_MAX_PODS } from "../catalog/node-facts";
import { prefixFor, prefixOf, sizeOf } from "../network/cidr";
import { maxNodesOf, startingSize } from "../node-pool/settings/size";
import { surgeOf } from "../node-pool/settings/upgrade";
import type { NetworkRanges, NodePoolSettings } from "../props";

const ADDRESSES_GOOGLE_KEEPS = 4;
const FEWEST_PODS = 8;
/** The CPUs of the nodes that GKE may provision. It sizes them to the pods, which synth does not know. */
const PROVISIONED_CPUS = { fewest: 2, most: 224 };
const SYSTEM_TOLERATIONS: Toleration[] = [
  { key: "components.gke.io/gke-managed-components", operator: "Exists" },
  { key: "CriticalAddonsOnly", operator: "Exists" },
];

/** GKE gives each node twice its pod count, rounded up to a power of two. */
const podAddresses = (maxPods: number): number => 2 ** (Math.ceil(Math.log2(maxPods)) + 1);

const poolCpus = (pool: NodePoolSettings): number => (known(maxNodesOf(pool)) ?? 0) * (cpusOf(pool.machineType) ?? 0);

/** How many nodes a pool starts with, can have, and adds to those for an upgrade. */
export function nodeCounts(
  pool: NodePoolSettings,
  location: string,
): { atStart: number; nodes: number; surge: number } {
  const atStart = (known(startingSize(pool, location)) ?? 0) * (known(zoneCount(location, pool.zones)) ?? 1);
  const nodes = Math.max(known(maxNodesOf(pool)) ?? 0, atStart);
  return { atStart, nodes, surge: surgeOf(pool, nodes) };
}

/** `cpuLimit` is that of auto-provisioning, where GKE makes pools too. */
export function* rangeCapacityFindings(
  ranges: NetworkRanges,
  pools: readonly NodePoolSettings[],
  location: string,
  cpuLimit: number = 0,
): Findings {
  const sizes = pools.map((pool) => ({
    ...nodeCounts(pool, location),
    podAddresses: podAddresses(Math.max(FEWEST_PODS, known(pool.maxPodsPerNode) ?? 0)),
  }));
  const nodes = sum(sizes.map((size) => size.nodes));
  const firstPool = known(zoneCount(location, undefined)) ?? 1;
  const spareCpus = Number.isFinite(cpuLimit) ? Math.max(0, cpuLimit - sum(pools.map(poolCpus))) : 0;

  for (const use of ["nodes", "pods"] as const) {
    const prefix = prefixOf(ranges[use]);
    if (prefix === undefined) continue;
    const each = (size: { podAddresses: number }): number => (use === "pods" ? size.podAddresses : 1);
    const ofGke = each({ podAddresses: podAddresses(GKE_MAX_PODS) });
    // GKE upgrades one pool at a time.
    const surge = Math.max(0, ...sizes.map((size) => size.surge * each(size)));
    const forPools = sum(sizes.map((size) => size.nodes * each(size))) + surge;
    const less = [
      "`maxNodes`",
      ...(use === "pods" ? ["`maxPodsPerNode`"] : []),
      ...(spareCpus ? ["the limit on `cpu`"] : []),
    ];
    const extra = pools.some(({ upgrade }) => upgrade === "blue-green")
      ? "a blue-green upgrade's second set"
      : "upgrade surge";
    const provisioning = (cpus: number): [number, string] => {
      const count = Math.floor(spareCpus / cpus);
      return [forPools + count * ofGke, `${nodes} nodes, ${count} provisioned ones of ${cpus} CPUs and ${extra}`];
    };
    const demands: [RuleCode, number, string][] = [
      ["range-too-small", forPools, `${nodes} nodes plus ${extra}`],
      ["range-too-small", firstPool * ofGke, `the ${firstPool} nodes that GKE starts with`],
      ["range-too-small", ...provisioning(PROVISIONED_CPUS.most)],
      ["range-may-be-too-small", ...provisioning(PROVISIONED_CPUS.fewest)],
    ];
    const kept = use === "nodes" ? ADDRESSES_GOOGLE_KEEPS : 0;
    const [code, needed, who] = demands.find(([, addresses]) => addresses + kept > sizeOf(prefix)) ?? [];
    if (!code || !needed) continue;
    const enough = Math.max(...demands.filter(([other]) => other === code).map(([, addresses]) => addresses)) + kept;
    yield finding(
      code,
      ["network", "ranges", use],
      `the ${use} range ${ranges[use]} has ${sizeOf(prefix)} addresses, and ${who} need ${needed + kept}. ` +
        `Write a /${prefixFor(enough)} or larger, or lower ${listOf(less, "or")}.`,
    );
  }
}

export function* provisioningFindings(
  { cpu }: Readonly<Record<string, number>>,
  pools: readonly NodePoolSettings[],
): Findings {
  const needed = sum(pools.map(poolCpus));
  if (!cpu || needed <= cpu) return;
  const message = `The limit of ${cpu} CPUs counts every node, and your own pools can take ${needed}. Raise it above that.`;
  yield finding("provisioning-limits", ["autoProvisioning", "limits", "cpu"], message);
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
