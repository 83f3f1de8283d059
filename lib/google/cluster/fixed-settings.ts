// What GKE cannot change on a running cluster. The state stores these names, so they must not change.
import { valueAt } from "../../core/key-paths";
import { notesOf } from "../../core/schema/building-blocks";
import { encodeValues } from "../../core/terraform/text";
import type { ClusterSettings } from "../props";
import type { ClusterScope, ClusterSetting } from "./setting";

/** A setting's value now, and what it was on a cluster from before the setting existed. */
export type FixedSettings = Readonly<Record<string, { readonly value: string; readonly before: string }>>;

function asText(value: unknown): string {
  return typeof value === "string" ? value : (value ?? undefined) === undefined ? "none" : encodeValues(() => value);
}

/** The cluster's identity and network, and each key that a setting declares as one that stops the plan. */
export function fixedSettingsOf(
  cluster: ClusterScope,
  settings: ClusterSettings,
  all: readonly ClusterSetting[],
): FixedSettings {
  const { name, project, location, network } = cluster;
  const { subnetworkId, podRangeName = "none", serviceRangeName = "none", knownRanges: ranges, vpc } = network;
  const { node_config: nodes, initial_node_count: count } = settings.overrides ?? {};
  const identity = Object.entries({
    name,
    project,
    location,
    "network.existing": vpc ? undefined : `${subnetworkId} (${podRangeName}, ${serviceRangeName})`,
    "network.ranges.pods": ranges.pods,
    "network.ranges.services": ranges.services,
    "network.ranges.controlPlane": ranges.controlPlane,
    // A subnet can grow in place, but not move.
    "the start of network.ranges.nodes": ranges.nodes?.split("/")[0],
    // Terraform is told to ignore these two, so it would not notice.
    "cluster.overrides.node_config": nodes,
    "cluster.overrides.initial_node_count": count,
  }).map(([key, value]) => [key, { value: asText(value), before: asText(undefined) }] as const);

  const declared = all
    .flatMap(({ keys }) => Object.entries(keys))
    .filter(([key, schema]) => key !== "name" && notesOf(schema).change?.effect === "stops at plan")
    .map(([key, schema]) => {
      const { defaultValue } = notesOf(schema);
      const value = valueAt(settings, key.split(".")) ?? defaultValue;
      return [`cluster.${key}`, { value: asText(value), before: asText(defaultValue) }] as const;
    });
  return Object.fromEntries([...identity, ...declared]);
}
