import * as z from "zod";
import { count, flag, matching, optional } from "../core/schema";
import { known } from "../core/tokens";
import { taints } from "../kubernetes/scheduling/schema";
import { labels } from "../kubernetes/schema";
import { zone } from "./schema";

/** Selects a pool by its key. GKE's own label holds a generated name, which changes when the pool is replaced. */
export const POOL_LABEL = "cdktf-gke-platform/node-pool";
export const DEFAULT_MAX_PODS = 110;
const MOST_NODES = 65_000;

export const nodePoolOptions = z.strictObject({
  machineType: optional(
    matching(/^[a-z][a-z0-9]*(-[a-z0-9.]+)+$/, "a machine type such as e2-standard-4"),
    "An Arm or GPU type brings GKE's taint with it. Default: e2-standard-4.",
  ),
  minNodes: optional(count(0, MOST_NODES), "In total, not for each zone. Default: 1."),
  maxNodes: optional(count(1, MOST_NODES), "In total, not for each zone. Default: 3, or `minNodes` if that is more."),
  labels: optional(labels, "Labels of every node."),
  taints: optional(taints, "Taints of every node."),
  zones: optional(z.array(zone).min(1), "Where its nodes run. Default: the cluster's zones."),
  spot: optional(flag, "Use Spot VMs. Default: false."),
  diskType: optional(
    z.enum(["pd-balanced", "pd-ssd", "pd-standard", "hyperdisk-balanced"]),
    "Default: pd-balanced, or hyperdisk-balanced where the machine needs it.",
  ),
  diskSizeGb: optional(count(10, 65_536), "Default: 100."),
  maxPodsPerNode: optional(
    count(8, 512),
    `Decides how much of the pod range a node takes. Default: ${DEFAULT_MAX_PODS}.`,
  ),
  maxSurge: optional(count(0, 100), "Nodes added during an upgrade. With 0, one node is down at a time. Default: 1."),
  gpu: optional(
    z.strictObject({
      type: matching(/^[a-z][-a-z0-9]+$/, "a GPU type such as nvidia-l4").describe("Such as nvidia-l4."),
      count: optional(count(1, 16), "For each node. Default: 1."),
    }),
    "GPUs, with GKE's default driver.",
  ),
});
export type NodePoolOptions = Readonly<z.infer<typeof nodePoolOptions>>;

type Defaulted = "machineType" | "minNodes" | "maxNodes" | "maxPodsPerNode" | "maxSurge" | "diskSizeGb" | "spot";
export type NodePoolSettings = NodePoolOptions & Required<Pick<NodePoolOptions, Defaulted>>;

export function withPoolDefaults(options: NodePoolOptions): NodePoolSettings {
  return {
    ...options,
    machineType: options.machineType ?? "e2-standard-4",
    minNodes: options.minNodes ?? 1,
    maxNodes: options.maxNodes ?? Math.max(3, known(options.minNodes) ?? 0),
    maxPodsPerNode: options.maxPodsPerNode ?? DEFAULT_MAX_PODS,
    maxSurge: options.maxSurge ?? 1,
    diskSizeGb: options.diskSizeGb ?? 100,
    spot: options.spot ?? false,
  };
}
