import { optional } from "../../../core/schema/building-blocks";
import { asSet } from "../../../core/terraform/tokens";
import { networkTags } from "../../schema";
import type { PoolSetting } from "../setting";

export const networkTagsSetting: PoolSetting = {
  keys: {
    networkTags: optional(networkTags, "Network tags of every node, which firewall rules and routes select by."),
  },
  attributes: { "node_config.tags": "networkTags" },
  terraform: (pool) => ({ nodeConfig: { tags: pool.networkTags && asSet(pool.networkTags) } }),
};
