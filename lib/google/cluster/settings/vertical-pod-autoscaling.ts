import { finding } from "../../../core/findings/findings";
import { flag, onChange, optional } from "../../../core/schema/building-blocks";
import { type ClusterSetting, type LastingKeys, LASTS } from "../setting";

export const verticalPodAutoscalingSetting: ClusterSetting = {
  keys: {
    verticalPodAutoscaling: onChange(
      "in place",
      optional(
        flag,
        "Runs the controller that recommends or sets pods' requests.",
        "off, and always on with Autopilot",
      ),
      LASTS,
    ),
  },

  attributes: { vertical_pod_autoscaling: "verticalPodAutoscaling" },

  terraform: ({ verticalPodAutoscaling: enabled }) => ({
    verticalPodAutoscaling: enabled === undefined ? undefined : { enabled },
  }),

  lasting: ({ mode }): LastingKeys => (mode === "autopilot" ? {} : { verticalPodAutoscaling: { off: false } }),

  *rules({ mode, verticalPodAutoscaling }) {
    if (mode !== "autopilot" || verticalPodAutoscaling !== false) return;
    yield finding(
      "autopilot",
      ["verticalPodAutoscaling"],
      "Autopilot always has vertical pod autoscaling. Remove the key.",
    );
  },
};
