import type { Toleration } from "../../kubernetes/props";
import { connect } from "./connect";
import { failingContainers, statusOf } from "./containers";
import { type CertificateRow, certificatesByDaysLeft } from "./expiry";
import { finding, type Finding, some } from "./finding";
import { installs, releases, webhook, workloads } from "./installation";
import { pendingPods } from "./pending-pods";
import { readiness, stuckDeletions } from "./resources";
import { nameOf, type Snapshot, takeSnapshot } from "./snapshot";

export interface Examination {
  readonly context: string;
  readonly pods: readonly { name: string; status: string; node: string | null }[];
  readonly deployments: readonly {
    name: string;
    ready: string;
    nodeSelector: Record<string, string>;
    tolerations: Toleration[];
  }[];
  /** What the scheduler has said of pods that still wait. */
  readonly events: readonly { pod: string; message: string }[];
  readonly certificates: readonly CertificateRow[];
  readonly findings: readonly Finding[];
}

function* unreadLists({ unread }: Snapshot): Iterable<Finding> {
  const denied = unread.filter((each) => each.denied).map(({ resource }) => resource);
  if (denied.length > 0) {
    const resources = [...new Set(denied)].sort().join(", ");
    yield finding(
      "rights-missing",
      `This user may not list ${resources}, so those were not examined.`,
      "Use a context that has `list` on them, in all namespaces.",
    );
  }
  const failed = unread.filter((each) => !each.denied);
  if (failed.length > 0) {
    yield finding(
      "api-failing",
      `Listing ${some(failed.map(({ resource }) => resource))} failed: ${failed[0]?.why}`,
      "Try again.",
    );
  }
}

/** Causes before their effects. */
const CHECKS = [
  unreadLists,
  installs,
  pendingPods,
  failingContainers,
  workloads,
  webhook,
  releases,
  readiness,
  stuckDeletions,
];

export async function examine(): Promise<Examination> {
  const connection = await connect();
  const { context } = connection;
  if ("failure" in connection) {
    return { context, pods: [], deployments: [], events: [], certificates: [], findings: [connection.failure] };
  }
  const snapshot = await takeSnapshot(connection.client);
  const { pods = [], deployments = [], events = [] } = snapshot;
  const waiting = new Set(pods.filter(({ spec }) => !spec?.nodeName).map(({ metadata }) => metadata?.uid));
  return {
    context,
    pods: pods.map((pod) => ({
      name: nameOf(pod),
      status: statusOf(pod),
      node: pod.spec?.nodeName ?? null,
    })),
    deployments: deployments.map((deployment) => ({
      name: nameOf(deployment),
      ready: `${deployment.status?.readyReplicas ?? 0}/${deployment.spec?.replicas}`,
      nodeSelector: deployment.spec?.template.spec?.nodeSelector ?? {},
      tolerations: (deployment.spec?.template.spec?.tolerations ?? []) as Toleration[],
    })),
    events: events
      .filter(({ reason, involvedObject }) => reason === "FailedScheduling" && waiting.has(involvedObject.uid))
      .map(({ involvedObject, message = "" }) => ({ pod: involvedObject.name ?? "", message })),
    certificates: certificatesByDaysLeft(snapshot),
    findings: CHECKS.flatMap((check) => [...check(snapshot)]),
  };
}
