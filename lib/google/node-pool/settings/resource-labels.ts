import { onChange, optional } from "../../../core/schema/building-blocks";
import { mergeLabels, resourceLabels } from "../../schema";
import type { PoolSetting } from "../setting";

export const resourceLabelsSetting: PoolSetting = {
  keys: {
    resourceLabels: onChange(
      "in place",
      optional(resourceLabels, "Google Cloud labels of its machines, such as for billing. They go over the cluster's."),
      "GKE recreates the nodes, as in an upgrade.",
    ),
  },
  attributes: { "node_config.resource_labels": "resourceLabels" },
  terraform: (pool, { cluster }) => ({
    nodeConfig: {
      resourceLabels: mergeLabels(pool.asFound ? undefined : cluster.settings.labels, pool.resourceLabels),
    },
  }),
};
