import { finding } from "../../../core/findings/findings";
import { UNKNOWN } from "../../../core/findings/view";
import { listOf } from "../../../core/findings/wording";
import { count, onChange, optional } from "../../../core/schema/building-blocks";
import { LOCAL_SSD_COUNTS, machineOf } from "../../catalog/machine-types";
import type { PoolSetting } from "../setting";

export const localSsdsSetting: PoolSetting = {
  keys: {
    localSsds: onChange(
      "new nodes",
      optional(
        count(0, 32),
        "How many local SSDs hold each node's images, logs and emptyDir volumes.",
        "none, or those that come with the machine type",
      ),
    ),
  },

  attributes: { "node_config.ephemeral_storage_local_ssd_config.local_ssd_count": "localSsds" },

  terraform: ({ localSsds }) => ({
    nodeConfig: { ephemeralStorageLocalSsdConfig: localSsds ? { localSsdCount: localSsds } : undefined },
  }),

  // Without the key Terraform ignores the block, and would not notice that it has gone.
  nodeKind: ({ localSsds }) => (localSsds ? " with local SSDs" : ""),

  *rules({ machineType, localSsds }) {
    if (!localSsds || localSsds === UNKNOWN || machineType === UNKNOWN) return;
    const { family, arch, hasGpu } = machineOf(machineType);
    const counts = LOCAL_SSD_COUNTS[family];
    if (counts && !counts.includes(localSsds)) {
      const message = `${machineType} cannot have ${localSsds} local SSDs. Write ${listOf(counts.map(String), "or")}.`;
      yield finding("machine-mismatch", ["localSsds"], message);
    } else if (!counts && arch && !hasGpu && !machineType.endsWith("-lssd")) {
      const remedy = `Write a machine type of the ${listOf(Object.keys(LOCAL_SSD_COUNTS), "or")} family, or one that ends in -lssd.`;
      yield finding("machine-mismatch", ["localSsds"], `${machineType} takes no local SSD. ${remedy}`);
    }
  },
};
