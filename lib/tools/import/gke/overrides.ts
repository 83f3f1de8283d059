// The overrides that turn the resource that we would write into the one that runs.
import { isDeepStrictEqual } from "node:util";
import { valueAt } from "../../../core/key-paths";
import { isRecord } from "../../../core/terraform/tokens";
import { attributesIn, type ResourceType } from "../../../google/overrides/attributes";
import { type Fields, pruned } from "../draft";

/** Each thing in these stands by itself. Any other block is written whole or not at all. */
const HOLDERS =
  /^(addons_config|cluster_autoscaling|ip_allocation_policy|monitoring_config|network_config|node_config(\.kubelet_config)?)$/;
/** GKE gives these lists in any order, so no text would plan empty. Left out, they stay as they are. */
const LEFT_TO_GKE = /^(logging_config|monitoring_config\.enable_components)$/;

export interface Comparison {
  readonly type: ResourceType;
  /** The paths that are not compared. */
  readonly skipped: RegExp;
}

/** Without what the provider takes for not set, and with lists in one order. */
function essence(value: unknown): unknown {
  if (Array.isArray(value)) {
    return value.length > 0 ? value.map((each) => JSON.stringify(essence(each))).sort() : undefined;
  }
  if (isRecord(value)) {
    return pruned(
      Object.fromEntries(
        Object.keys(value)
          .sort()
          .map((key) => [key, essence(value[key])]),
      ),
    );
  }
  return value || undefined;
}

const isSame = (a: unknown, b: unknown): boolean => isDeepStrictEqual(essence(a), essence(b));

/** With each required attribute, also where the API leaves it out for being false or zero. */
function whole(comparison: Comparison, path: string, live: unknown): unknown {
  if (Array.isArray(live)) return live.map((each) => whole(comparison, path, each));
  const entries = attributesIn(comparison.type, path).flatMap(({ name, path, type, required }) => {
    const value = valueAt(live, [name]);
    // To the provider, a block that is there differs from none even if all in it is off.
    const isUnset = type === "block" ? value === undefined : essence(value) === undefined && value !== false;
    if (comparison.skipped.test(path) || (isUnset && !required)) return [];
    const empty = { bool: false, number: 0, string: "", list: [], map: {}, block: {}, blocks: [] }[type];
    return [[name, type.startsWith("block") ? whole(comparison, path, value ?? empty) : (value ?? empty)] as const];
  });
  return Object.fromEntries(entries);
}

/** `usual` is what GKE gives where nothing is said. */
export function overridesFor(
  comparison: Comparison,
  ours: unknown,
  live: unknown,
  usual: unknown,
  block: string = "",
): Fields | undefined {
  const entries = attributesIn(comparison.type, block).map(({ name, path, type, computed }): [string, unknown] => {
    const [mine, real, normal] = [ours, live, usual].map((each) => valueAt(each, [name]));
    // In a pool, such a block would be sent as a change, and GKE would make its nodes anew.
    const isOnlyThere =
      type === "block" &&
      comparison.type === "google_container_node_pool" &&
      real !== undefined &&
      normal === undefined;
    const isOnlyGkes = computed && comparison.type === "google_container_cluster";
    if (
      comparison.skipped.test(path) ||
      (mine === undefined
        ? isOnlyGkes || (computed && real === undefined) || (isSame(real, normal) && !isOnlyThere)
        : isSame(mine, real) && (real !== undefined || type !== "block"))
    ) {
      return [name, undefined];
    }
    if (LEFT_TO_GKE.test(path)) return [name, null];
    if (type === "block" && real && (mine !== undefined || HOLDERS.test(path))) {
      const isEmptied = mine !== undefined && essence(real) === undefined && path === "maintenance_policy";
      return [name, isEmptied ? null : overridesFor(comparison, mine, real, normal, path)];
    }
    if (real === undefined || (type !== "bool" && type !== "block" && essence(real) === undefined)) {
      return [name, type === "bool" ? false : mine === undefined ? undefined : null];
    }
    return [name, type.startsWith("block") ? whole(comparison, path, real) : real];
  });
  return pruned(Object.fromEntries(entries));
}
