import { asFound, onChange } from "../../../core/schema/building-blocks";
import type { ClusterSetting } from "../setting";

export const asFoundSetting: ClusterSetting = {
  keys: {
    asFound: onChange(
      "stops at plan",
      asFound(
        "For a cluster that was built elsewhere. It keeps its `default-pool`, and `overrides` may set what a key that is not written would.",
      ),
    ),
  },

  // The provider would take this for an order to delete the pool of that name.
  ignoreChanges: ({ asFound }) => (asFound ? ["remove_default_node_pool"] : []),
};
