import { finding } from "../../../core/findings/findings";
import { UNKNOWN } from "../../../core/findings/view";
import { matching, onChange, optional } from "../../../core/schema/building-blocks";
import type { ClusterSetting } from "../setting";

const version = matching(/^1\.\d\d(\.\d+(-gke\.\d+)?)?$/, "a version such as 1.34 or 1.34.1-gke.1000");

/** The oldest minors that the channels may still offer. */
const OLDEST = { extended: 31, other: 33 };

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

  // A running cluster is past such a version already, so this cannot be an error.
  *rules({ version, releaseChannel }) {
    const oldest = OLDEST[releaseChannel === "extended" || releaseChannel === UNKNOWN ? "extended" : "other"];
    if (version === UNKNOWN || !version || Number(version.split(".")[1]) >= oldest) return;
    const message = `GKE has retired ${version}, and creates no cluster with it. Remove \`version\`, or write a current one.`;
    yield finding("catalog-doubtful", ["version"], message);
  },
};
