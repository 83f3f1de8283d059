import { known } from "../../../core/findings/view";
import { count, defaulted, onChange } from "../../../core/schema/building-blocks";
import { GKE_MAX_PODS } from "../../catalog/node-facts";
import type { PoolSetting } from "../setting";

export const maxPodsSetting: PoolSetting = {
  keys: {
    maxPodsPerNode: onChange(
      "new nodes",
      defaulted(
        count(8, 512),
        "The most pods on one node. It decides how much of the pod range a node takes.",
        GKE_MAX_PODS,
      ),
    ),
  },
  attributes: { max_pods_per_node: "maxPodsPerNode" },
  terraform: ({ maxPodsPerNode }) => ({ maxPodsPerNode }),
  nodes: ({ maxPodsPerNode }) => ({ allocatable: { pods: known(maxPodsPerNode) } }),
};
