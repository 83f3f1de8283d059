// What a user has changed on a pool's resource directly: with `overrides`, its setters or `addOverride`.
import type { ContainerNodePool, ContainerNodePoolNodeConfig } from "@cdktf/provider-google/lib/container-node-pool";
import { listOf } from "../../core/findings/wording";
import { isRecord } from "../../core/terraform/tokens";
import type { Taint } from "../../kubernetes/props";
import { taintEffectOf } from "../catalog/node-facts";

/** The attributes that decide which pods the nodes take, apart from the taints. */
const OF_NODES = /^(labels|machine_type|spot|preemptible|guest_accelerator|sandbox_config|image_type|dynamic)$/;
const OF_POOL = /^(autoscaling|node_count|node_locations|max_pods_per_node|dynamic)$/;

export interface DirectChanges {
  /** All of the pool's own taints, if they are no longer those of its options. */
  readonly taints?: readonly Taint[];
  /** Why the proof cannot trust what it knows of the pool. */
  readonly unseen?: string;
}

function taintsIn(blocks: unknown): Taint[] | undefined {
  const taints = [blocks].flat().map((block) => {
    const { key, value, effect } = (isRecord(block) ? block : {}) as Partial<Record<keyof Taint, string>>;
    return { key, value, effect: taintEffectOf(effect) };
  });
  return taints.every(({ key, effect }) => key && effect) ? (taints as Taint[]) : undefined;
}

/** `given` is the `nodeConfig` that the resource was made with, and `overridden` has the paths under `overrides`. */
export function directChanges(
  resource: ContainerNodePool,
  given: ContainerNodePoolNodeConfig,
  overridden: readonly string[],
): DirectChanges {
  const { rawOverrides } = resource as unknown as { rawOverrides: { node_config?: Record<string, unknown> } };
  const { nodeConfig } = resource;
  const overrides = rawOverrides.node_config ?? {};
  const ofNodes = overridden.flatMap((path) => /^node_config\.(\w+)/.exec(path)?.[1] ?? []);
  const isSet = nodeConfig.taint.internalValue !== given.taint || ofNodes.includes("taint");
  const changed = [
    ...[
      ...Object.keys(rawOverrides),
      ...overridden.filter((path) => path !== "autoscaling.location_policy").map((path) => path.split(".")[0] ?? ""),
    ].filter((name) => OF_POOL.test(name)),
    ...[...Object.keys(overrides), ...ofNodes].filter((name) => OF_NODES.test(name)),
    ...(nodeConfig.labelsInput === given.labels ? [] : ["labels"]),
    ...(nodeConfig.machineTypeInput === given.machineType ? [] : ["machine_type"]),
    ...(nodeConfig.spotInput === given.spot ? [] : ["spot"]),
  ];
  let taints: Taint[] | undefined;
  if (isSet || "taint" in overrides) {
    // An override of a list may add to it or replace it, so only the output tells.
    type Output = { resource?: Record<string, Record<string, { node_config?: { taint?: unknown } }>> };
    const block = (resource.toTerraform() as Output).resource?.[resource.terraformResourceType]?.[
      resource.friendlyUniqueId
    ];
    taints = taintsIn(block?.node_config?.taint ?? []);
    if (!taints) changed.push("taint");
  }
  return {
    taints,
    unseen:
      changed.length > 0 ? `has ${listOf(changed)} changed on its resource, where synth cannot follow` : undefined,
  };
}
