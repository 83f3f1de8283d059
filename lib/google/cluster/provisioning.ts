// Which pods GKE makes a pool for, when it provisions pools by itself.
import type { NodeSelectorRequirement } from "../../kubernetes/props";
import { NO, nodeRequirements, taintsFit } from "../../kubernetes/scheduling/match";
import {
  HOSTNAME_LABEL,
  isUnder,
  OS_LABEL,
  type PodScheduling,
  type Workload,
} from "../../kubernetes/scheduling/model";
import { GKE_POOL_LABEL, GPU_RESOURCE, POOL_LABEL } from "../catalog/node-facts";

/** How a placement names the pools that GKE makes. */
export const PROVISIONED = "auto-provisioned";

type Demand = PodScheduling & Pick<Workload, "requests" | "replicas">;

const ON_EVERY_NODE = ["ephemeral-storage"];

function canLabel(workload: Demand, { key, operator, values = [] }: NodeSelectorRequirement): boolean {
  if (operator === "NotIn" || operator === "DoesNotExist") return key !== OS_LABEL || !values.includes("linux");
  if (key === OS_LABEL) return operator === "Exists" || values.includes("linux");
  if (key === HOSTNAME_LABEL || key === GKE_POOL_LABEL) return operator === "Exists";
  if (key === POOL_LABEL || isUnder(key, "node-role.kubernetes.io")) return false;
  if (isUnder(key, "cloud.google.com", "gke.io", "kubernetes.io") && !isUnder(key, "node-restriction.kubernetes.io")) {
    return true;
  }
  // GKE puts a label of the pod's choosing on a new pool only together with the same taint.
  return (
    operator === "In" &&
    values.some((value) => taintsFit(workload, [{ key, value, effect: "NoSchedule" }]).answer !== NO)
  );
}

/** `limits` are in cores, bytes, and pieces of each type of GPU. */
export function provisionsFor(workload: Demand, limits: Readonly<Record<string, number>>): boolean {
  const gpus = Math.max(0, ...Object.entries(limits).map(([name, most]) => (name.startsWith("nvidia-") ? most : 0)));
  const available: Partial<Record<string, number>> = { ...limits, [GPU_RESOURCE]: gpus };
  const isWithinLimits = Object.entries(workload.requests).every(
    ([name, amount]) => ON_EVERY_NODE.includes(name) || amount * workload.replicas <= (available[name] ?? 0),
  );
  return isWithinLimits && nodeRequirements(workload).every((each) => canLabel(workload, each));
}
