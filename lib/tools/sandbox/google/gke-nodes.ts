// The nodes that GKE would start for a pool, or for a pod where GKE provisions them.
import { digest } from "../../../core/terraform/names";
import { regionOf } from "../../../google/catalog/location";
import { allocatableOf } from "../../../google/catalog/machine-types";
import {
  admittedByGke,
  GKE_MAX_PODS,
  GKE_POOL_LABEL,
  gkeLabels,
  GPU_RESOURCE,
  type NodeSpec,
  POOL_LABEL,
  taintEffectOf,
  ZONE_LABELS,
} from "../../../google/catalog/node-facts";
import { PROVISIONED, provisionsFor } from "../../../google/cluster/provisioning";
import { offeredGpus } from "../../../google/node-pool/settings/gpu";
import type { Taint } from "../../../kubernetes/props";
import { nodeRequirements, taintsFit, YES } from "../../../kubernetes/scheduling/match";
import type { PodScheduling } from "../../../kubernetes/scheduling/model";
import { requestsOf } from "../../../kubernetes/scheduling/workload";
import type { V1Pod } from "../../kube-api/types";
import { podPath } from "../cluster/kubelets";
import type { NodeTemplate } from "../cluster/nodes";
import type { SimulatedCluster } from "../cluster/simulated-cluster";
import type { Json } from "./api";

export interface ApiTaint {
  readonly key: string;
  readonly value?: string;
  readonly effect: string;
}

export interface Pool extends Json {
  name: string;
  initialNodeCount?: number;
  locations: string[];
  autoscaling?: { totalMaxNodeCount?: number; maxNodeCount?: number };
  nodeDrainConfig?: { respectPdbDuringNodePoolDeletion?: boolean };
  maxPodsConstraint?: { maxPodsPerNode: string };
  config: Json & {
    machineType: string;
    serviceAccount?: string;
    spot?: boolean;
    labels?: Record<string, string>;
    taints?: ApiTaint[];
    accelerators?: {
      acceleratorType: string;
      acceleratorCount: string;
      gpuPartitionSize?: string;
      gpuSharingConfig?: { maxSharedClientsPerGpu: string };
    }[];
  };
}

export const clusterOf = (pool: string): string => pool.replace(/\/nodePools\/[^/]+$/, "");

export function specOf({ config, locations }: Pool): NodeSpec {
  const { machineType, spot = false, accelerators, sandboxConfig } = config;
  const gpuType = accelerators?.[0]?.acceleratorType;
  return { machineType, spot, region: regionOf(locations[0] ?? ""), gpuType, gvisor: sandboxConfig !== undefined };
}

const BLUE_GREEN_DEFAULTS = {
  nodePoolSoakDuration: "3600s",
  standardRolloutPolicy: { batchNodeCount: 1, batchSoakDuration: "0s" },
};

/** With what GKE adds to a pool, whether it is created or updated. */
export function asGkeKeepsIt(pool: Pool): Pool {
  const { config, upgradeSettings } = pool;
  const { strategy, blueGreenSettings = BLUE_GREEN_DEFAULTS } = (upgradeSettings ?? {}) as Json;
  const model = { "goog-gke-node-pool-provisioning-model": config.spot ? "spot" : "on-demand" };
  return {
    ...pool,
    upgradeSettings: strategy === "BLUE_GREEN" ? { strategy, blueGreenSettings } : upgradeSettings,
    config: { ...config, resourceLabels: { ...model, ...(config.resourceLabels as Json) } },
  };
}

function gpusOf({ config: { accelerators: [gpu] = [] } }: Pool): number {
  if (!gpu) return 0;
  return offeredGpus(
    Number(gpu.acceleratorCount),
    Number(gpu.gpuSharingConfig?.maxSharedClientsPerGpu ?? 1),
    gpu.gpuPartitionSize,
  );
}

const zoneVariants = (zones: readonly string[]): Record<string, string>[] =>
  zones.map((zone) => Object.fromEntries(ZONE_LABELS.map((label) => [label, zone])));

export const nodeGroupId = ({ name }: Pool): string =>
  `gke-${name.replace(/-\d{18}[0-9a-f]{8}$/, "")}-${digest(name).slice(0, 4)}`;

export function templateOf(pool: Pool): NodeTemplate {
  const { name, config, locations, autoscaling, maxPodsConstraint } = pool;
  const pods = Number(maxPodsConstraint?.maxPodsPerNode ?? GKE_MAX_PODS);
  const added = Object.entries(gkeLabels(specOf(pool))).filter((entry): entry is [string, string] => Boolean(entry[1]));
  return {
    id: nodeGroupId(pool),
    shownAs: config.labels?.[POOL_LABEL] ?? name,
    labels: { ...config.labels, ...Object.fromEntries(added), [GKE_POOL_LABEL]: name },
    variants: zoneVariants(locations),
    taints: (config.taints ?? []).map((taint) => ({
      ...taint,
      effect: taintEffectOf(taint.effect) as Taint["effect"],
    })),
    allocatable: {
      ...allocatableOf(config.machineType, pods),
      pods,
      [GPU_RESOURCE]: gpusOf(pool),
    },
    maxNodes: autoscaling?.totalMaxNodeCount || (autoscaling?.maxNodeCount ?? 0) * locations.length,
  };
}

function provisionedTemplate(
  pod: PodScheduling,
  zones: readonly string[],
  shownAs: string,
  gpus: number,
): NodeTemplate {
  const wanted = nodeRequirements(pod).filter(({ operator }) => operator === "In");
  const labels = Object.fromEntries(wanted.map<[string, string]>(({ key, values }) => [key, values?.[0] ?? ""]));
  const taints = Object.entries(labels)
    .map(([key, value]) => ({ key, value, effect: "NoSchedule" as const }))
    .filter((taint) => taintsFit(pod, [taint]).answer === YES);
  const variants = ZONE_LABELS.some((label) => label in labels) ? undefined : zoneVariants(zones);
  return {
    id: `gk3-${digest(JSON.stringify([labels, gpus]))}`,
    shownAs,
    labels,
    variants,
    taints,
    allocatable: { [GPU_RESOURCE]: gpus },
    maxNodes: 100,
  };
}

/** What the autoscaler reads of a cluster. */
export interface Provisioner {
  readonly locations?: readonly string[];
  readonly autopilot?: { readonly enabled?: boolean };
  readonly autoscaling?: {
    readonly enableNodeAutoprovisioning?: boolean;
    readonly resourceLimits?: readonly { readonly resourceType: string; readonly maximum: string }[];
  };
}

/** What GKE does for a pod that waits: it grows a pool, or where it may, it makes nodes to fit. */
export async function serveWaitingPod(
  cluster: SimulatedCluster,
  pod: V1Pod,
  { locations = [], autopilot, autoscaling }: Provisioner,
): Promise<boolean> {
  const scheduling = pod.spec as PodScheduling;
  const requests = requestsOf(pod.spec?.containers[0]?.resources ?? {});
  const { tolerations = [] } = admittedByGke(scheduling);
  if (tolerations.length > (scheduling.tolerations ?? []).length) {
    await cluster.client.request("PATCH", podPath(pod), { spec: { tolerations } });
    return true;
  }
  if (await cluster.nodes.growFor(pod)) return true;
  const limits = (autoscaling?.resourceLimits ?? []).map(
    ({ resourceType, maximum }) => [resourceType, Number(maximum) * (resourceType === "memory" ? 2 ** 30 : 1)] as const,
  );
  const mayProvision =
    autoscaling?.enableNodeAutoprovisioning &&
    provisionsFor({ ...scheduling, requests, replicas: 1 }, Object.fromEntries(limits));
  if (!autopilot?.enabled && !mayProvision) return false;
  const shownAs = autopilot?.enabled ? "autopilot" : PROVISIONED;
  await cluster.nodes.set(provisionedTemplate(scheduling, locations, shownAs, requests[GPU_RESOURCE] ?? 0));
  return cluster.nodes.growFor(pod);
}
