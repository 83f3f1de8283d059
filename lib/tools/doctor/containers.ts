// Pods that have a node and still do not run.
import { groupBy } from "../../core/group-by";
import type { V1Pod } from "../kube-api/types";
import { registryHost } from "../../kubernetes/helm/registry-host";
import { type Finding, finding, some } from "./finding";
import { nameOf, type Snapshot } from "./snapshot";

const PULL_FAILED = /^(ErrImagePull|ImagePullBackOff|InvalidImageName)$/;
const NAME_NOT_RESOLVED = /no such host|server misbehaving|failure in name resolution|lookup \S+ on \S+:53/i;

interface Stuck {
  readonly pod: V1Pod;
  readonly image: string;
  readonly reason: string;
  readonly messages: readonly string[];
}

function stuckContainers({ pods = [], events = [] }: Snapshot): Stuck[] {
  const eventsByPod = groupBy(events, ({ involvedObject }) => involvedObject.uid ?? "");
  return pods.flatMap((pod) =>
    (pod.status?.containerStatuses ?? []).flatMap(({ image, state }) => {
      const { reason, message } = state?.waiting ?? {};
      // Once the kubelet backs off, only the events still hold the first error.
      const earlier = eventsByPod.get(pod.metadata?.uid ?? "")?.map((event) => event.message) ?? [];
      const messages = [message, ...earlier].filter((each) => each !== undefined);
      return reason && reason !== "ContainerCreating" ? [{ pod, image, reason, messages }] : [];
    }),
  );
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
  for (const { pod, reason, messages } of stuck.filter((each) => !pulls.includes(each))) {
    const logs = `Read its log: kubectl logs --previous -n ${pod.metadata?.namespace} ${pod.metadata?.name}`;
    yield finding("container-failing", `${nameOf(pod)} is in ${reason}. ${messages[0] ?? ""}`.trim(), logs);
  }
}
