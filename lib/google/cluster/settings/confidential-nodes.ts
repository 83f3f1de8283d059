import * as z from "zod";
import { atSynth, defaulted, onChange } from "../../../core/schema/building-blocks";
import { CONFIDENTIAL_MACHINE } from "../../catalog/machine-types";
import type { ClusterSetting } from "../setting";

export const confidentialNodesSetting: ClusterSetting = {
  keys: {
    confidentialNodes: onChange(
      "stops at plan",
      defaulted(
        atSynth(z.boolean()),
        "Encrypts the memory of every node. Each pool then needs a machine type that can, such as n2d-standard-4.",
        false,
      ),
    ),
  },

  attributes: { "confidential_nodes.enabled": "confidentialNodes" },

  terraform({ confidentialNodes, mode }) {
    if (!confidentialNodes) return {};
    // GKE would give its first pool a machine that it then refuses.
    const nodeConfig = mode === "autopilot" ? undefined : { machineType: CONFIDENTIAL_MACHINE };
    return { confidentialNodes: { enabled: true }, nodeConfig };
  },
};
