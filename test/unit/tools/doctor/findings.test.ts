// The faults that the sandbox's tests do not stage.
import { failingContainers } from "../../../../lib/tools/doctor/containers";
import { installs, workloads } from "../../../../lib/tools/doctor/installation";
import { pendingPods } from "../../../../lib/tools/doctor/pending-pods";

const metadata = {
  name: "cert-manager-1",
  namespace: "certs",
  uid: "1",
  labels: { "app.kubernetes.io/component": "controller" },
};
const pending = (spec = {}) => ({
  metadata,
  spec,
  status: { phase: "Pending", conditions: [{ type: "PodScheduled", status: "False", message: "Insufficient cpu" }] },
});
const waiting = (reason, message) => ({
  metadata,
  spec: { nodeName: "n1" },
  status: { containerStatuses: [{ image: "mirror.corp/controller:1", state: { waiting: { reason, message } } }] },
});
const node = (taints = []) => ({ metadata: { name: "n1" }, spec: { taints } });
const dnsEvent = {
  involvedObject: { uid: "1" },
  message: "Failed to pull image: dial tcp: lookup mirror.corp: Temporary failure in name resolution",
};

const starting = (reason, init = undefined) => ({
  metadata: { ...metadata, creationTimestamp: "2030-01-01T00:00:00Z" },
  spec: { nodeName: "n1" },
  status: {
    ...waiting(reason, undefined).status,
    phase: "Pending",
    initContainerStatuses: init && [{ image: "a", state: init }],
  },
});
const minutesLater = (minutes) => Date.parse("2030-01-01T00:00:00Z") + minutes * 60_000;
const mountEvent = { involvedObject: { uid: "1" }, message: 'secret "tls" not found' };

test.each([
  ["pod-stuck", "stuck in ContainerCreating", { pods: [starting("ContainerCreating")], now: minutesLater(3) }],
  ["pod-stuck", "not found", { pods: [starting("ContainerCreating")], events: [mountEvent], now: minutesLater(0) }],
  ["pod-stuck", "Init:Running", { pods: [starting("PodInitializing", { running: {} })], now: minutesLater(3) }],
  [
    "container-failing",
    "CrashLoopBackOff",
    { pods: [starting("PodInitializing", { waiting: { reason: "CrashLoopBackOff" } })] },
  ],
  [
    "not-ready",
    "no ready pod",
    { deployments: [{ metadata }], pods: [starting("ContainerCreating")], now: minutesLater(1) },
  ],
  ["no-nodes", "no node", { pods: [pending()], nodes: [] }],
  [
    "selector-matches-no-node",
    "lacks the label role=infra",
    { pods: [pending({ nodeSelector: { role: "infra" } })], nodes: [node()] },
  ],
  [
    "nodes-unavailable",
    "node.kubernetes.io/unschedulable",
    { pods: [pending()], nodes: [node([{ key: "node.kubernetes.io/unschedulable", effect: "NoSchedule" }])] },
  ],
  ["unschedulable", "Insufficient cpu", { pods: [pending()], nodes: [node()] }],
  ["unschedulable", "Insufficient cpu", { pods: [pending()] }],
  ["image-pull", "401 Unauthorized", { pods: [waiting("ErrImagePull", "401 Unauthorized")] }],
  [
    "registry-not-resolved",
    "mirror.corp does not resolve on the nodes n1",
    { pods: [waiting("ImagePullBackOff", "Back-off")], events: [dnsEvent] },
  ],
  ["container-failing", "CrashLoopBackOff", { pods: [waiting("CrashLoopBackOff", "back-off 5m")] }],
  ["not-installed", "no cert-manager controller", { deployments: [], crds: [] }],
  ["crds-missing", "CRDs", { deployments: [{ metadata, status: { readyReplicas: 1 } }], crds: [] }],
  ["not-ready", "certs/cert-manager-1", { deployments: [{ metadata, spec: { replicas: 0 } }], pods: [] }],
])("%s: %s", (code, words, snapshot) => {
  const found = [installs, pendingPods, failingContainers, workloads].flatMap((check) => [...check(snapshot as never)]);
  expect(found).toEqual([{ code, cause: expect.stringContaining(words), fixes: [expect.any(String)] }]);
});
