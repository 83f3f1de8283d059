import { type Candidate, replicaShortfall } from "./capacity";
import { type Fit, groupFit, labelsFit, NO, YES } from "./match";
import { type NodeGroup, tolerationFor, type Workload } from "./model";
import { jointShortfall } from "./together";

const MOST_EXPLAINED = 12;

export interface Verdict {
  readonly workload: Workload;
  /** Where it can run. Empty when it would stay Pending. */
  readonly groups: readonly string[];
  /** Why it would stay Pending, and what to write instead. */
  readonly refusal?: string;
  /** What is unknown, when no group is certain. */
  readonly doubt?: string;
}

function explain(fits: readonly (readonly [NodeGroup, Fit])[]): string {
  const shown = fits.slice(0, MOST_EXPLAINED);
  const width = Math.max(...shown.map(([{ name }]) => name.length)) + 1;
  const lines = shown.map(([{ name }, fit]) => `\n  ${`${name}:`.padEnd(width)} ${fit.reasons.join("; ")}`);
  return lines.join("") + (fits.length > shown.length ? `\n  ... and ${fits.length - shown.length} more` : "");
}

/** Suggests only what the proof itself accepts, and first the group that the user's selector points at. */
function remedy(workload: Workload, groups: readonly NodeGroup[]): string {
  const works = groups.filter((group) => {
    const tolerations = group.taints.map(tolerationFor);
    const sent = { ...workload, nodeSelector: {}, affinity: {}, topologySpreadConstraints: [], tolerations };
    return groupFit(sent, group).answer !== NO;
  });
  const target = works.find((group) => labelsFit(workload, group).answer !== NO) ?? works[0];
  if (!target) return "Lower the requests, or add nodes that are large enough.";
  const empty = groups.find((group) => group.maxNodes === 0 && group.taints.length === 0);
  const first = empty ? `Join a node to \`${empty.name}\` and raise its count. Or, to` : "To";
  return `${first} run it on \`${target.name}\`, write: scheduling: { nodePool: ${target.name} }`;
}

function proveOne(workload: Workload, groups: readonly NodeGroup[]): Verdict & { candidate: Candidate } {
  const fits = groups.map<readonly [NodeGroup, Fit]>((group) => [group, groupFit(workload, group)]);
  const possible = fits.filter(([, fit]) => fit.answer !== NO);
  const candidate = { workload, groups: possible.map(([group]) => group) };
  const refusal =
    possible.length === 0
      ? `no node pool fits.${explain(fits)}\n  ${remedy(workload, groups)}`
      : replicaShortfall(candidate, groups);
  if (refusal) return { workload, candidate, groups: [], refusal };
  const certain = possible.some(([, fit]) => fit.answer === YES);
  const names = candidate.groups.map(({ name }) => name).sort();
  return { workload, candidate, groups: names, doubt: certain ? undefined : explain(possible) };
}

/** Works out where each workload can run. It refuses only what is certain to stay Pending. */
export function prove(workloads: readonly Workload[], groups: readonly NodeGroup[]): Verdict[] {
  const verdicts = workloads.map((workload) => proveOne(workload, groups));
  const placed = verdicts.filter(({ refusal }) => !refusal).map(({ candidate }) => candidate);
  const shortfall = jointShortfall(placed);
  if (!shortfall) return verdicts;
  const involved = new Set(shortfall.candidates);
  const names = new Set(shortfall.candidates.map(({ workload }) => `${workload.namespace}/${workload.name}`));
  const counted = [...names].slice(0, MOST_EXPLAINED).join(", ") + (names.size > MOST_EXPLAINED ? ", ..." : "");
  const refusal = `${shortfall.reason}\n  The workloads that count: ${counted}.`;
  return verdicts.map((each) => (involved.has(each.candidate) ? { ...each, groups: [], refusal } : each));
}
