// Pods that have a node and still do not run.
import { groupBy } from "../../core/group-by";
import { registryHost } from "../../kubernetes/helm/registry-host";
import type { V1Pod } from "../kube-api/types";
import { finding, type Finding, some } from "./finding";
import { nameOf, type Snapshot } from "./snapshot";

const PULL_FAILED = /^(ErrImagePull|ImagePullBackOff|InvalidImageName)$/;
const NAME_NOT_RESOLVED = /no such host|server misbehaving|failure in name resolution|lookup \S+ on \S+:53/i;

/** A pod passes through these on its way, so they are a fault only when they last. */
const STARTING = /^(ContainerCreating|PodInitializing)$/;
const START_MS = 2 * 60_000;

interface Stuck {
  readonly pod: V1Pod;
  readonly image: string;
  readonly reason: string;
  readonly messages: readonly string[];
  /** Nothing has failed, and it still has not started. */
  readonly isStarting?: boolean;
}

/** As kubectl shows it. */
export function statusOf({ status }: V1Pod): string {
  const init = status?.initContainerStatuses?.find(
    ({ state, started }) => state?.terminated?.exitCode !== 0 && !(started && status.phase === "Running"),
  );
  if (init) return `Init:${init.state?.waiting?.reason ?? init.state?.terminated?.reason ?? "Running"}`;
  return status?.containerStatuses?.find(({ state }) => state?.waiting)?.state?.waiting?.reason ?? status?.phase ?? "";
}

export function stuckContainers({ pods = [], events = [], now }: Snapshot): Stuck[] {
  const eventsByPod = groupBy(events, ({ involvedObject }) => involvedObject.uid ?? "");
  return pods.flatMap((pod): Stuck[] => {
    const { initContainerStatuses = [], containerStatuses = [], phase, conditions } = pod.status ?? {};
    // Once the kubelet backs off, only the events still hold the first error.
    const warnings = (eventsByPod.get(pod.metadata?.uid ?? "") ?? [])
      .filter(({ reason }) => reason !== "FailedScheduling")
      .flatMap(({ message }) => message ?? []);
    const failing = [...initContainerStatuses, ...containerStatuses].flatMap(({ image, state }) => {
      const { reason, message } = state?.waiting ?? {};
      return reason && !STARTING.test(reason)
        ? [{ pod, image, reason, messages: [...(message ? [message] : []), ...warnings] }]
        : [];
    });
    if (failing.length > 0 || phase !== "Pending" || !pod.spec?.nodeName) return failing;
    const since =
      conditions?.find(({ type }) => type === "PodScheduled")?.lastTransitionTime ?? pod.metadata?.creationTimestamp;
    const isStuck = warnings.length > 0 || now - Date.parse(since ?? "") > START_MS;
    return isStuck ? [{ pod, image: "", reason: statusOf(pod), messages: warnings, isStarting: true }] : [];
  });
}

const nodesOf = (stuck: readonly Stuck[]): (string | undefined)[] => stuck.map(({ pod }) => pod.spec?.nodeName);

function unresolvedRegistry(registry: string, stuck: readonly Stuck[], pods: readonly V1Pod[]): Finding {
  const failing = nodesOf(stuck);
  const working = pods
    .filter(({ status }) =>
      status?.containerStatuses?.some(({ image, ready }) => ready && registryHost(image) === registry),
    )
    .map(({ spec }) => spec?.nodeName)
    .filter((node) => !failing.includes(node));
  const resolvers = stuck.flatMap(({ messages }) =>
    messages.flatMap((message) => / on (\S+):53/.exec(message)?.[1] ?? []),
  );
  const asked = resolvers.length > 0 ? ` They ask ${some(resolvers)}.` : "";
  const others = working.length > 0 ? ` Its images run on ${some(working)}.` : "";
  return finding(
    "registry-not-resolved",
    `The registry ${registry} does not resolve on the nodes ${some(failing)}.${asked}${others}`,
    `Give those nodes nameservers that know ${registry}${working.length > 0 ? ", as the others have" : ""}: compare their /etc/resolv.conf. On GKE, write \`network.nameservers\`.`,
  );
}

export function* failingContainers(snapshot: Snapshot): Iterable<Finding> {
  const stuck = stuckContainers(snapshot);
  const pulls = stuck.filter(({ reason }) => PULL_FAILED.test(reason));
  for (const [registry, all] of groupBy(pulls, ({ image }) => registryHost(image))) {
    const unresolved = all.filter(({ messages }) => messages.some((message) => NAME_NOT_RESOLVED.test(message)));
    if (unresolved.length > 0) yield unresolvedRegistry(registry, unresolved, snapshot.pods ?? []);
    const others = all.filter((each) => !unresolved.includes(each));
    if (others.length === 0) continue;
    yield finding(
      "image-pull",
      `${some(others.map(({ image }) => image))} cannot be pulled on ${some(nodesOf(others))}: ${others[0]?.messages.join(" ")}`,
      `Check that ${registry} has all five images, that the nodes can reach it, and that they or a pull secret may read it.`,
    );
  }
  for (const { pod, reason, messages, isStarting } of stuck.filter((each) => !pulls.includes(each))) {
    const where = `-n ${pod.metadata?.namespace} ${pod.metadata?.name}`;
    const cause = `${nameOf(pod)} is ${isStarting ? "stuck " : ""}in ${reason}. ${messages[0] ?? ""}`.trim();
    yield isStarting
      ? finding(
          "pod-stuck",
          cause,
          `See what it waits for, such as a volume or an init container: kubectl describe pod ${where}`,
        )
      : finding("container-failing", cause, `Read its log: kubectl logs --previous --all-containers ${where}`);
  }
}
