// One proof for each cluster, over the workloads of all its charts. Each construct reports the findings about its own.
import type { IConstruct } from "constructs";
import { finding, type Finding, type Findings } from "../../core/findings/findings";
import { addRules } from "../../core/findings/rules";
import { listOf, quote, suggest } from "../../core/findings/wording";
import { groupBy } from "../../core/group-by";
import { isToken } from "../../core/terraform/tokens";
import type { ICluster } from "../cluster/cluster";
import type { NodeGroup } from "./model";
import { poolKeyOf } from "./pod-scheduling";
import { prove, type Verdict } from "./proof";
import type { DeclaredWorkload } from "./workload";

/** The node pools where each workload can run. A workload is missing where that could not be worked out. */
export type Placement = Partial<Record<string, readonly string[]>>;

interface Outcome {
  readonly placement: Placement;
  /** Each with its workload's name. Its message starts where that name ends. */
  readonly findings: [string, Finding][];
}

/** Workloads with the same finding share it. */
function* merged({ findings }: Outcome): Findings {
  for (const group of groupBy(findings, ([, each]) => JSON.stringify(each)).values()) {
    const [, first] = group[0] as [string, Finding];
    yield { ...first, message: listOf([...new Set(group.map(([name]) => name))]) + first.message };
  }
}

function* poolFindings({ scheduling }: DeclaredWorkload, cluster: ICluster, groups?: readonly NodeGroup[]): Findings {
  const key = poolKeyOf(scheduling.given, cluster);
  if (key === undefined) return;
  const { nodeSelector = {} } = scheduling.given;
  const { nodesOnDemand } = cluster.traits;
  const at = [...scheduling.path, "nodePool"];
  const pool = groups?.find(({ name }) => name === key);
  if (isToken(key)) {
    yield finding(
      "token-not-allowed",
      at,
      ": a pool's taints are needed at synth. Pass a pool or its key, not a token.",
    );
  } else if (nodesOnDemand) {
    yield finding("conflicting-settings", at, `: ${nodesOnDemand} has no node pools. Remove \`nodePool: ${key}\`.`);
  } else if (!pool) {
    const names = groups?.map(({ name }) => name);
    const remedy = names ? suggest(key, names) : "Declare the cluster's `nodes`, or write a `nodeSelector`.";
    yield finding("unknown-reference", at, `: there is no node pool ${quote(key)}. ${remedy}`);
  }
  for (const [label, value] of Object.entries(pool?.selector ?? {})) {
    if (!Object.hasOwn(nodeSelector, label) || nodeSelector[label] === value) continue;
    const message = `: the selector ${label}=${nodeSelector[label]} contradicts \`nodePool: ${key}\`. Remove one of them.`;
    yield finding("conflicting-settings", [...scheduling.path, "nodeSelector"], message);
  }
}

function* platformFindings(workload: DeclaredWorkload, cluster: ICluster): Findings {
  const { name, rawPath, scheduling, path: own = [name] } = workload;
  for (const each of cluster.podFindings?.(workload) ?? []) {
    const path = each.path[0] === "scheduling" ? (rawPath ?? scheduling.path) : [...own, ...each.path];
    yield { ...each, path, message: `: ${each.message}` };
  }
}

function* verdictFindings(
  { refusal, doubt, groups }: Verdict,
  workload: DeclaredWorkload,
  cluster: ICluster,
): Findings {
  const { rawPath, scheduling } = workload;
  const path = rawPath ?? scheduling.path;
  if (refusal) yield finding("unschedulable", path, ` would stay Pending: ${refusal}`);
  if (doubt) yield finding("placement-unproved", path, ` may stay Pending: no node pool is certain to fit.${doubt}`);
  const key = poolKeyOf(scheduling.given, cluster);
  const strays = groups.filter((name) => name !== key);
  if (key === undefined || strays.length === 0 || doubt || rawPath) return;
  const message = ` could also run on ${listOf(strays)}. Declare a label that only \`${key}\` has.`;
  yield finding("node-pool-not-selectable", [...path, "nodePool"], message);
}

class ClusterProof {
  private readonly declared = new Map<IConstruct, (() => readonly DeclaredWorkload[])[]>();
  /** From the last run, for the constructs that have not yet taken theirs. A pass over the tree then proves once. */
  private untaken = new Map<IConstruct, Outcome>();

  constructor(private readonly cluster: ICluster) {}

  declare(owner: IConstruct, workloads: () => readonly DeclaredWorkload[]): void {
    this.untaken.clear();
    if (this.declared.get(owner)?.push(workloads)) return;
    this.declared.set(owner, [workloads]);
    addRules(owner, () => merged(this.take(owner)));
  }

  run(): Map<IConstruct, Outcome> {
    const { cluster } = this;
    const { nodeGroups, traits } = cluster;
    const outcomes = new Map<IConstruct, Outcome>();
    const provable: [DeclaredWorkload, Outcome][] = [];
    const report = ({ name }: DeclaredWorkload, { findings }: Outcome, found: Findings): void => {
      for (const each of found) findings.push([name, each]);
    };
    for (const [owner, producers] of this.declared) {
      const outcome: Outcome = { placement: {}, findings: [] };
      outcomes.set(owner, outcome);
      for (const workload of producers.flatMap((produce) => produce())) {
        const ofPool = [...poolFindings(workload, cluster, nodeGroups)];
        report(workload, outcome, [...ofPool, ...platformFindings(workload, cluster)]);
        const provisioned = workload.opaque ? undefined : cluster.provisions?.(workload);
        if (ofPool.length > 0) outcome.placement[workload.name] = [];
        else if (traits.nodesOnDemand) outcome.placement[workload.name] = [traits.nodesOnDemand.toLowerCase()];
        else if (provisioned) {
          // Such a workload takes no room that another needs, since the platform adds nodes for it.
          const fitting = prove([cluster.admit?.(workload) ?? workload], nodeGroups ?? [])[0]?.groups ?? [];
          outcome.placement[workload.name] = [...fitting, provisioned];
        } else if (nodeGroups && !workload.opaque) provable.push([workload, outcome]);
        else {
          const why = workload.opaque ? "a token stands for its scheduling" : "the cluster's `nodes` are not declared";
          report(workload, outcome, [
            finding("placement-unproved", ["scheduling"], `: placement was not proved, since ${why}.`),
          ]);
        }
      }
    }
    const admitted = provable.map(([workload]) => cluster.admit?.(workload) ?? workload);
    for (const [index, verdict] of prove(admitted, nodeGroups ?? []).entries()) {
      const [workload, outcome] = provable[index] as [DeclaredWorkload, Outcome];
      outcome.placement[workload.name] = verdict.groups;
      report(workload, outcome, verdictFindings(verdict, workload, cluster));
    }
    return outcomes;
  }

  private take(owner: IConstruct): Outcome {
    if (!this.untaken.has(owner)) this.untaken = this.run();
    const outcome = this.untaken.get(owner) as Outcome;
    this.untaken.delete(owner);
    return outcome;
  }
}

const proofs = new WeakMap<ICluster, ClusterProof>();

/** Adds workloads to the cluster's proof. They are produced at synth, and their findings are reported on `owner`. */
export function declareWorkloads(
  owner: IConstruct,
  cluster: ICluster,
  workloads: () => readonly DeclaredWorkload[],
): void {
  const proof = proofs.get(cluster) ?? new ClusterProof(cluster);
  proofs.set(cluster, proof);
  proof.declare(owner, workloads);
}

/** From one run of the proof, in the order of `owners`. */
export function placementsOf(owners: readonly IConstruct[], cluster: ICluster): Placement[] {
  const outcomes = proofs.get(cluster)?.run();
  return owners.map((owner) => outcomes?.get(owner)?.placement ?? {});
}

export const placementOf = (owner: IConstruct, cluster: ICluster): Placement => placementsOf([owner], cluster)[0] ?? {};
