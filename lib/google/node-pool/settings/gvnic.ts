import * as z from "zod";
import { atSynth, defaulted, onChange } from "../../../core/schema/building-blocks";
import type { PoolSetting } from "../setting";

export const gvnicSetting: PoolSetting = {
  keys: {
    gvnic: onChange(
      "new nodes",
      defaulted(
        atSynth(z.boolean()),
        "Uses Google's faster virtual network card, which newer machines always have.",
        false,
      ),
    ),
  },

  attributes: { "node_config.gvnic": "gvnic" },

  terraform: ({ gvnic }) => ({ nodeConfig: { gvnic: gvnic ? { enabled: true } : undefined } }),

  // Turned off in place, GKE keeps an empty block, which every later plan would try to remove.
  nodeKind: ({ gvnic }) => (gvnic ? " with gVNIC" : ""),
};
