import { asFound, onChange } from "../../../core/schema/building-blocks";
import type { PoolSetting } from "../setting";

export const asFoundSetting: PoolSetting = {
  keys: {
    asFound: onChange(
      "new nodes",
      asFound(
        "For a pool that was made elsewhere. It keeps its name until its nodes are replaced, gets no label of ours or of the cluster's, and `overrides` may set what a key that is not written would.",
      ),
    ),
  },

  attributes: {},
};
