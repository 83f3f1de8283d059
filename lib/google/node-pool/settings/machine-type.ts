import { Fn } from "cdktf";
import { known } from "../../../core/findings/view";
import { defaulted, matching, onChange } from "../../../core/schema/building-blocks";
import { encodeArgument } from "../../../core/terraform/text";
import { isToken } from "../../../core/terraform/tokens";
import { allocatableOf, FIXED_HARDWARE } from "../../catalog/machine-types";
import type { PoolSetting } from "../setting";

const machineType = matching(/^[a-z][a-z0-9]*(-[a-z0-9.]+)+$/, "a machine type such as e2-standard-4");

export const machineTypeSetting: PoolSetting = {
  keys: {
    machineType: onChange(
      "in place",
      defaulted(
        machineType,
        "The Compute Engine machine of each node. GKE taints the nodes of an Arm or a GPU type.",
        "e2-standard-4",
      ),
      "Another architecture, other GPUs or other local SSD take new nodes.",
    ),
  },

  terraform: ({ machineType }) => ({ nodeConfig: { machineType } }),

  nodes: ({ machineType, maxPodsPerNode }) => ({ allocatable: allocatableOf(machineType, known(maxPodsPerNode) ?? 0) }),

  nodeKind({ machineType }) {
    if (!isToken(machineType)) return new RegExp(FIXED_HARDWARE).exec(machineType)?.[0] ?? "";
    return Fn.join("", Fn.regexall(FIXED_HARDWARE, encodeArgument(machineType)));
  },
};
