// Gives the same pools and pods to the scheduling proof and to the real kube-scheduler.
import { mapValues } from "../lib/core/tokens";
import { admittedByGke, gkeTaints, hasGpu, TAINT_EFFECTS } from "../lib/google/node-facts";
import { nodeGroupOf } from "../lib/google/node-pool-group";
import { type NodePoolSettings, POOL_LABEL, withPoolDefaults } from "../lib/google/node-pool-options";
import type { KubeClient } from "../lib/kube-api/client";
import type { V1Node, V1Pod } from "../lib/kube-api/types";
import { prove } from "../lib/kubernetes/scheduling/proof";
import { isUnschedulable } from "../lib/sandbox/cluster/kubelets";
import { nodeObject } from "../lib/sandbox/cluster/nodes";
import { templateOf } from "../lib/sandbox/google/gke-nodes";
import { poll } from "../lib/sandbox/loopback";
import { withRig } from "./rig";
import { generatePairs, type Pair, REGION } from "./scheduling-pairs";

const BATCH = 50;
const PODS = "/api/v1/namespaces/default/pods";

export interface Agreement {
  readonly schedulable: number;
  readonly unschedulable: number;
  readonly disagreements: readonly object[];
}

const settingsOf = ({ pools }: Pair): NodePoolSettings[] => pools.map(withPoolDefaults);
const hasPlainPool = (pair: Pair): boolean =>
  settingsOf(pair).some(({ machineType }) => !hasGpu({ machineType, gpuType: undefined }));

function nodesOf(pair: Pair): V1Node[] {
  const { name } = pair.workload;
  return settingsOf(pair).flatMap(
    ({ machineType, spot, zones = [], labels, taints = [], maxNodes, maxPodsPerNode }, index): V1Node[] => {
      const all = [
        ...taints,
        ...gkeTaints({ machineType, region: REGION, spot: false, gpuType: undefined }, hasPlainPool(pair)),
      ];
      const template = templateOf({
        name: `${name}-${index}`,
        locations: zones,
        maxPodsConstraint: { maxPodsPerNode: String(maxPodsPerNode) },
        config: {
          machineType,
          spot: spot === true,
          labels: { ...labels, [POOL_LABEL]: `pool-${index}`, [name]: "" },
          taints: all.map((taint) => ({ ...taint, effect: TAINT_EFFECTS[taint.effect] })),
        },
      });
      return Array.from({ length: maxNodes }, (_, node): V1Node => nodeObject(template, node));
    },
  );
}

function podsOf({ workload }: Pair): object[] {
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
  const fence = { topologyKey: name, maxSkew: 1, whenUnsatisfiable: "DoNotSchedule" };
  const containers = [{ name: "pod", image: "none", resources: { requests: mapValues(requests, String) } }];
  const spec = {
    containers,
    nodeSelector,
    tolerations,
    affinity,
    topologySpreadConstraints: [...topologySpreadConstraints, fence],
  };
  return Array.from({ length: replicas }, (_, index) => ({ metadata: { name: `${name}-${index}`, labels }, spec }));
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
  await createAll(PODS, pairs.flatMap(podsOf));
  const pods = await settled((pod) => pod.spec?.nodeName ?? isUnschedulable(pod));
  for (const path of [PODS, "/api/v1/nodes"]) await client.request("DELETE", `${path}?gracePeriodSeconds=0`);
  return pods;
}

export function compareWithScheduler(count: number, seed: number): Promise<Agreement> {
  return withRig({}, async ({ sandbox }): Promise<Agreement> => {
    const { client, kubelets } = await sandbox.kubeconfigCluster("scheduler");
    kubelets.stop();
    const result = { schedulable: 0, unschedulable: 0, disagreements: [] as object[] };
    const pairs = generatePairs(count, seed);
    for (let start = 0; start < count; start += BATCH) {
      const batch = pairs.slice(start, start + BATCH);
      const pods = await schedule(client, batch, start);
      for (const pair of batch) {
        const { name } = pair.workload;
        const groups = settingsOf(pair).map((pool, index) =>
          nodeGroupOf(`pool-${index}`, pool, REGION, hasPlainPool(pair)),
        );
        const [verdict] = prove([admittedByGke(pair.workload)], groups);
        const bound = pods.filter(({ metadata }) => metadata?.labels?.app === name).map(({ spec }) => spec?.nodeName);
        const scheduled = bound.every(Boolean);
        const asProved = bound.every((node) =>
          verdict?.groups.some((group) => node?.startsWith(`gke-${name}-${group.slice(5)}-`)),
        );
        result[scheduled ? "schedulable" : "unschedulable"]++;
        if (verdict?.doubt ?? (scheduled ? !asProved : !verdict?.refusal)) {
          result.disagreements.push({ ...pair, bound, refusal: verdict?.refusal });
        }
      }
    }
    return result;
  });
}
