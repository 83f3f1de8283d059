import * as z from "zod";
import { atSynth, defaulted, onChange } from "../../../core/schema/building-blocks";
import { dependOn } from "../../../core/terraform/dependencies";
import type { PoolSetting } from "../setting";

export const imageStreamingSetting: PoolSetting = {
  keys: {
    imageStreaming: onChange(
      "new nodes",
      defaulted(
        atSynth(z.boolean()),
        "Starts containers before their images in Artifact Registry are fully pulled.",
        false,
      ),
    ),
  },

  attributes: { "node_config.gcfs_config": "imageStreaming" },

  terraform: ({ imageStreaming }) => ({ nodeConfig: { gcfsConfig: imageStreaming ? { enabled: true } : undefined } }),

  // The provider would leave it on when its block goes.
  nodeKind: ({ imageStreaming }) => (imageStreaming ? " with image streaming" : ""),

  attach({ imageStreaming }, { cluster }, resource) {
    if (!imageStreaming) return;
    const role = cluster.nodeGrants.grantRole("roles/serviceusage.serviceUsageConsumer");
    dependOn(resource, cluster.requireApi("containerfilesystem"), role);
  },
};
