// Where the pods landed, and why some did not.
import { COMPONENT_LABEL, COMPONENTS } from "../../cert-manager/components";
import type { V1Node, V1Pod } from "../kube-api/types";
import { podPath } from "./cluster/kubelets";
import { GROUP_ANNOTATION } from "./cluster/nodes";
import type { SimulatedCluster } from "./cluster/simulated-cluster";
import { poll } from "./loopback";
import type { Sandbox } from "./sandbox";

export interface LandedPod {
  readonly namespace: string;
  readonly name: string;
  readonly workload: string;
  readonly status: string;
  readonly node: string;
  readonly pool: string;
}

const isJobPod = ({ metadata }: V1Pod): boolean => metadata?.ownerReferences?.[0]?.kind === "Job";
const componentOf = ({ metadata }: V1Pod): string => metadata?.labels?.[COMPONENT_LABEL] ?? "";

/** cert-manager's come first, with the last pod of its Job, which Helm has deleted by now. */
export async function landedPods({ client, kubelets }: SimulatedCluster): Promise<LandedPod[]> {
  const list = (): Promise<V1Pod[]> => client.list("/api/v1/pods");
  await poll(
    async () =>
      (await list()).every(({ status, metadata }) => status?.phase !== "Pending" && !metadata?.deletionTimestamp),
    10,
  );
  const nodes = await client.list<V1Node>("/api/v1/nodes");
  const lastJob = [...kubelets.started.values()]
    .filter((pod) => isJobPod(pod) && componentOf(pod) === "startupapicheck")
    .slice(-1);
  const pods = new Map([...lastJob, ...(await list())].map<[string, V1Pod]>((pod) => [podPath(pod), pod]));
  const order = (pod: V1Pod): number =>
    (COMPONENTS as readonly string[]).indexOf(componentOf(pod)) + 1 || COMPONENTS.length + 1;
  return [...pods.values()]
    .sort((a, b) => order(a) - order(b))
    .map((pod) => {
      const node = pod.spec?.nodeName ?? "";
      const pool =
        nodes.find(({ metadata }) => metadata?.name === node)?.metadata?.annotations?.[GROUP_ANNOTATION] ?? "";
      return {
        namespace: pod.metadata?.namespace ?? "",
        name: pod.metadata?.name ?? "",
        workload: componentOf(pod),
        status: pod.status?.phase ?? "",
        node,
        pool,
      };
    });
}

/** Helm says only that it timed out. The scheduler knows why. */
export function refusedPods({ clusters }: Sandbox): string[] {
  const pods = clusters.flatMap(({ kubelets }) => [...kubelets.refused.values()]);
  return pods.map(
    ({ metadata, status }) => `The pod ${metadata?.name} stayed Pending: ${status?.conditions?.[0]?.message}`,
  );
}
