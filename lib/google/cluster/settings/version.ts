import { matching, onChange, optional } from "../../../core/schema/building-blocks";
import type { ClusterSetting } from "../setting";

const version = matching(/^1\.\d\d(\.\d+(-gke\.\d+)?)?$/, "a version such as 1.34 or 1.34.1-gke.1000");

export const versionSetting: ClusterSetting = {
  keys: {
    version: onChange(
      "in place",
      optional(
        version,
        "The least version of the control plane. The release channel may take it further.",
        "the channel's",
      ),
      "A higher version upgrades the control plane. GKE never goes back to a lower one.",
    ),
  },
  attributes: { min_master_version: "version" },
  terraform: ({ version }) => ({ minMasterVersion: version }),
};
