// The nodes that GKE would start for a pool, or for a pod on Autopilot.
import { digest } from "../../../core/terraform/names";
import { regionOf } from "../../../google/catalog/location";
import { allocatableOf } from "../../../google/catalog/machine-types";
import {
  admittedByGke,
  GKE_MAX_PODS,
  GKE_POOL_LABEL,
  gkeLabels,
  type NodeSpec,
  POOL_LABEL,
  taintEffectOf,
  ZONE_LABELS,
} from "../../../google/catalog/node-facts";
import type { Taint } from "../../../kubernetes/props";
import { nodeRequirements, taintsFit, YES } from "../../../kubernetes/scheduling/match";
import type { PodScheduling } from "../../../kubernetes/scheduling/model";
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
      "nvidia.com/gpu": config.accelerators?.[0]?.acceleratorCount ?? 0,
    },
    maxNodes: autoscaling?.totalMaxNodeCount || (autoscaling?.maxNodeCount ?? 0) * locations.length,
  };
}

function autopilotTemplate(pod: PodScheduling, zones: readonly string[]): NodeTemplate {
  const wanted = nodeRequirements(pod).filter(({ operator }) => operator === "In");
  const labels = Object.fromEntries(wanted.map<[string, string]>(({ key, values }) => [key, values?.[0] ?? ""]));
  const taints = Object.entries(labels)
    .map(([key, value]) => ({ key, value, effect: "NoSchedule" as const }))
    .filter((taint) => taintsFit(pod, [taint]).answer === YES);
  const variants = ZONE_LABELS.some((label) => label in labels) ? undefined : zoneVariants(zones);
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
