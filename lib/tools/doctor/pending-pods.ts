import { plural } from "../../core/findings/wording";
import { groupBy } from "../../core/group-by";
import type { Taint } from "../../kubernetes/props";
import { labelsFit, NO, taintsFit } from "../../kubernetes/scheduling/match";
import { describeTaint, exactLabels, type PodScheduling, tolerationFor } from "../../kubernetes/scheduling/model";
import type { V1Node, V1Pod } from "../kube-api/types";
import { type Finding, finding, some } from "./finding";
import { componentOf, nameOf, type Snapshot } from "./snapshot";

const CONTROL_PLANE_ROLES = ["node-role.kubernetes.io/control-plane", "node-role.kubernetes.io/master"];

const taintsOf = (node: V1Node): Taint[] => (node.spec?.taints ?? []) as Taint[];
const isControlPlaneTaint = ({ key }: Taint): boolean => CONTROL_PLANE_ROLES.includes(key);
const isControlPlane = (node: V1Node): boolean =>
  taintsOf(node).some(isControlPlaneTaint) || CONTROL_PLANE_ROLES.some((role) => role in (node.metadata?.labels ?? {}));
const schedulerSays = ({ status }: V1Pod): string | undefined =>
  status?.conditions?.find(({ type, status }) => type === "PodScheduled" && status === "False")?.message;

function tolerationsFix(taints: readonly Taint[]): string {
  const tolerations = new Set(taints.map((taint) => JSON.stringify(tolerationFor(taint))));
  return `add the tolerations [${[...tolerations].join(", ")}] to every workload, startupapicheck included. In platform.yaml that is \`certManager.scheduling\`.`;
}

/** The cause, in words that follow the names of the pods. */
function whyPending(pod: V1Pod, nodes: readonly V1Node[]): Finding {
  const spec = pod.spec as PodScheduling;
  if (nodes.length === 0) {
    return finding("no-nodes", "the cluster has no node.", "Add a node pool, or raise one's size.");
  }
  const selected = nodes.filter((node) => labelsFit(spec, exactLabels(node.metadata?.labels)).answer !== NO);
  const blocking = (node: V1Node): Taint[] => taintsOf(node).filter((taint) => taintsFit(spec, [taint]).answer === NO);
  if (selected.length === 0) {
    const reasons = nodes.flatMap((node) => labelsFit(spec, exactLabels(node.metadata?.labels)).reasons);
    return finding(
      "selector-matches-no-node",
      `each node ${some(reasons)}.`,
      "Label the nodes that are meant for cert-manager, or correct its selector.",
    );
  }
  if (selected.some((node) => blocking(node).length === 0)) {
    return finding(
      "unschedulable",
      `the scheduler says: ${schedulerSays(pod)}`,
      "Add nodes, lower the requests, or loosen the anti-affinity or spread.",
    );
  }

  const onControlPlane = selected.flatMap(blocking).filter(isControlPlaneTaint);
  if (onControlPlane.length === 0) {
    const taints = selected.flatMap(blocking);
    const [isDown, fewest] = [
      taints.every(({ key }) => key.startsWith("node.kubernetes.io/")),
      selected.map(blocking).sort((a, b) => a.length - b.length)[0] ?? [],
    ];
    const cause = `every node that the selector allows has a taint that is not tolerated: ${some(taints.map(describeTaint))}.`;
    if (isDown) {
      return finding("nodes-unavailable", cause, `Repair or uncordon the nodes: ${some(selected.map(nameOf))}.`);
    }
    return finding("missing-toleration", cause, `To run there, ${tolerationsFix(fewest)}`);
  }
  const workers = nodes.filter((node) => !isControlPlane(node));
  const taint = `the control plane has the taint ${some(onControlPlane.map(describeTaint))}`;
  const second = `Or, to run cert-manager on the control plane, ${tolerationsFix(onControlPlane)}`;
  if (workers.length === 0) {
    const first =
      "Join a worker. If one is starting, look at its kubelet, and for requests to approve: kubectl get csr.";
    return finding("no-workers", `no worker has joined, and ${taint}.`, first, second);
  }
  const obstacles = workers.flatMap((node) => [
    ...labelsFit(spec, exactLabels(node.metadata?.labels)).reasons,
    ...taintsFit(spec, taintsOf(node)).reasons,
  ]);
  const cause = `${taint}. ${plural(workers.length, "worker")} joined, but each ${some(obstacles)}.`;
  return finding(
    "control-plane-taint",
    cause,
    `Make a worker usable for cert-manager: ${some(workers.map(nameOf))}.`,
    second,
  );
}

export function* pendingPods({ pods = [], nodes }: Snapshot): Iterable<Finding> {
  const waiting = pods.filter(
    (pod) => !pod.spec?.nodeName && pod.status?.phase === "Pending" && schedulerSays(pod) !== undefined,
  );
  const unseen = (pod: V1Pod): Finding =>
    finding(
      "unschedulable",
      `the scheduler says: ${schedulerSays(pod)}`,
      "Run this as a user who may list nodes, for the cause.",
    );
  const explained = waiting.map((pod) => ({ pod, why: nodes ? whyPending(pod, nodes) : unseen(pod) }));
  for (const group of groupBy(explained, ({ why }) => why.cause).values()) {
    const { why } = group[0] as (typeof group)[number];
    yield { ...why, cause: `Pods of ${some(group.map(({ pod }) => componentOf(pod)))} are Pending: ${why.cause}` };
  }
}
