// Whether a namespace's quota, default limits and Pod Security let a workload's pods in.
import { finding, type Finding, type Findings, type Path } from "../../core/findings/findings";
import { known, UNKNOWN, viewOf } from "../../core/findings/view";
import { listOf } from "../../core/findings/wording";
import { sum } from "../../core/sum";
import type { Resources } from "../props";
import { formatAmount, parseQuantity, type Quantity } from "../quantity";
import type { DeclaredWorkload } from "../scheduling/workload";
import type { NamespaceBase } from "./namespace";

/** The container's resources once Kubernetes and the namespace have filled in what it leaves out. */
function admitted({ requests, limits }: Resources, defaults: Resources = {}): Required<Resources> {
  return {
    limits: { ...defaults.limits, ...limits },
    requests: { ...defaults.limits, ...defaults.requests, ...limits, ...requests },
  };
}

/** `objects` are the other things that come with the pods, by their names in a quota. */
export function* admissionFindings(
  namespace: NamespaceBase,
  workloads: readonly DeclaredWorkload[],
  objects: Readonly<Record<string, number>>,
  path: Path,
): Findings {
  const { defaultResources } = namespace.settings;
  const { quota = {}, podSecurity } = viewOf(namespace.settings);
  const reject = (what: string): Finding =>
    finding("pod-not-admitted", path, `The namespace \`${namespace.name}\` would reject ${what}`);
  const pods = workloads.map((workload) => ({ ...workload, ...admitted(workload.resources, defaultResources) }));
  const names = (some: typeof pods): string => listOf(some.map(({ name }) => name));

  for (const pod of pods) {
    if (pod.hostNetwork && (podSecurity === "baseline" || podSecurity === "restricted")) {
      yield reject(`${pod.name}, which uses hostNetwork. Write \`podSecurity: privileged\`.`);
    }
    for (const [resource, limit] of Object.entries(pod.limits)) {
      const request = pod.requests[resource];
      if ((parseQuantity(request) ?? 0) <= (parseQuantity(limit) ?? Infinity)) continue;
      yield reject(
        `${pod.name}: it requests ${request} of ${resource}, above its limit of ${limit}. Give it a higher limit.`,
      );
    }
  }

  const unseen = [
    defaultResources?.requests,
    defaultResources?.limits,
    ...workloads.flatMap(({ resources }) => [resources.requests, resources.limits]),
  ].some((list) => viewOf(list) === UNKNOWN);
  /** The most that the pods take at one time, where each takes `amount`. */
  const peak = (amount: (pod: (typeof pods)[number]) => number): number =>
    sum(pods.map((pod) => (pod.rollout === "hook" ? 0 : amount(pod) * pod.replicas))) +
    Math.max(0, ...pods.filter(({ rollout }) => rollout).map(amount));
  const counts: Record<string, number | undefined> = { ...objects, pods: peak(() => 1) };
  const orUpgrade = pods.some(({ rollout }) => rollout) ? ", now or in an upgrade" : "";
  for (const [name, hard] of Object.entries(known(quota) ?? {})) {
    const [, kind = "requests", resource] = /^(?:(requests|limits)\.)?(cpu|memory)$/.exec(name) ?? [];
    const stated = (pod: (typeof pods)[number]): Quantity | undefined => pod[kind as keyof Resources][resource ?? ""];
    const silent = resource && !unseen ? pods.filter((pod) => stated(pod) === undefined) : [];
    const needed = resource
      ? peak((pod) => parseQuantity(stated(pod)) ?? 0)
      : (counts[name.replace(/^count\//, "")] ?? 0);
    if (silent.length > 0) {
      const remedy = `Write \`defaultResources.${kind}.${resource}\` for the namespace.`;
      yield reject(`${names(silent)}: its quota on ${name} admits only pods that state it. ${remedy}`);
    } else if (needed > (parseQuantity(known(hard)) ?? Infinity) * (1 + 1e-12)) {
      yield reject(
        `${names(pods)}${orUpgrade}: its quota has ${name}: ${String(hard)}. Raise that to ${formatAmount(name, needed)} or more.`,
      );
    }
  }
}
