// The nodes that GKE would start for a pool, or for a pod on Autopilot.
import { digest } from "../../core/names";
import { regionOf } from "../../google/location";
import { allocatableOf } from "../../google/machine-types";
import {
  admittedByGke,
  GKE_POOL_LABEL,
  gkeLabels,
  type NodeSpec,
  TAINT_EFFECTS,
  ZONE_LABELS,
} from "../../google/node-facts";
import { DEFAULT_MAX_PODS, POOL_LABEL } from "../../google/node-pool-options";
import type { V1Pod } from "../../kube-api/types";
import { nodeRequirements, taintsFit, YES } from "../../kubernetes/scheduling/match";
import type { PodScheduling } from "../../kubernetes/scheduling/model";
import type { Taint } from "../../kubernetes/scheduling/schema";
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
    accelerators?: { acceleratorType: string; acceleratorCount: string }[];
  };
}

export function specOf({ config, locations }: Pool): NodeSpec {
  const { machineType, spot = false, accelerators } = config;
  return { machineType, spot, region: regionOf(locations[0] ?? ""), gpuType: accelerators?.[0]?.acceleratorType };
}

const zoneVariants = (zones: readonly string[]): Record<string, string>[] =>
  zones.map((zone) => Object.fromEntries(ZONE_LABELS.map((label) => [label, zone])));

export const nodeGroupId = ({ name }: Pool): string =>
  `gke-${name.replace(/-\d{18}[0-9a-f]{8}$/, "")}-${digest(name).slice(0, 4)}`;

export function templateOf(pool: Pool): NodeTemplate {
  const { name, config, locations, autoscaling, maxPodsConstraint } = pool;
  const pods = Number(maxPodsConstraint?.maxPodsPerNode ?? DEFAULT_MAX_PODS);
  const added = Object.entries(gkeLabels(specOf(pool))).filter((entry): entry is [string, string] => Boolean(entry[1]));
  const effectOf = (effect: string): string | undefined =>
    Object.entries(TAINT_EFFECTS).find(([, api]) => api === effect)?.[0];
  return {
    id: nodeGroupId(pool),
    shownAs: config.labels?.[POOL_LABEL] ?? name,
    labels: { ...config.labels, ...Object.fromEntries(added), [GKE_POOL_LABEL]: name },
    variants: zoneVariants(locations),
    taints: (config.taints ?? []).map((taint): Taint => ({
      ...taint,
      effect: effectOf(taint.effect) as Taint["effect"],
    })),
    allocatable: {
      ...allocatableOf(config.machineType, pods),
      pods,
      "nvidia.com/gpu": config.accelerators?.[0]?.acceleratorCount ?? 0,
    },
    maxNodes: autoscaling?.totalMaxNodeCount || (autoscaling?.maxNodeCount ?? 0) * locations.length,
  };
}

function autopilotTemplate(pod: PodScheduling, zones: readonly string[]): NodeTemplate {
  const wanted = nodeRequirements(pod).filter(({ operator }): boolean => operator === "In");
  const labels = Object.fromEntries(wanted.map(({ key, values }): [string, string] => [key, values?.[0] ?? ""]));
  const taints = Object.entries(labels)
    .map(([key, value]): Taint => ({ key, value, effect: "NoSchedule" }))
    .filter((taint): boolean => taintsFit(pod, [taint]).answer === YES);
  const variants = ZONE_LABELS.some((label): boolean => label in labels) ? undefined : zoneVariants(zones);
  return {
    id: `gk3-${digest(JSON.stringify(labels))}`,
    shownAs: "autopilot",
    labels,
    variants,
    taints,
    allocatable: {},
    maxNodes: 100,
  };
}

/** What GKE does for a pod that waits. With `autopilotZones` it makes nodes to fit. */
export async function serveWaitingPod(
  cluster: SimulatedCluster,
  pod: V1Pod,
  autopilotZones?: readonly string[],
): Promise<boolean> {
  const scheduling = pod.spec as PodScheduling;
  const { tolerations = [] } = admittedByGke(scheduling);
  if (tolerations.length > (scheduling.tolerations ?? []).length) {
    await cluster.client.request("PATCH", podPath(pod), { spec: { tolerations } });
    return true;
  }
  if (autopilotZones) await cluster.nodes.set(autopilotTemplate(scheduling, autopilotZones));
  return cluster.nodes.growFor(pod);
}
