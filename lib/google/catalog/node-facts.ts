// The labels and taints that GKE gives nodes, and the toleration that it gives pods, without being asked.
import { isToken } from "../../core/terraform/tokens";
import type { Taint } from "../../kubernetes/props";
import { nodeRequirements } from "../../kubernetes/scheduling/match";
import {
  OS_LABEL,
  type PodScheduling,
  tolerationFor,
  type Workload,
  ZONE_LABEL,
} from "../../kubernetes/scheduling/model";
import { machineOf } from "./machine-types";

const ARCH_LABEL = "kubernetes.io/arch";
export const GKE_POOL_LABEL = "cloud.google.com/gke-nodepool";
/** Selects a pool by its key. GKE's own label holds a generated name, which changes when the pool is replaced. */
export const POOL_LABEL = "cdktf-gke-platform/node-pool";
export const GKE_MAX_PODS = 110;
export const GPU_RESOURCE = "nvidia.com/gpu";
export const ZONE_LABELS = [ZONE_LABEL, "topology.gke.io/zone", "failure-domain.beta.kubernetes.io/zone"];
export const ARM_TAINT: Taint = { key: ARCH_LABEL, value: "arm64", effect: "NoSchedule" };
export const GPU_TAINT: Taint = { key: GPU_RESOURCE, value: "present", effect: "NoSchedule" };
export const GVISOR_TAINT: Taint = { key: "sandbox.gke.io/runtime", value: "gvisor", effect: "NoSchedule" };
export const TAINT_EFFECTS = {
  NoSchedule: "NO_SCHEDULE",
  PreferNoSchedule: "PREFER_NO_SCHEDULE",
  NoExecute: "NO_EXECUTE",
} as const;

/** From GKE's spelling to Kubernetes'. */
export function taintEffectOf(effect: string | undefined): Taint["effect"] | undefined {
  return (Object.keys(TAINT_EFFECTS) as Taint["effect"][]).find((each) => TAINT_EFFECTS[each] === effect);
}

export interface NodeSpec {
  readonly machineType: string;
  readonly region: string;
  readonly spot: boolean | undefined;
  readonly gpuType: string | undefined;
  readonly gvisor?: boolean;
}

/** `false` marks a label that the nodes certainly lack. One that is missing here is unknown. */
export function gkeLabels({
  machineType,
  region,
  spot,
  gpuType,
  gvisor,
}: NodeSpec): Record<string, string | false | undefined> {
  const machine = isToken(machineType) ? undefined : machineOf(machineType);
  return {
    [OS_LABEL]: "linux",
    [ARCH_LABEL]: machine?.arch,
    "node.kubernetes.io/instance-type": machineType,
    "topology.kubernetes.io/region": region,
    "cloud.google.com/machine-family": machine?.family,
    "cloud.google.com/gke-os-distribution": "cos",
    "cloud.google.com/gke-container-runtime": "containerd",
    "cloud.google.com/gke-spot": spot && "true",
    "cloud.google.com/gke-preemptible": false,
    "cloud.google.com/gke-accelerator": gpuType ?? (machine?.arch && !machine.hasGpu ? false : undefined),
    [GVISOR_TAINT.key]: gvisor ? GVISOR_TAINT.value : false,
    "iam.gke.io/gke-metadata-server-enabled": "true",
  };
}

export function hasGpu({ machineType, gpuType }: Pick<NodeSpec, "machineType" | "gpuType">): boolean {
  return gpuType !== undefined || machineOf(machineType).hasGpu;
}

/** GKE taints a GPU pool only if the cluster has a pool without GPUs. */
export function gkeTaints(
  spec: Pick<NodeSpec, "machineType" | "gpuType" | "gvisor">,
  besidePlainPool: boolean,
): Taint[] {
  return [
    ...(machineOf(spec.machineType).arch === "arm64" ? [ARM_TAINT] : []),
    ...(hasGpu(spec) && besidePlainPool ? [GPU_TAINT] : []),
    ...(spec.gvisor ? [GVISOR_TAINT] : []),
  ];
}

/** A pod that selects Arm nodes is given their toleration, and so is one that requests a GPU. */
export function admittedByGke<T extends PodScheduling & Partial<Pick<Workload, "requests">>>(pod: T): T {
  const wantsArm = nodeRequirements(pod).some(
    ({ key, operator, values }) => key === ARCH_LABEL && operator === "In" && values?.includes("arm64") === true,
  );
  const taints = [...(wantsArm ? [ARM_TAINT] : []), ...(pod.requests?.[GPU_RESOURCE] ? [GPU_TAINT] : [])];
  return taints.length > 0 ? { ...pod, tolerations: [...(pod.tolerations ?? []), ...taints.map(tolerationFor)] } : pod;
}
