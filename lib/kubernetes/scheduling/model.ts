// What the scheduling proof knows of nodes and pods.
import type { Affinity, Taint, Toleration, TopologySpreadConstraint } from "../props";

export const HOSTNAME_LABEL = "kubernetes.io/hostname";
export const OS_LABEL = "kubernetes.io/os";
export const ZONE_LABEL = "topology.kubernetes.io/zone";

/** A label whose value synth cannot see. */
export interface UnknownLabel {
  /** Every node has the label. Otherwise it may be missing. */
  readonly present: boolean;
  /** How the value starts, as far as that is known. */
  readonly prefix?: string;
  /** How many values it has across the group, at most. Default: one for each node. */
  readonly variety?: number;
}

/** The values that a label has across a group's nodes, or nothing if no node has it. */
export type LabelFact = readonly string[] | UnknownLabel | undefined;

/** Nodes that are alike: a node pool, or a declared group of an existing cluster. */
export interface NodeGroup {
  readonly name: string;
  /** Selects this group, and keeps doing so when its nodes are replaced. */
  readonly selector: Readonly<Record<string, string>>;
  readonly label: (key: string) => LabelFact;
  /** The nodes' taints, those that the cloud adds included. */
  readonly taints: readonly Taint[];
  /** Taints that the cloud may add or not. `nodePool` tolerates them, and the proof does not count on them. */
  readonly possibleTaints?: readonly Taint[];
  readonly minNodes: number;
  /** Infinity if unknown. */
  readonly maxNodes: number;
  /** Per node, in cores, bytes and pods. A resource that is missing here is unknown. */
  readonly allocatable: Readonly<Record<string, number | undefined>>;
  /** Why the nodes may differ from all of the above. It completes "The pool ...", and makes every verdict a maybe. */
  readonly unseen?: string;
}

export interface PodScheduling {
  readonly nodeSelector?: Readonly<Record<string, string>>;
  readonly tolerations?: readonly Toleration[];
  readonly affinity?: Affinity;
  readonly topologySpreadConstraints?: readonly TopologySpreadConstraint[];
}

/** Identical pods. */
export interface Workload extends PodScheduling {
  readonly name: string;
  readonly namespace: string;
  readonly labels: Readonly<Record<string, string>>;
  readonly replicas: number;
  /** In cores and bytes. */
  readonly requests: Readonly<Record<string, number>>;
  /** Its pods take a port of the node, so a node holds one. */
  readonly hostNetwork?: boolean;
}

/** For labels that are all known, such as a real node's. */
export function exactLabels(labels: Readonly<Record<string, string>> = {}): Pick<NodeGroup, "label"> {
  return { label: (key): LabelFact => (Object.hasOwn(labels, key) ? [labels[key] as string] : undefined) };
}

export function describeTaint({ key, value, effect }: Taint): string {
  return `${key}${value ? `=${value}` : ""}:${effect}`;
}

export function tolerationFor({ key, value, effect }: Taint): Toleration {
  return value ? { key, operator: "Equal", value, effect } : { key, operator: "Exists", effect };
}

/** Whether the key lies under one of these domains or their subdomains. */
export function isUnder(key: string, ...domains: string[]): boolean {
  const prefix = key.includes("/") ? `.${key.slice(0, key.indexOf("/"))}` : "";
  return domains.some((domain) => prefix.endsWith(`.${domain}`));
}

/** Whether a kubelet or a cloud may set the label unasked. Roles and restrictions are set by people alone. */
export function isSystemLabel(key: string): boolean {
  return (
    isUnder(key, "kubernetes.io", "k8s.io") &&
    !isUnder(key, "node-role.kubernetes.io", "node-restriction.kubernetes.io")
  );
}
