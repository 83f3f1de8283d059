import { Fn } from "cdktf";
import { finding } from "../../../core/findings/findings";
import { known, UNKNOWN } from "../../../core/findings/view";
import { listOf } from "../../../core/findings/wording";
import { defaulted, matching, onChange } from "../../../core/schema/building-blocks";
import { encodeArgument } from "../../../core/terraform/text";
import { isToken } from "../../../core/terraform/tokens";
import { builtInGpus } from "../../catalog/gpus";
import { allocatableOf, CONFIDENTIAL_FAMILIES, FIXED_HARDWARE, machineOf } from "../../catalog/machine-types";
import { machineFindings, offerFindings } from "../../catalog/rules";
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

  attributes: { "node_config.machine_type": "machineType" },

  terraform: ({ machineType }) => ({ nodeConfig: { machineType } }),

  nodes: ({ machineType, maxPodsPerNode }) => ({ allocatable: allocatableOf(machineType, known(maxPodsPerNode) ?? 0) }),

  nodeKind({ machineType }) {
    if (!isToken(machineType)) return new RegExp(FIXED_HARDWARE).exec(machineType)?.[0] ?? "";
    return Fn.join("", Fn.regexall(FIXED_HARDWARE, encodeArgument(machineType)));
  },

  *rules({ machineType }, { location, cluster: { settings } }) {
    if (machineType === UNKNOWN) return;
    yield* machineFindings(["machineType"], machineType);
    const gpu = builtInGpus(machineType)?.type;
    const offers = [machineOf(machineType).family, ...(gpu ? [gpu] : [])];
    yield* offers.flatMap((name) => [...offerFindings(["machineType"], name, known(location))]).slice(0, 1);
    // An override may choose another technology, which other families have.
    if (!settings.confidentialNodes || settings.overrides?.confidential_nodes) return;
    const { family, arch, hasGpu } = machineOf(machineType);
    if (!arch || hasGpu || CONFIDENTIAL_FAMILIES.includes(family)) return;
    const remedy = `Write a \`machineType\` of the ${listOf(CONFIDENTIAL_FAMILIES, "or")} family, such as n2d-standard-4.`;
    yield finding("machine-mismatch", ["machineType"], `${machineType} cannot be a confidential node. ${remedy}`);
  },
};
