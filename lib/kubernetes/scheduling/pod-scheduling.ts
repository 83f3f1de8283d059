// From `scheduling`, as the user states it, to what a pod spec needs.
import { mergeMaps } from "../../core/terraform/text";
import { isToken } from "../../core/terraform/tokens";
import type { ICluster } from "../cluster/cluster";
import type { Scheduling, Toleration } from "../props";
import { type NodeGroup, OS_LABEL, type PodScheduling, tolerationFor } from "./model";

/** The key of the pool that `scheduling` names. A pool of another cluster gets a name that no pool here has. */
export function poolKeyOf({ nodePool }: Scheduling, cluster: ICluster): string | undefined {
  if (typeof nodePool !== "object") return nodePool;
  return nodePool.cluster === cluster ? nodePool.key : `${nodePool.cluster.node.path}/${nodePool.key}`;
}

/** With a key in place of a pool's construct, as the schema wants it. */
export function withPoolKey<T extends { scheduling?: Scheduling }>(holder: T, cluster: ICluster): T {
  const { scheduling } = holder;
  if (typeof scheduling?.nodePool !== "object") return holder;
  return { ...holder, scheduling: { ...scheduling, nodePool: poolKeyOf(scheduling, cluster) } };
}

export function groupNamed(cluster: ICluster, name: string | undefined): NodeGroup | undefined {
  return name === undefined ? undefined : cluster.nodeGroups?.find((group) => group.name === name);
}

/** Sorted and without repeats, so that their order in the config changes nothing. */
function distinct(tolerations: readonly Toleration[]): Toleration[] {
  const identity = (each: Toleration): string =>
    JSON.stringify([each.key, each.operator ?? "Equal", each.value ?? "", each.effect, each.tolerationSeconds]);
  const entries = new Map(tolerations.map((each) => [identity(each), each]));
  return [...entries].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, each]) => each);
}

/** Tolerates each of the group's taints, and each that the cloud might add. */
export function tolerationsFor({ taints, possibleTaints = [] }: NodeGroup): Toleration[] {
  return [...taints, ...possibleTaints].map(tolerationFor);
}

export function podSchedulingOf(scheduling: Scheduling, cluster: ICluster): PodScheduling {
  const { nodeSelector = {}, tolerations = [], affinity, topologySpreadConstraints } = scheduling;
  const pool = groupNamed(cluster, poolKeyOf(scheduling, cluster));
  const linux: Record<string, string> = cluster.refusesOsSelector?.(nodeSelector) ? {} : { [OS_LABEL]: "linux" };
  return {
    nodeSelector: mergeMaps(mergeMaps(linux, pool?.selector ?? {}), nodeSelector),
    tolerations: isToken(tolerations) ? tolerations : distinct([...(pool ? tolerationsFor(pool) : []), ...tolerations]),
    affinity,
    topologySpreadConstraints,
  };
}
