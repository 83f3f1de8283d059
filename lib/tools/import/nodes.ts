// The cluster's nodes, in groups.
import { groupBy } from "../../core/group-by";
import { GKE_POOL_LABEL, POOL_LABEL } from "../../google/catalog/node-facts";
import type { DeclaredNodeGroup, Taint } from "../../kubernetes/props";
import type { DeclaredNodes } from "../../kubernetes/scheduling/declared-nodes";
import { OS_LABEL } from "../../kubernetes/scheduling/model";
import type { V1Node } from "../kube-api/types";
import { pruned } from "./draft";
import { asKey, unusedKey } from "./keys";

/** By these, platforms name a node's pool. Ours outlasts a pool's successor, so it comes first. */
const POOL_LABELS = [
  POOL_LABEL,
  GKE_POOL_LABEL,
  "eks.amazonaws.com/nodegroup",
  "karpenter.sh/nodepool",
  "kubernetes.azure.com/agentpool",
];
const OF_A_PLATFORM =
  /^([^/]+\.)?(kubernetes\.io|k8s\.io|gke\.io|cloud\.google\.com|amazonaws\.com|k8s\.aws|azure\.com|karpenter\.sh|openshift\.io)\//;
const CHOSEN_BY_PEOPLE = /^(node-role|node-restriction)\.kubernetes\.io\//;
/** These come and go with a node's health, or its removal. */
const PASSING_TAINT =
  /^node\.(cloudprovider\.)?kubernetes\.io\/(?!os$)|ClusterAutoscaler$|^karpenter\.sh\/disrupt|impending-node-termination$|agent-not-ready$/;

function groupOf({ metadata: { labels = {} } = {}, spec }: V1Node): {
  pool?: string;
  labels: Record<string, string>;
  taints: Taint[];
} {
  const poolLabel = POOL_LABELS.find((key) => key in labels);
  const isTelling = (key: string): boolean =>
    key === poolLabel ||
    CHOSEN_BY_PEOPLE.test(key) ||
    !OF_A_PLATFORM.test(key) ||
    (key === OS_LABEL && labels[key] !== "linux");
  return {
    pool: poolLabel && labels[poolLabel],
    labels: Object.fromEntries(Object.entries(labels).filter(([key]) => isTelling(key))),
    taints: (spec?.taints ?? [])
      .filter(({ key }) => !PASSING_TAINT.test(key))
      .map(({ key, value, effect }) => ({ key, ...(value && { value }), effect }) as Taint),
  };
}

export function nodeGroups(nodes: readonly V1Node[]): DeclaredNodes {
  const groups: Record<string, DeclaredNodeGroup> = {};
  const identity = ({ pool, labels, taints }: ReturnType<typeof groupOf>): string =>
    JSON.stringify([pool ?? labels, taints]);
  for (const same of groupBy(nodes.map(groupOf), identity).values()) {
    const [{ pool, labels: first, taints }] = same as [ReturnType<typeof groupOf>];
    const labels = Object.fromEntries(
      Object.entries(first).filter(([key, value]) => same.every((node) => node.labels[key] === value)),
    );
    const role = Object.keys(labels)
      .find((key) => key.startsWith("node-role."))
      ?.split("/")[1];
    const name = asKey(pool ?? role ?? Object.values(labels)[0] ?? "", "nodes");
    groups[unusedKey(groups, name)] = { count: same.length, ...pruned({ labels, taints }) };
  }
  return groups;
}
