// Runs the scheduling proof on cert-manager's workloads, and words the result.
import { type Path, type Problem, problem, type Problems } from "../core/findings";
import { groupBy } from "../core/group-by";
import { isToken } from "../core/tokens";
import { listOf, quote, suggest } from "../core/wording";
import type { ICluster } from "../kubernetes/cluster";
import { prove, type Verdict } from "../kubernetes/scheduling/proof";
import type { Component } from "./components";
import type { CertManagerSettings } from "./options";
import { groupNamed, schedulingOf } from "./scheduling";
import type { ComponentWorkload } from "./workloads";

/** The node pools where each workload can run. A workload is missing where that could not be worked out. */
export type Placement = Partial<Record<Component, readonly string[]>>;

/** A problem of one workload. Its message starts where the workload's name ends. */
type Remark = Problem & { readonly who: Component };

/** Workloads that share a fault share its finding. */
function* together(remarks: readonly Remark[]): Problems {
  const groups = groupBy(remarks, ({ code, path, message }): string => JSON.stringify([code, path, message]));
  for (const group of groups.values()) {
    const { code, path, message } = group[0] as Remark;
    yield problem(code, path, listOf([...new Set(group.map(({ who }): string => who))]) + message);
  }
}

function* poolProblems(settings: CertManagerSettings, component: Component, cluster: ICluster): Problems {
  const { given, path } = schedulingOf(settings, component);
  const { nodePool, nodeSelector = {} } = given;
  if (nodePool === undefined) return;
  const at = [...path, "nodePool"];
  const pool = groupNamed(cluster, nodePool);
  if (isToken(nodePool)) {
    yield problem(
      "token-not-allowed",
      at,
      ": a pool's taints are needed at synth. Pass a pool or its key, not a token.",
    );
  } else if (cluster.traits.provisionsNodes) {
    yield problem("conflicting-settings", at, `: Autopilot has no node pools. Remove \`nodePool: ${nodePool}\`.`);
  } else if (!pool) {
    const names = cluster.nodeGroups?.map(({ name }): string => name);
    const remedy = names ? suggest(nodePool, names) : "Declare the cluster's `nodes`, or write a `nodeSelector`.";
    yield problem("unknown-reference", at, `: there is no node pool ${quote(nodePool)}. ${remedy}`);
  }
  for (const [key, value] of Object.entries(pool?.selector ?? {})) {
    if (!Object.hasOwn(nodeSelector, key) || nodeSelector[key] === value) continue;
    const message = `: the selector ${key}=${nodeSelector[key]} contradicts \`nodePool: ${nodePool}\`. Remove one of them.`;
    yield problem("conflicting-settings", [...path, "nodeSelector"], message);
  }
}

function* verdictProblems({ refusal, doubt, groups }: Verdict, path: Path, nodePool: string | undefined): Problems {
  if (refusal) yield problem("unschedulable", path, ` would stay Pending: ${refusal}`);
  if (doubt) yield problem("placement-unproved", path, ` may stay Pending: no node pool is certain to fit.${doubt}`);
  const strays = groups.filter((name): boolean => name !== nodePool);
  if (nodePool === undefined || strays.length === 0 || doubt || path[0] === "values") return;
  const message = ` could also run on ${listOf(strays)}. Declare a label that only \`${nodePool}\` has.`;
  yield problem("node-pool-not-selectable", [...path, "nodePool"], message);
}

export function place(
  workloads: readonly ComponentWorkload[],
  settings: CertManagerSettings,
  cluster: ICluster,
): { placement: Placement; problems: Problem[] } {
  const remarks: Remark[] = [];
  const placement: Placement = {};
  const provable: ComponentWorkload[] = [];
  for (const workload of workloads) {
    const { name: who, path } = workload;
    const ofPlatform = [...(cluster.podProblems?.(workload) ?? [])].map((each): Problem => ({
      ...each,
      path: each.path[0] === "scheduling" ? path : [who, ...each.path],
      message: `: ${each.message}`,
    }));
    const ofPool = [...poolProblems(settings, who, cluster)];
    remarks.push(...[...ofPool, ...ofPlatform].map((each): Remark => ({ ...each, who })));
    if (ofPool.length > 0) placement[who] = [];
    else if (cluster.traits.provisionsNodes) placement[who] = ["autopilot"];
    else if (cluster.nodeGroups && !workload.opaque) provable.push(workload);
    else {
      const why = workload.opaque ? "a token stands for its scheduling" : "the cluster's `nodes` are not declared";
      remarks.push({
        ...problem("placement-unproved", ["scheduling"], `: placement was not proved, since ${why}.`),
        who,
      });
    }
  }

  const admitted = provable.map((workload) => cluster.admit?.(workload) ?? workload);
  for (const [index, verdict] of prove(admitted, cluster.nodeGroups ?? []).entries()) {
    const { name: who, path } = provable[index] as ComponentWorkload;
    placement[who] = verdict.groups;
    const problems = verdictProblems(verdict, path, schedulingOf(settings, who).given.nodePool);
    remarks.push(...[...problems].map((each): Remark => ({ ...each, who })));
  }
  return { placement, problems: [...together(remarks)] };
}
