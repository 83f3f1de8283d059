import { finding } from "../../../core/findings/findings";
import { defaulted, keyOf, onChange } from "../../../core/schema/building-blocks";
import { translate } from "../../../core/terraform/tokens";
import type { ClusterSetting } from "../setting";

const CHANNELS = { rapid: "RAPID", regular: "REGULAR", stable: "STABLE", extended: "EXTENDED" };

export const releaseChannelSetting: ClusterSetting = {
  keys: {
    releaseChannel: onChange(
      "in place",
      defaulted(keyOf(CHANNELS), "How soon GKE upgrades the cluster to a new version of Kubernetes.", "regular"),
    ),
  },
  attributes: { release_channel: "releaseChannel" },
  terraform: ({ releaseChannel }) => ({ releaseChannel: { channel: translate(CHANNELS, releaseChannel) } }),

  *rules({ releaseChannel, mode }) {
    if (mode !== "autopilot" || releaseChannel !== "extended") return;
    yield finding("autopilot", ["releaseChannel"], "Autopilot has no extended channel. Write `stable`.");
  },
};
