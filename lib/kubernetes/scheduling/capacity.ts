// Whether all replicas of one workload fit at once. Every figure is an upper bound, so a shortfall is certain.
import { listOf, plural } from "../../core/findings/wording";
import { sum } from "../../core/sum";
import type { PodAffinityTerm, TopologySpreadConstraint } from "../props";
import { countDomains, type Domains, domainsOf } from "./domains";
import { labelsFit, NO, podsPerNode, selects, taintsFit, YES } from "./match";
import { HOSTNAME_LABEL, type NodeGroup, type Workload } from "./model";

/** A workload, with the groups where one of its pods fits. */
export interface Candidate {
  readonly workload: Workload;
  readonly groups: readonly NodeGroup[];
}

export function antiAffinityTerms(workload: Pick<Workload, "affinity">): readonly PodAffinityTerm[] {
  return workload.affinity?.podAntiAffinity?.requiredDuringSchedulingIgnoredDuringExecution ?? [];
}

/** Whether pods of `owner` certainly refuse to share a domain of `key` with pods of `other`. */
export function repels(owner: Workload, other: Workload, key: string): boolean {
  return antiAffinityTerms(owner).some((term) => {
    const { namespaces = [], namespaceSelector, matchLabelKeys = [], mismatchLabelKeys = [] } = term;
    const inScope =
      namespaces.length === 0 && !namespaceSelector
        ? owner.namespace === other.namespace
        : namespaces.includes(other.namespace) ||
          selects(namespaceSelector, { "kubernetes.io/metadata.name": other.namespace });
    const narrowed = mismatchLabelKeys.length > 0 || (matchLabelKeys.length > 0 && owner !== other);
    return term.topologyKey === key && inScope && !narrowed && selects(term.labelSelector, other.labels);
  });
}

const perNode = (workload: Workload, group: NodeGroup): number =>
  repels(workload, workload, HOSTNAME_LABEL) ? 1 : podsPerNode(workload, group);

export const groupsOf = (candidates: readonly Candidate[]): NodeGroup[] => [
  ...new Set(candidates.flatMap(({ groups }) => groups)),
];
export const namesOf = (groups: readonly NodeGroup[]): string => listOf(groups.map(({ name }) => `\`${name}\``));
export const domainNoun = (key: string): string => (key === HOSTNAME_LABEL ? "node" : `\`${key}\` value`);
export const repelledKeys = (workloads: readonly Workload[]): string[] => [
  ...new Set(workloads.flatMap(antiAffinityTerms).map((term) => term.topologyKey)),
];

/** How many pods fit in the group when a domain takes one. Nodes without the label are in no domain, and free. */
export function domainsFor(candidates: readonly Candidate[], key: string): number {
  const groups = groupsOf(candidates);
  const found = groups.map<[NodeGroup, Domains[]]>((group) => [
    group,
    candidates.flatMap(({ workload, groups }) => (groups.includes(group) ? domainsOf(group, key, workload) : [])),
  ]);
  const free = found.flatMap(([group, domains]) => {
    const most = Math.max(...candidates.map(({ workload }) => perNode(workload, group)));
    return domains.length ? [] : [group.maxNodes * most * candidates.length];
  });
  const byNodes = found.map(([group, domains]) => Math.min(group.maxNodes, countDomains(domains)));
  return sum(free) + Math.min(sum(byNodes), countDomains(found.flatMap(([, domains]) => domains)));
}

/** Pods pile up in a domain only as far as `maxSkew` above the emptiest one that counts. */
function spreadLimit(
  { workload, groups }: Candidate,
  constraint: TopologySpreadConstraint,
  all: readonly NodeGroup[],
): number {
  const { topologyKey, maxSkew, minDomains = 1, nodeAffinityPolicy, nodeTaintsPolicy } = constraint;
  const selectors = nodeAffinityPolicy === "Ignore" ? {} : workload;
  const requiredKeys = (workload.topologySpreadConstraints ?? [])
    .filter((each) => each.whenUnsatisfiable === "DoNotSchedule")
    .map((each) => each.topologyKey);
  const room = new Map<string, Domains & { pods: number }>();
  for (const group of all) {
    const counts = Math.min(
      labelsFit(selectors, group).answer,
      nodeTaintsPolicy === "Honor" ? taintsFit(workload, group.taints).answer : YES,
    );
    if (counts === NO || group.maxNodes === 0 || requiredKeys.some((key) => !group.label(key))) continue;
    const usable = groups.includes(group) ? domainsOf(group, topologyKey, workload).map(({ id }) => id) : [];
    for (const domains of domainsOf(group, topologyKey, selectors)) {
      const before = room.get(domains.id);
      const added = usable.includes(domains.id) ? domains.nodesEach * perNode(workload, group) : 0;
      const certain = (domains.certain && counts === YES) || before?.certain === true;
      room.set(domains.id, { ...domains, certain, pods: (before?.pods ?? 0) + added });
    }
  }
  const domains = [...room.values()];
  const mayOverlap = domains.some(({ vague, pods }) => vague && pods > 0);
  const floors = domains.filter(({ certain }) => certain && !mayOverlap).map(({ pods }) => pods);
  const emptiest = countDomains(domains) < minDomains ? 0 : Math.min(...floors);
  return sum(domains.map(({ count, pods }) => (pods > 0 ? count * Math.min(pods, emptiest + maxSkew) : 0)));
}

/** Why the replicas of one workload cannot all run, if they cannot. */
export function replicaShortfall(candidate: Candidate, all: readonly NodeGroup[]): string | undefined {
  const { workload, groups } = candidate;
  const wanted = plural(workload.replicas, "replica");
  for (const key of repelledKeys([workload])) {
    const room = repels(workload, workload, key) ? domainsFor([candidate], key) : Infinity;
    if (room >= workload.replicas) continue;
    return (
      `its required anti-affinity puts each of ${wanted} on another ${domainNoun(key)}, and ${namesOf(groups)} ` +
      `can have only ${room}.\n  Lower \`replicas\`, allow more nodes or zones, or make the anti-affinity preferred.`
    );
  }
  const room = sum(groups.map((group) => group.maxNodes * perNode(workload, group)));
  if (room < workload.replicas) {
    return `${namesOf(groups)} can hold ${room} of its ${wanted}.\n  Lower \`replicas\` or the requests, or raise \`maxNodes\`.`;
  }
  for (const constraint of workload.topologySpreadConstraints ?? []) {
    if (constraint.whenUnsatisfiable !== "DoNotSchedule" || !selects(constraint.labelSelector, workload.labels)) {
      continue;
    }
    const limit = spreadLimit(candidate, constraint, all);
    if (!(limit < workload.replicas) || constraint.maxSkew < 1) continue;
    return (
      `its spread over ${constraint.topologyKey} with maxSkew ${constraint.maxSkew} places only ${limit} of ${wanted}.\n` +
      "  Write `whenUnsatisfiable: ScheduleAnyway`, lower `minDomains`, or leave tainted nodes out of the count " +
      "with `nodeTaintsPolicy: Honor`."
    );
  }
  return undefined;
}
