// Stands in for every kubelet: a bound pod is marked Running, or Succeeded if a Job owns it. No container runs.
import { setTimeout as sleep } from "node:timers/promises";
import type { KubeClient } from "../../kube-api/client";
import type { V1Pod, V1PodStatus } from "../../kube-api/types";

const PAUSE_MS = 150;
/** The scheduler needs a moment to try a new node before another is added. */
const SCALE_UP_PAUSE_MS = 1200;

export const podPath = ({ metadata }: V1Pod): string =>
  `/api/v1/namespaces/${metadata?.namespace}/pods/${metadata?.name}`;

export function isUnschedulable({ status }: V1Pod): boolean {
  return status?.conditions?.some(({ type, status }) => type === "PodScheduled" && status === "False") === true;
}

function startedStatus(pod: V1Pod, serial: number): V1PodStatus {
  const isJob = pod.metadata?.ownerReferences?.some(({ kind }) => kind === "Job") === true;
  const now = new Date().toISOString();
  const state = isJob
    ? { terminated: { exitCode: 0, reason: "Completed", finishedAt: now } }
    : { running: { startedAt: now } };
  return {
    phase: isJob ? "Succeeded" : "Running",
    // From a range that is set aside for tests and routed nowhere.
    podIP: `198.19.${(serial >> 8) & 255}.${serial & 255}`,
    conditions: ["PodScheduled", "Initialized", "ContainersReady", "Ready"].map((type) => ({
      type,
      status: isJob && type.endsWith("Ready") ? "False" : "True",
      lastTransitionTime: now,
    })),
    containerStatuses: pod.spec?.containers.map(({ name, image = "" }) => ({
      name,
      image,
      imageID: "",
      restartCount: 0,
      ready: !isJob,
      state,
    })),
  };
}

export class Kubelets {
  /** Every pod that was started, as last seen. A Job's pod is gone by the time anyone asks. */
  readonly started = new Map<string, V1Pod>();
  /** The pods that the scheduler has refused and not bound since. Helm deletes them when it gives up. */
  readonly refused = new Map<string, V1Pod>();
  /** While set, bound pods stay Pending. */
  paused = false;
  private stopped = false;
  private lastScaleUp = 0;

  constructor(
    private readonly client: KubeClient,
    private readonly onWaiting: (pod: V1Pod) => Promise<boolean>,
  ) {
    void this.loop();
  }

  stop(): void {
    this.stopped = true;
  }

  private async loop(): Promise<void> {
    while (!this.stopped) {
      // A pod may change or go between the list and the write. The next round sees to it.
      const pods = this.paused ? [] : await this.client.list<V1Pod>("/api/v1/pods").catch(() => []);
      for (const pod of pods) await this.reconcile(pod).catch(() => undefined);
      await sleep(PAUSE_MS);
    }
  }

  private async reconcile(pod: V1Pod): Promise<void> {
    if (isUnschedulable(pod)) this.refused.set(podPath(pod), pod);
    else this.refused.delete(podPath(pod));
    if (pod.metadata?.deletionTimestamp) {
      await this.client.request("DELETE", `${podPath(pod)}?gracePeriodSeconds=0`);
    } else if (!pod.spec?.nodeName) {
      const due = isUnschedulable(pod) && Date.now() - this.lastScaleUp > SCALE_UP_PAUSE_MS;
      if (due && (await this.onWaiting(pod))) this.lastScaleUp = Date.now();
    } else if (pod.status?.phase === "Pending" && !pod.status.containerStatuses) {
      const status = startedStatus(pod, this.started.size + 1);
      this.started.set(podPath(pod), await this.client.request("PATCH", `${podPath(pod)}/status`, { status }));
    }
  }
}
