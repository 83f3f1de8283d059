import { finding } from "../../../core/findings/findings";
import { keyOf, onChange, optional } from "../../../core/schema/building-blocks";
import { translate } from "../../../core/terraform/tokens";
import { type ClusterSetting, type LastingKeys, LASTS } from "../setting";

const PROFILES = { balanced: "BALANCED", "optimize-utilization": "OPTIMIZE_UTILIZATION" };

export const autoscalingProfileSetting: ClusterSetting = {
  keys: {
    autoscalingProfile: onChange(
      "in place",
      optional(
        keyOf(PROFILES),
        "`optimize-utilization` packs pods more tightly, and removes spare nodes sooner.",
        "`balanced`",
      ),
      LASTS,
    ),
  },

  attributes: { "cluster_autoscaling.autoscaling_profile": "autoscalingProfile" },

  terraform: ({ autoscalingProfile: profile, mode }) => ({
    clusterAutoscaling:
      profile && mode !== "autopilot" ? { autoscalingProfile: translate(PROFILES, profile) } : undefined,
  }),

  lasting: ({ mode }): LastingKeys => (mode === "autopilot" ? {} : { autoscalingProfile: { off: "balanced" } }),

  *rules({ autoscalingProfile, mode }) {
    if (mode !== "autopilot" || autoscalingProfile !== "balanced") return;
    yield finding("autopilot", ["autoscalingProfile"], "Autopilot always optimizes utilization. Remove the key.");
  },
};
