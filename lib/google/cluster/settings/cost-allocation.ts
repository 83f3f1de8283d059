import { flag, onChange, optional } from "../../../core/schema/building-blocks";
import { type ClusterSetting, LASTS } from "../setting";

export const costAllocationSetting: ClusterSetting = {
  keys: {
    costAllocation: onChange(
      "in place",
      optional(flag, "Breaks the cluster's cost down by namespace and label in the billing export.", "off"),
      LASTS,
    ),
  },
  attributes: { cost_management_config: "costAllocation" },
  terraform: ({ costAllocation: enabled }) => ({
    costManagementConfig: enabled === undefined ? undefined : { enabled },
  }),
  lasting: () => ({ costAllocation: { off: false } }),
};
