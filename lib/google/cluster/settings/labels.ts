import { onChange, optional } from "../../../core/schema/building-blocks";
import { resourceLabels } from "../../schema";
import type { ClusterSetting } from "../setting";

export const LABELS_RESTART_NODES = "GKE recreates the nodes of each pool, as in an upgrade.";

export const labelsSetting: ClusterSetting = {
  keys: {
    labels: onChange(
      "in place",
      optional(
        resourceLabels,
        "Google Cloud labels of the cluster and all that is built with it. They go over the stack's.",
      ),
      LABELS_RESTART_NODES,
    ),
  },
  attributes: { resource_labels: "labels" },
  terraform: ({ labels }) => ({ resourceLabels: labels }),
};
