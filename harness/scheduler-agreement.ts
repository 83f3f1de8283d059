// Gives the same pools and pods to the scheduling proof and to the real kube-scheduler.
import { mapValues } from "../lib/core/terraform/tokens";
import {
  admittedByGke,
  gkeTaints,
  GPU_RESOURCE,
  hasGpu,
  POOL_LABEL,
  TAINT_EFFECTS,
} from "../lib/google/catalog/node-facts";
import { nodeGroupOf } from "../lib/google/node-pool/node-group";
import { withPoolDefaults } from "../lib/google/node-pool/schema";
import type { NodePoolSettings } from "../lib/google/props";
import type { Workload } from "../lib/kubernetes/scheduling/model";
import { prove } from "../lib/kubernetes/scheduling/proof";
import type { KubeClient } from "../lib/tools/kube-api/client";
import type { V1Node, V1Pod } from "../lib/tools/kube-api/types";
import { isUnschedulable } from "../lib/tools/sandbox/cluster/kubelets";
import { nodeObject } from "../lib/tools/sandbox/cluster/nodes";
import { templateOf } from "../lib/tools/sandbox/google/gke-nodes";
import { poll } from "../lib/tools/sandbox/loopback";
import { withRig } from "./rig";
import { type Pair, REGION } from "./scheduling-pairs";

const BATCH = 50;
const PODS = "/api/v1/namespaces/default/pods";

export interface Agreement {
  readonly schedulable: number;
  readonly unschedulable: number;
  /** Several workloads that the proof accepts, and that the scheduler, placing pod by pod, could not all fit in. */
  readonly notPacked: number;
  readonly disagreements: readonly object[];
}

const nameOf = ({ workloads }: Pair): string => workloads[0]?.name ?? "";
const settingsOf = ({ pools }: Pair): NodePoolSettings[] => pools.map(withPoolDefaults);
const hasPlainPool = (pair: Pair): boolean =>
  settingsOf(pair).some(({ machineType }) => !hasGpu({ machineType, gpuType: undefined }));

function nodesOf(pair: Pair): V1Node[] {
  const name = nameOf(pair);
  return settingsOf(pair).flatMap(
    ({ machineType, spot, zones = [], labels, taints = [], maxNodes, maxPodsPerNode }, index) => {
      const all = [...taints, ...gkeTaints({ machineType, gpuType: undefined }, hasPlainPool(pair))];
      const template = templateOf({
        name: `${name}-${index}`,
        locations: [...zones],
        maxPodsConstraint: { maxPodsPerNode: String(maxPodsPerNode) },
        config: {
          machineType,
          accelerators: hasGpu({ machineType, gpuType: undefined })
            ? [{ acceleratorType: "nvidia-l4", acceleratorCount: "1" }]
            : undefined,
          spot: spot === true,
          labels: { ...labels, [POOL_LABEL]: `pool-${index}`, [name]: "" },
          taints: all.map((taint) => ({ ...taint, effect: TAINT_EFFECTS[taint.effect] })),
        },
      });
      return Array.from({ length: maxNodes ?? 0 }, (_, node) => nodeObject(template, node));
    },
  );
}

function podsOf(workload: Workload, pair: Pair): object[] {
  const {
    name,
    labels,
    requests,
    replicas,
    nodeSelector,
    tolerations,
    affinity,
    topologySpreadConstraints = [],
  } = admittedByGke(workload);
  // Only the pair's own nodes have this key. That keeps its pods on them, and other pairs' nodes out of its spread.
  const fence = { topologyKey: nameOf(pair), maxSkew: 1, whenUnsatisfiable: "DoNotSchedule" };
  const limits = { [GPU_RESOURCE]: requests[GPU_RESOURCE] };
  const containers = [{ name: "pod", image: "none", resources: { requests: mapValues(requests, String), limits } }];
  const spec = {
    containers,
    nodeSelector,
    tolerations,
    affinity,
    topologySpreadConstraints: [...topologySpreadConstraints, fence],
  };
  return Array.from({ length: replicas }, (_, index) => ({
    metadata: { name: `${name}-${index}`, labels: { ...labels, workload: name } },
    spec,
  }));
}

/** Every pod of the batch, once the scheduler has bound or refused it. */
async function schedule(client: KubeClient, pairs: readonly Pair[], batch: number): Promise<V1Pod[]> {
  const createAll = async (path: string, objects: readonly object[]): Promise<void> => {
    const queue = [...objects];
    const worker = async (): Promise<void> => {
      for (let next = queue.shift(); next; next = queue.shift()) await client.request("POST", path, next);
    };
    await Promise.all(Array.from({ length: 8 }, worker));
  };
  const settled = async (isDone: (pod: V1Pod) => unknown): Promise<V1Pod[]> => {
    const pods = await poll(() => client.list<V1Pod>(PODS).then((all) => all.every(isDone) && all), 120);
    if (!pods) throw new Error("The scheduler gave no verdict.");
    return pods;
  };
  await createAll("/api/v1/nodes", pairs.flatMap(nodesOf));
  // Once the scheduler binds a pod to a node that was made last, it has seen all the others.
  const last = {
    id: `last-${batch}`,
    shownAs: "",
    labels: { last: `${batch}` },
    taints: [],
    allocatable: {},
    maxNodes: 1,
  };
  await createAll("/api/v1/nodes", [nodeObject(last, 0)]);
  await createAll(PODS, [
    { metadata: { name: last.id }, spec: { nodeSelector: last.labels, containers: [{ name: "pod", image: "none" }] } },
  ]);
  await settled(({ spec }) => spec?.nodeName);
  await createAll(
    PODS,
    pairs.flatMap((pair) => pair.workloads.flatMap((workload) => podsOf(workload, pair))),
  );
  const pods = await settled((pod) => pod.spec?.nodeName ?? isUnschedulable(pod));
  for (const path of [PODS, "/api/v1/nodes"]) await client.request("DELETE", `${path}?gracePeriodSeconds=0`);
  return pods;
}

type Outcome = "schedulable" | "unschedulable" | "notPacked" | "disagreement";

function compare(pair: Pair, pods: readonly V1Pod[]): Outcome {
  const groups = settingsOf(pair).map((pool, index) => nodeGroupOf(`pool-${index}`, pool, REGION, hasPlainPool(pair)));
  const verdicts = prove(pair.workloads.map(admittedByGke), groups);
  const nodesOfPods = verdicts.flatMap(({ workload, groups }) =>
    pods
      .filter(({ metadata }) => metadata?.labels?.workload === workload.name)
      .map(({ spec }) => ({ node: spec?.nodeName, groups })),
  );
  const isRefused = verdicts.some(({ refusal }) => refusal);
  if (verdicts.some(({ doubt }) => doubt)) return "disagreement";
  if (nodesOfPods.some(({ node }) => !node)) {
    return isRefused ? "unschedulable" : verdicts.length > 1 ? "notPacked" : "disagreement";
  }
  const asProved = nodesOfPods.every(({ node, groups }) =>
    groups.some((group) => node?.startsWith(`gke-${nameOf(pair)}-${group.slice(5)}-`)),
  );
  return asProved ? "schedulable" : "disagreement";
}

export function compareWithScheduler(pairs: readonly Pair[]): Promise<Agreement> {
  return withRig({}, async ({ sandbox }) => {
    const { client, kubelets } = await sandbox.kubeconfigCluster("scheduler");
    kubelets.stop();
    const result = { schedulable: 0, unschedulable: 0, notPacked: 0, disagreements: [] as Pair[] };
    for (let start = 0; start < pairs.length; start += BATCH) {
      const batch = pairs.slice(start, start + BATCH);
      const pods = await schedule(client, batch, start);
      for (const pair of batch) {
        const outcome = compare(pair, pods);
        if (outcome === "disagreement") result.disagreements.push(pair);
        else result[outcome]++;
      }
    }
    return result;
  });
}
