// Whether workloads that each fit alone can all run together. Every figure is an upper bound, so a shortfall is certain.
import { plural } from "../../core/findings/wording";
import { sum } from "../../core/sum";
import { formatAmount } from "../quantity";
import { type Candidate, domainNoun, domainsFor, groupsOf, namesOf, repelledKeys, repels } from "./capacity";
import { domainsOf } from "./domains";
import type { NodeGroup } from "./model";
import { overloaded } from "./overload";

/** Real charts have a few sets of workloads that all repel each other. Past this many, the rest go unchecked. */
const MOST_CLIQUES = 50;

export interface JointShortfall {
  readonly candidates: readonly Candidate[];
  /** Why they cannot all run, and what to write instead. */
  readonly reason: string;
}

/** The largest sets in which each item is a neighbour of each other, by the Bron-Kerbosch algorithm. */
function cliquesOf<T>(neighbours: ReadonlyMap<T, ReadonlySet<T>>): T[][] {
  const cliques: T[][] = [];
  const beside = (item: T, others: readonly T[]): T[] => others.filter((other) => neighbours.get(item)?.has(other));
  function grow(clique: T[], open: T[], closed: T[]): void {
    const pivot = open[0] ?? closed[0];
    if (pivot === undefined) return void (clique.length > 1 && cliques.push(clique));
    for (const item of open.filter((each) => !neighbours.get(pivot)?.has(each))) {
      if (cliques.length === MOST_CLIQUES) return;
      grow([...clique, item], beside(item, open), beside(item, closed));
      [open, closed] = [open.filter((each) => each !== item), [...closed, item]];
    }
  }
  grow([], [...neighbours.keys()], []);
  return cliques;
}

function antiAffinityShortfall(all: readonly Candidate[], key: string): JointShortfall | undefined {
  const neighbours = new Map(all.map((each) => [each, new Set<Candidate>()]));
  for (const a of all) {
    for (const b of all) {
      if (a === b || !repels(a.workload, b.workload, key)) continue;
      neighbours.get(a)?.add(b);
      neighbours.get(b)?.add(a);
    }
  }
  const room = new Map<string, number>();
  const demands = new Map(
    all.map((of) => {
      const { workload, groups } = of;
      // Nodes without the label are in no domain, so any number of pods may share them.
      const domains = groups.flatMap((group) =>
        group.label(key) ? domainsOf(group, key, workload) : { id: "none", count: Infinity },
      );
      for (const { id, count } of domains) room.set(id, count);
      const amount = repels(workload, workload, key) ? workload.replicas : Math.min(1, workload.replicas);
      return [of, { of, amount, bins: [...new Set(domains.map(({ id }) => id))] }];
    }),
  );
  for (const clique of cliquesOf(neighbours)) {
    const tight = overloaded(
      clique.flatMap((each) => demands.get(each) ?? []),
      room,
    );
    // Zones can also run out of nodes, which only the count over the whole clique sees.
    const candidates = tight.length > 0 ? tight : clique;
    const needed = sum(candidates.map((each) => demands.get(each)?.amount ?? 0));
    if (tight.length === 0 && needed <= Math.min(...groupsOf(clique).map(({ maxNodes }) => maxNodes))) continue;
    const most = domainsFor(candidates, key);
    if (most >= needed) continue;
    const reason =
      `required anti-affinity keeps them apart on ${plural(needed, domainNoun(key))}, and ${namesOf(groupsOf(candidates))} can have ` +
      `only ${most}.\n  Give each workload a \`labelSelector\` for its own app.kubernetes.io/component, or allow more nodes.`;
    return { candidates, reason };
  }
  return undefined;
}

function resourceShortfall(all: readonly Candidate[], resource: string): JointShortfall | undefined {
  const isPods = resource === "pods";
  const wanted = ({ workload }: Candidate): number =>
    (isPods ? 1 : (workload.requests[resource] ?? 0)) * workload.replicas;
  const offered = ({ allocatable, maxNodes }: NodeGroup): number =>
    allocatable[resource] === 0 ? 0 : (allocatable[resource] ?? Infinity) * maxNodes;
  const candidates = overloaded(
    all.map((of) => ({ of, amount: wanted(of), bins: of.groups.map(({ name }) => name) })),
    new Map(groupsOf(all).map((group) => [group.name, offered(group)])),
  );
  if (candidates.length === 0) return undefined;
  const groups = groupsOf(candidates);
  const [needed, room] = [sum(candidates.map(wanted)), sum(groups.map(offered))].map((each) =>
    formatAmount(resource, each),
  );
  const reason = isPods
    ? `together they have ${needed} pods, and ${namesOf(groups)} can hold only ${room}.\n  Lower \`replicas\`, or raise \`maxNodes\` or \`maxPodsPerNode\`.`
    : `together they request ${needed} of ${resource}, and ${namesOf(groups)} can offer only ${room}.\n  Lower the requests, raise \`maxNodes\`, or choose a larger machine.`;
  return { candidates, reason };
}

/** Some workloads that cannot all run together, if there are any. */
export function jointShortfall(candidates: readonly Candidate[]): JointShortfall | undefined {
  const workloads = candidates.map(({ workload }) => workload);
  const resources = new Set([...workloads.flatMap(({ requests }) => Object.keys(requests)), "pods"]);
  let shortfall: JointShortfall | undefined;
  for (const key of repelledKeys(workloads)) shortfall ??= antiAffinityShortfall(candidates, key);
  for (const resource of resources) shortfall ??= resourceShortfall(candidates, resource);
  return shortfall;
}
