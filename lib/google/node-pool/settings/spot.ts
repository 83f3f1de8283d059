import { defaulted, flag, onChange } from "../../../core/schema/building-blocks";
import type { PoolSetting } from "../setting";

export const spotSetting: PoolSetting = {
  keys: {
    spot: onChange(
      "new nodes",
      defaulted(flag, "Uses Spot VMs, which cost less and which Google may take back at any time.", false),
    ),
  },

  attributes: { "node_config.spot": "spot" },

  // Spot capacity comes and goes by zone, so an even spread would hold the pool back.
  terraform: ({ spot }) => ({
    nodeConfig: { spot },
    autoscaling: { locationPolicy: spot === true ? "ANY" : "BALANCED" },
  }),
};
