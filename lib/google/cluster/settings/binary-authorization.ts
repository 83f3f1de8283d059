import * as z from "zod";
import { atSynth, onChange, optional } from "../../../core/schema/building-blocks";
import { type ClusterSetting, LASTS } from "../setting";

export const binaryAuthorizationSetting: ClusterSetting = {
  keys: {
    binaryAuthorization: onChange(
      "in place",
      optional(
        atSynth(z.boolean()),
        "Admits only the images that the project's Binary Authorization policy allows. That policy must allow cert-manager's.",
        "off",
      ),
      LASTS,
    ),
  },

  attributes: { binary_authorization: "binaryAuthorization" },

  terraform({ binaryAuthorization: on }) {
    if (on === undefined) return {};
    return { binaryAuthorization: { evaluationMode: on ? "PROJECT_SINGLETON_POLICY_ENFORCE" : "DISABLED" } };
  },

  lasting: () => ({ binaryAuthorization: { off: false } }),

  needs: ({ binaryAuthorization }, cluster) => (binaryAuthorization ? [cluster.requireApi("binaryauthorization")] : []),
};
