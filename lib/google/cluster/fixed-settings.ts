// What GKE cannot change on a running cluster. The state stores these names, so they must not change.
import { valueAt } from "../../core/key-paths";
import { notesOf } from "../../core/schema/building-blocks";
import { encodeValues } from "../../core/terraform/text";
import type { ClusterSettings } from "../props";
import type { ClusterScope, ClusterSetting } from "./setting";

/** A setting's value now, and what it was on a cluster from before the setting existed. */
export type FixedSettings = Readonly<Record<string, { readonly value: string; readonly before: string }>>;

function asText(value: unknown): string {
  return value === undefined ? "none" : typeof value === "string" ? value : encodeValues(() => value);
}

/** The cluster's identity and network, and each key that a setting declares as one that stops the plan. */
export function fixedSettingsOf(
  cluster: ClusterScope,
  settings: ClusterSettings,
  all: readonly ClusterSetting[],
): FixedSettings {
  const { name, project, location, network } = cluster;
  const { subnetworkId, podRangeName, serviceRangeName, ranges, vpc } = network;
  const identity = Object.entries({
    name,
    project,
    location,
    "network.existing": vpc ? undefined : `${subnetworkId} (${podRangeName}, ${serviceRangeName ?? "none"})`,
    "network.ranges.pods": ranges?.pods,
    "network.ranges.services": ranges?.services,
    // A subnet can grow in place, but not move.
    "the start of network.ranges.nodes": ranges?.nodes.split("/")[0],
  }).map(([key, value]) => [key, { value: asText(value), before: asText(undefined) }] as const);

  const declared = all
    .flatMap(({ keys }) => Object.entries(keys))
    .filter(([, schema]) => notesOf(schema).change?.effect === "stops at plan")
    .map(([key, schema]) => {
      const value = valueAt(settings, key.split("."));
      return [`cluster.${key}`, { value: asText(value), before: asText(notesOf(schema).defaultValue) }] as const;
    });
  return Object.fromEntries([...identity, ...declared]);
}
