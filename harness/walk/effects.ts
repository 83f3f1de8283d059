// Holds a plan to what each setting declares that a change to it does.
import { isDeepStrictEqual } from "node:util";
import { valueAt } from "../../lib/core/key-paths";
import { notesOf } from "../../lib/core/schema/building-blocks";
import { mapValues } from "../../lib/core/terraform/tokens";
import { nodePoolOptions, withPoolDefaults } from "../../lib/google/node-pool/schema";
import { poolHasGpu } from "../../lib/google/node-pool/settings/gpu";
import type { NodePoolOptions, NodePoolSettings } from "../../lib/google/props";
import type { Change } from "../../lib/tools/sandbox/terraform/plan";
import type { Config } from "./configs";

const POOL_KEYS = Object.entries(nodePoolOptions.shape).map(([key, schema]) => ({ key, ...notesOf(schema).change }));

const poolsOf = (config: Config): Record<string, NodePoolSettings> =>
  mapValues((config.nodePools ?? {}) as Record<string, NodePoolOptions>, withPoolDefaults);

const hasCloudDns = (config: Config): boolean => valueAt(config, ["cluster", "dns", "provider"]) === "cloud-dns";

/** The pools that get new nodes with no setting to account for it, or that keep theirs against a setting's word. */
export function undeclaredEffects(before: Config, after: Config, changes: readonly Change[]): string[] {
  const [old, now] = [poolsOf(before), poolsOf(after)];
  return Object.entries(now).flatMap(([name, pool]) => {
    const was = old[name];
    if (!was) return [];
    const edited = POOL_KEYS.filter(({ key }) => !isDeepStrictEqual(valueAt(was, [key]), valueAt(pool, [key])));
    const ofPool = new RegExp(`^google_container_node_pool\\.cluster_pool-${name}_`);
    const isReplaced = changes.some(({ action, address }) => action === "replace" && ofPool.test(address));
    const must = edited.some(({ effect }) => effect === "new nodes") || hasCloudDns(before) !== hasCloudDns(after);
    // A note on a key names its exceptions, and a GPU pool also follows the other pools.
    const may = must || edited.some(({ detail }) => detail) || poolHasGpu(pool);
    if (isReplaced ? may : !must) return [];
    return `the pool ${name} ${isReplaced ? "gets new" : "keeps its"} nodes, against what is declared for ${edited.map(({ key }) => key).join(", ")}`;
  });
}
