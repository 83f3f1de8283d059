// Topology domains: the nodes that share one value of a label, such as a zone.
import { sum } from "../../core/sum";
import { isToken } from "../../core/terraform/tokens";
import { labelsFit, NO } from "./match";
import { HOSTNAME_LABEL, type NodeGroup, type PodScheduling } from "./model";

/** Domains that are alike. Each node is its own domain by host name, so those come in bulk. */
export interface Domains {
  /** Equal for the same domains, whichever group they are seen from. */
  readonly id: string;
  readonly count: number;
  /** The most nodes of the group that one of them can hold. */
  readonly nodesEach: number;
  /** Whether they hold a node of the group at all times. */
  readonly certain: boolean;
  /** The label's value is unknown, so they may be the same as others. */
  readonly vague: boolean;
}

/** The group's domains for `key`, less those that the pod's own selectors rule out. Empty if it lacks the label. */
export function domainsOf(group: NodeGroup, key: string, pod: PodScheduling): Domains[] {
  const { name, minNodes, maxNodes } = group;
  if (key === HOSTNAME_LABEL) {
    return [{ id: `nodes of ${name}`, count: maxNodes, nodesEach: 1, certain: minNodes > 0, vague: false }];
  }
  const fact = isToken(key) ? { present: false } : group.label(key);
  if (fact === undefined) return [];
  if ("present" in fact) {
    const id = fact.variety === undefined ? `some of ${name}` : `some ${fact.variety} of ${fact.prefix ?? name}`;
    const count = fact.variety ?? (fact.present ? maxNodes : Infinity);
    return [{ id, count, nodesEach: maxNodes, certain: false, vague: true }];
  }
  const allowed = (value: string): boolean =>
    labelsFit(pod, { label: (other) => (other === key ? [value] : group.label(other)) }).answer !== NO;
  return fact.filter(allowed).map((value) => {
    const vague = isToken(value);
    return { id: `=${value}`, count: 1, nodesEach: maxNodes, certain: minNodes >= fact.length && !vague, vague };
  });
}

/** How many distinct domains there are among these. */
export function countDomains(domains: readonly Domains[]): number {
  return sum([...new Map(domains.map<[string, number]>(({ id, count }) => [id, count])).values()]);
}
