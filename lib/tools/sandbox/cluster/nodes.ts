// Node objects with no machine behind them, and the autoscaler that adds one when a pod waits.
import { mapValues } from "../../../core/terraform/tokens";
import type { Taint } from "../../../kubernetes/props";
import { parseQuantity, type Quantity } from "../../../kubernetes/quantity";
import { labelsFit, NO, taintsFit } from "../../../kubernetes/scheduling/match";
import { exactLabels, HOSTNAME_LABEL, OS_LABEL, type PodScheduling } from "../../../kubernetes/scheduling/model";
import type { KubeClient } from "../../kube-api/client";
import type { V1Node, V1Pod } from "../../kube-api/types";
import { poll } from "../loopback";
import { podPath } from "./kubelets";

/** On each simulated node: the name that the config has for its group. */
export const GROUP_ANNOTATION = "cdktf-gke-platform/node-group";
/** For what the config does not say. */
const AMPLE = { cpu: 64, memory: "256Gi", "ephemeral-storage": "100Gi", pods: 110 };

/** GKE waits an hour for disruption budgets, and then deletes the pods. */
const EVICTION_SECONDS = 20;

export interface NodeTemplate {
  /** Unique in the cluster. */
  readonly id: string;
  readonly shownAs: string;
  readonly labels: Readonly<Record<string, string>>;
  /** Nodes take these in turn, such as one set for each zone. */
  readonly variants?: readonly Readonly<Record<string, string>>[];
  readonly taints: readonly Taint[];
  readonly allocatable: Readonly<Record<string, Quantity>>;
  readonly maxNodes: number;
}

export function nodeObject(template: NodeTemplate, index: number): V1Node {
  const { id, shownAs, variants = [], taints } = template;
  const name = `${id}-${index}`;
  const labels = {
    [OS_LABEL]: "linux",
    ...template.labels,
    ...variants[index % variants.length],
    [HOSTNAME_LABEL]: name,
  };
  const allocatable = mapValues({ ...AMPLE, ...template.allocatable }, String);
  return {
    metadata: { name, labels, annotations: { [GROUP_ANNOTATION]: shownAs } },
    spec: { taints: [...taints] },
    status: { allocatable, capacity: allocatable, conditions: [{ type: "Ready", status: "True" }] },
  };
}

function couldRun(pod: V1Pod, node: V1Node): boolean {
  const scheduling = pod.spec as PodScheduling;
  const requests = (pod.spec?.containers ?? []).flatMap(({ resources }) => Object.entries(resources?.requests ?? {}));
  return (
    labelsFit(scheduling, exactLabels(node.metadata?.labels)).answer !== NO &&
    taintsFit(scheduling, node.spec?.taints as Taint[]).answer !== NO &&
    requests.every(
      ([name, amount]) => (parseQuantity(amount) ?? 0) <= (parseQuantity(node.status?.allocatable?.[name]) ?? 0),
    )
  );
}

export class Nodes {
  private readonly groups = new Map<string, { template: NodeTemplate; size: number }>();

  constructor(private readonly client: KubeClient) {}

  get groupIds(): string[] {
    return [...this.groups.keys()];
  }

  /** Makes the group's nodes match the template. Pods on nodes that go are evicted. */
  async set(template: NodeTemplate, size: number = this.groups.get(template.id)?.size ?? 0): Promise<void> {
    const before = this.groups.get(template.id);
    this.groups.set(template.id, { template, size });
    const changed = JSON.stringify(before?.template) !== JSON.stringify(template);
    for (let index = 0; index < Math.max(size, before?.size ?? 0); index++) {
      const node = nodeObject(template, index);
      const path = `/api/v1/nodes/${node.metadata?.name}`;
      if (index >= size) await this.drain(node.metadata?.name as string);
      else if (index >= (before?.size ?? 0)) await this.client.request("POST", "/api/v1/nodes", node);
      else if (changed) for (const part of ["", "/status"]) await this.client.request("PUT", path + part, node);
    }
  }

  /** With `evict`, the pods leave as their disruption budgets allow. Otherwise they go with their nodes. */
  async remove(id: string, evict: boolean = false): Promise<void> {
    const group = this.groups.get(id);
    if (!group) return;
    group.template = { ...group.template, maxNodes: 0 };
    if (evict) await this.evict(Array.from({ length: group.size }, (_, index) => `${id}-${index}`));
    await this.set(group.template, 0);
    this.groups.delete(id);
  }

  /** Adds one node that the pod could run on, if a group may still grow. The scheduler has the last word. */
  async growFor(pod: V1Pod): Promise<boolean> {
    const open = [...this.groups.values()].filter(({ template, size }) => size < template.maxNodes);
    const fits = ({ template, size }: (typeof open)[number]): boolean =>
      (template.variants ?? [{}]).some((_, ahead) => couldRun(pod, nodeObject(template, size + ahead)));
    const group = open.sort((a, b) => a.size - b.size).find(fits);
    if (group) await this.set(group.template, group.size + 1);
    return group !== undefined;
  }

  private podsOn(node: string): Promise<V1Pod[]> {
    return this.client.list("/api/v1/pods", { fieldSelector: `spec.nodeName=${node}` });
  }

  private async evict(nodes: readonly string[]): Promise<void> {
    for (const node of nodes) {
      await this.client.request("PATCH", `/api/v1/nodes/${node}`, { spec: { unschedulable: true } });
    }
    await poll(async () => {
      const pods = (await Promise.all(nodes.map((node) => this.podsOn(node)))).flat();
      for (const pod of pods) {
        const eviction = { apiVersion: "policy/v1", kind: "Eviction", metadata: { name: pod.metadata?.name } };
        // A budget refuses with 429, and the next round asks again.
        await this.client.request("POST", `${podPath(pod)}/eviction`, eviction).catch(() => undefined);
      }
      return pods.length === 0;
    }, EVICTION_SECONDS);
  }

  private async drain(name: string): Promise<void> {
    await this.client.request("DELETE", `/api/v1/nodes/${name}`);
    for (const pod of await this.podsOn(name)) {
      await this.client.request("DELETE", `${podPath(pod)}?gracePeriodSeconds=0`).catch(() => undefined);
    }
  }
}
