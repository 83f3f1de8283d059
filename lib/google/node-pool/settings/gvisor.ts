import * as z from "zod";
import { finding } from "../../../core/findings/findings";
import { UNKNOWN } from "../../../core/findings/view";
import { atSynth, defaulted, onChange } from "../../../core/schema/building-blocks";
import { isSharedCore } from "../../catalog/machine-types";
import type { PoolSetting } from "../setting";

export const gvisorSetting: PoolSetting = {
  keys: {
    gvisor: onChange(
      "new nodes",
      defaulted(
        atSynth(z.boolean()),
        "Runs pods with `runtimeClassName: gvisor` in GKE Sandbox. GKE taints the nodes.",
        false,
      ),
    ),
  },

  attributes: { "node_config.sandbox_config": "gvisor" },

  overlay: ({ gvisor }) => (gvisor ? { node_config: { sandbox_config: { type: "GVISOR" } } } : {}),

  *rules({ gvisor, machineType }) {
    if (!gvisor || machineType === UNKNOWN || !isSharedCore(machineType)) return;
    yield finding(
      "machine-mismatch",
      ["gvisor"],
      `GKE Sandbox does not run on ${machineType}. Write e2-standard-2 or larger.`,
    );
  },
};
