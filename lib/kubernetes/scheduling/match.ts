// Whether one pod may run on a group's nodes. Each answer is yes, no, or maybe where a fact is unknown.
import { known } from "../../core/findings/view";
import { listOf } from "../../core/findings/wording";
import { groupBy } from "../../core/group-by";
import { holdsToken, isToken } from "../../core/terraform/tokens";
import type { LabelSelector, NodeSelectorRequirement, NodeSelectorTerm, Taint, Toleration } from "../props";
import { formatAmount } from "../quantity";
import { describeTaint, exactLabels, type LabelFact, type NodeGroup, type PodScheduling, type Workload } from "./model";

/** Every node has some of these, so an unknown amount is no reason for doubt. Any other resource may be missing. */
const ON_EVERY_NODE = ["cpu", "memory", "ephemeral-storage"];

export const NO = 0;
const MAYBE = 1;
export const YES = 2;
/** Ordered, so that "and" is the least and "or" the greatest. */
export type Answer = typeof NO | typeof MAYBE | typeof YES;

export interface Fit {
  readonly answer: Answer;
  /** Why the answer is no or maybe. Each completes "The pool ...". */
  readonly reasons: readonly string[];
}

const answer = (yes: boolean): Answer => (yes ? YES : NO);
const all = (answers: readonly Answer[]): Answer => Math.min(YES, ...answers) as Answer;
const any = (answers: readonly Answer[]): Answer => Math.max(NO, ...answers) as Answer;

function equal(first: string, second: string): Answer {
  return first === second ? YES : isToken(first) || isToken(second) ? MAYBE : NO;
}

function valueMeets(value: string, { operator, values = [] }: NodeSelectorRequirement): Answer {
  if (operator === "Exists" || operator === "DoesNotExist") return answer(operator === "Exists");
  const listed = isToken(values) ? MAYBE : any(values.map((each) => equal(value, each)));
  if (operator === "In") return listed;
  if (operator === "NotIn") return (YES - listed) as Answer;
  if (holdsToken([value, values])) return MAYBE;
  const difference = /^[-+]?\d+$/.test(value) ? Number(value) - Number(values[0]) : NaN;
  return answer(operator === "Gt" ? difference > 0 : difference < 0);
}

function meets(fact: LabelFact, requirement: NodeSelectorRequirement): Answer {
  const { key, operator, values = [] } = requirement;
  if (isToken(key) || isToken(operator)) return MAYBE;
  if (fact === undefined) return answer(operator === "NotIn" || operator === "DoesNotExist");
  if (!("present" in fact)) return any(fact.map((value) => valueMeets(value, requirement)));
  if (operator.includes("Exist")) return fact.present ? answer(operator === "Exists") : MAYBE;
  const possible = holdsToken(values) || values.some((value) => value.startsWith(fact.prefix ?? ""));
  return possible || !operator.endsWith("In") ? MAYBE : answer(operator === "NotIn");
}

const equalities = (labels: Readonly<Record<string, string>> = {}): NodeSelectorRequirement[] =>
  Object.entries(labels).map(([key, value]) => ({ key, operator: "In", values: [value] }));

/** The required node affinity's terms. A node must meet one of them. */
function nodeTerms(pod: PodScheduling): readonly NodeSelectorTerm[] | undefined {
  return pod.affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms;
}

/** Everything that the pod asks of a node's labels, in any alternative. */
export function nodeRequirements(pod: PodScheduling): NodeSelectorRequirement[] {
  const terms = nodeTerms(pod) ?? [];
  return [...equalities(known(pod.nodeSelector)), ...terms.flatMap((term) => term.matchExpressions ?? [])];
}

function describeRequirement({ key, operator, values = [] }: NodeSelectorRequirement): string {
  if (operator === "In" && values.length === 1) return values[0] ? `${key}=${values[0]}` : key;
  return `${key} ${operator}${values.length ? ` [${values.join(", ")}]` : ""}`;
}

function fit(result: Answer, no: string, maybe: string): Fit {
  return { answer: result, reasons: result === YES ? [] : [result === NO ? no : maybe] };
}

function combine(fits: readonly Fit[]): Fit {
  const least = all(fits.map((each) => each.answer));
  return { answer: least, reasons: fits.flatMap((each) => (each.answer === least ? each.reasons : [])) };
}

export function labelsFit(pod: PodScheduling, group: Pick<NodeGroup, "label">): Fit {
  const met = (requirement: NodeSelectorRequirement): Answer => meets(group.label(requirement.key), requirement);
  const fits = equalities(pod.nodeSelector).map((requirement) => {
    if (isToken(pod.nodeSelector)) return fit(MAYBE, "", "may not match a selector that is a token");
    const label = describeRequirement(requirement);
    return fit(met(requirement), `lacks the label ${label}`, `may lack the label ${label}`);
  });
  const terms = nodeTerms(pod);
  if (terms) {
    // A term with nothing in it matches no node. Fields are node names, which synth cannot know.
    const termMet = ({ matchExpressions = [], matchFields = [] }: NodeSelectorTerm): Answer =>
      all([...matchExpressions.map(met), matchFields.length ? MAYBE : answer(matchExpressions.length > 0)]);
    const wanted = terms.map((term) => listOf((term.matchExpressions ?? []).map(describeRequirement)));
    const affinity = `the required node affinity (${wanted.join(", or ")})`;
    fits.push(fit(any(terms.map(termMet)), `does not meet ${affinity}`, `may not meet ${affinity}`));
  }
  return combine(fits);
}

function tolerates(toleration: Toleration, taint: Taint): Answer {
  return all([
    toleration.effect ? equal(toleration.effect, taint.effect) : YES,
    toleration.key ? equal(toleration.key, taint.key) : YES,
    any([equal(toleration.operator ?? "Equal", "Exists"), equal(toleration.value ?? "", taint.value ?? "")]),
  ]);
}

export function taintsFit(pod: PodScheduling, taints: readonly Taint[]): Fit {
  const { tolerations = [] } = pod;
  // A toleration with a plain key can match only that key, or one that is not known.
  const byKey = groupBy(tolerations, ({ key }) => (key && !isToken(key) ? key : ""));
  return combine(
    taints.map((taint) => {
      const candidates = isToken(taint.key) ? tolerations : [...(byKey.get(taint.key) ?? []), ...(byKey.get("") ?? [])];
      const tolerated = candidates.map((toleration) => tolerates(toleration, taint));
      const has = `has the taint ${describeTaint(taint)}, which the pod`;
      const result = any([equal(taint.effect, "PreferNoSchedule"), ...tolerated]);
      return fit(result, `${has} does not tolerate`, `${has} may not tolerate`);
    }),
  );
}

/** How many of the workload's pods an otherwise empty node holds. */
export function podsPerNode(workload: Workload, group: NodeGroup): number {
  const byResource = Object.entries({ ...workload.requests, pods: 1 }).map(([resource, amount]) =>
    // Decimal fractions of a core must not fall short by a rounding error.
    amount > 0 ? Math.floor((group.allocatable[resource] ?? Infinity) / amount + 1e-12) : Infinity,
  );
  return Math.min(...byResource, workload.hostNetwork ? 1 : Infinity);
}

function requestsFit(workload: Workload, group: NodeGroup): Fit[] {
  return Object.entries(workload.requests).map(([resource, amount]) => {
    const room = group.allocatable[resource];
    if (room === undefined) {
      return fit(amount === 0 || ON_EVERY_NODE.includes(resource) ? YES : MAYBE, "", `may have no ${resource}`);
    }
    if (amount <= room) return fit(YES, "", "");
    const [has, wants] = [room, amount].map((each) => formatAmount(resource, each));
    return fit(NO, `leaves ${has} of ${resource} on a node, and the pod requests ${wants}`, "");
  });
}

function topologyFit(workload: Workload, group: NodeGroup): Fit[] {
  const required = (workload.topologySpreadConstraints ?? []).filter(
    (constraint) => constraint.whenUnsatisfiable === "DoNotSchedule",
  );
  return required.map(({ topologyKey: key }) => {
    const label = `the label ${key}, by which the pods must spread`;
    return fit(meets(group.label(key), { key, operator: "Exists" }), `lacks ${label}`, `may lack ${label}`);
  });
}

export function groupFit(workload: Workload, group: NodeGroup): Fit {
  if (group.unseen) return fit(MAYBE, "", group.unseen);
  return combine([
    fit(answer(group.maxNodes > 0), "has no nodes", ""),
    labelsFit(workload, group),
    taintsFit(workload, group.taints),
    ...requestsFit(workload, group),
    ...topologyFit(workload, group),
  ]);
}

/** Whether the selector certainly picks an object with these labels. No selector picks nothing. */
export function selects(selector: LabelSelector | undefined, labels: Readonly<Record<string, string>>): boolean {
  if (!selector) return false;
  const { label } = exactLabels(labels);
  const requirements = [...equalities(selector.matchLabels), ...(selector.matchExpressions ?? [])];
  return requirements.every((requirement) => meets(label(requirement.key), requirement) === YES);
}
