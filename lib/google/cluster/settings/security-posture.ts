import { keyOf, onChange, optional } from "../../../core/schema/building-blocks";
import { translate } from "../../../core/terraform/tokens";
import { type ClusterSetting, LASTS } from "../setting";

/** Google has withdrawn the enterprise mode, and vulnerability scanning. */
const MODES = { basic: "BASIC", disabled: "DISABLED" };

export const securityPostureSetting: ClusterSetting = {
  keys: {
    securityPosture: onChange(
      "in place",
      optional(
        keyOf(MODES),
        "Whether GKE audits the workloads' settings for its security dashboard.",
        "GKE's own choice, `basic`",
      ),
      LASTS,
    ),
  },

  attributes: { "security_posture_config.mode": "securityPosture" },

  terraform: ({ securityPosture }) => ({
    securityPostureConfig: securityPosture && { mode: translate(MODES, securityPosture) },
  }),

  lasting: () => ({ securityPosture: { off: "basic" } }),

  needs: ({ securityPosture = "disabled" }, cluster) =>
    securityPosture === "disabled" ? [] : [cluster.requireApi("containersecurity")],
};
