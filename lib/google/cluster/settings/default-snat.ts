import * as z from "zod";
import { finding } from "../../../core/findings/findings";
import { atSynth, onChange, optional } from "../../../core/schema/building-blocks";
import { isPublic } from "../../network/cidr";
import { type ClusterScope, type ClusterSetting, type LastingKeys, LASTS } from "../setting";

/** GKE refuses a private cluster that uses public addresses as its own, unless default SNAT is off. */
const publicRangeOf = ({ network }: ClusterScope): string | undefined =>
  Object.values<string>({ ...network.knownRanges }).find(isPublic);

export const defaultSnatSetting: ClusterSetting = {
  keys: {
    defaultSnat: onChange(
      "in place",
      optional(
        atSynth(z.boolean()),
        "Whether pods reach public addresses from their node's address. It must be off where an existing subnet has a public range.",
        "on, unless a range under `network.ranges` is public",
      ),
      LASTS,
    ),
  },

  attributes: { default_snat_status: "defaultSnat" },

  terraform({ defaultSnat }, cluster) {
    const isOn = defaultSnat ?? (publicRangeOf(cluster) ? false : undefined);
    return { defaultSnatStatus: isOn === undefined ? undefined : { disabled: !isOn } };
  },

  lasting: (_, cluster): LastingKeys => (publicRangeOf(cluster) ? {} : { defaultSnat: { off: true } }),

  *rules({ defaultSnat }, cluster) {
    const range = publicRangeOf(cluster);
    if (defaultSnat !== true || !range) return;
    yield finding(
      "gke-refuses",
      ["defaultSnat"],
      `${range} is a public range, which GKE takes only with default SNAT off. Remove the key.`,
    );
  },
};
