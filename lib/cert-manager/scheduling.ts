// From `scheduling`, as the user states it, to what a pod spec needs.
import { mergeMaps } from "../core/encode";
import type { Path } from "../core/findings";
import { isToken } from "../core/tokens";
import { usesCustomComputeClass } from "../google/autopilot-rules";
import type { ICluster } from "../kubernetes/cluster";
import { type NodeGroup, OS_LABEL, type PodScheduling, tolerationFor } from "../kubernetes/scheduling/model";
import type { Toleration } from "../kubernetes/scheduling/schema";
import { type Component, COMPONENTS } from "./components";
import type { CertManagerOptions, CertManagerSettings, Scheduling, SchedulingSettings } from "./options";

/** Puts a key in place of each `NodePool`. A pool of another cluster gets a name that no pool here has. */
export function withPoolKeys(options: CertManagerOptions, cluster: ICluster): CertManagerSettings {
  const convert = <T extends { scheduling?: Scheduling }>(holder: T): T => {
    const pool = holder.scheduling?.nodePool;
    if (typeof pool !== "object") return holder;
    const nodePool = pool.cluster === cluster ? pool.key : `${pool.cluster.node.path}/${pool.key}`;
    return { ...holder, scheduling: { ...holder.scheduling, nodePool } };
  };
  const components = COMPONENTS.flatMap((name) => (options[name] ? [[name, convert(options[name])] as const] : []));
  return { ...convert(options), ...Object.fromEntries(components) } as CertManagerSettings;
}

/** The `scheduling` that applies to a component, and where it is written. */
export function schedulingOf(
  settings: CertManagerSettings,
  component: Component,
): { given: SchedulingSettings; path: Path } {
  const own = settings[component]?.scheduling;
  return own
    ? { given: own, path: [component, "scheduling"] }
    : { given: settings.scheduling ?? {}, path: ["scheduling"] };
}

export function groupNamed(cluster: ICluster, name: string | undefined): NodeGroup | undefined {
  return name === undefined ? undefined : cluster.nodeGroups?.find((group): boolean => group.name === name);
}

/** Sorted and without repeats, so that their order in the config changes nothing. */
function distinct(tolerations: readonly Toleration[]): Toleration[] {
  const identity = (each: Toleration): string =>
    JSON.stringify([each.key, each.operator ?? "Equal", each.value ?? "", each.effect, each.tolerationSeconds]);
  const entries = new Map(tolerations.map((each): [string, Toleration] => [identity(each), each]));
  return [...entries].sort(([a], [b]): number => (a < b ? -1 : 1)).map(([, each]): Toleration => each);
}

export function podSchedulingOf(settings: CertManagerSettings, component: Component, cluster: ICluster): PodScheduling {
  const {
    nodePool,
    nodeSelector = {},
    tolerations = [],
    affinity,
    topologySpreadConstraints,
  } = schedulingOf(settings, component).given;
  const pool = groupNamed(cluster, nodePool);
  const linux: Record<string, string> = usesCustomComputeClass({ nodeSelector }) ? {} : { [OS_LABEL]: "linux" };
  const taints = [...(pool?.taints ?? []), ...(pool?.possibleTaints ?? [])];
  const spreads = component !== "startupapicheck" && component !== "solver";
  return {
    nodeSelector: mergeMaps(mergeMaps(linux, pool?.selector ?? {}), nodeSelector),
    tolerations: isToken(tolerations) ? tolerations : distinct([...taints.map(tolerationFor), ...tolerations]),
    affinity,
    topologySpreadConstraints: spreads ? topologySpreadConstraints : undefined,
  };
}
