import * as z from "zod";
import { finding } from "../../../core/findings/findings";
import { known, UNKNOWN } from "../../../core/findings/view";
import { listOf } from "../../../core/findings/wording";
import { count, defaulted, onChange, optional } from "../../../core/schema/building-blocks";
import { Memory } from "../../../core/terraform/memory";
import { isToken } from "../../../core/terraform/tokens";
import { machineOf } from "../../catalog/machine-types";
import { diskSizeFindings } from "../../catalog/rules";
import type { PoolSetting } from "../setting";

export const diskType = z.enum(["pd-balanced", "pd-ssd", "pd-standard", "hyperdisk-balanced"]);

export const diskSetting: PoolSetting = {
  keys: {
    diskType: onChange(
      "in place",
      optional(
        diskType,
        "The kind of each node's boot disk.",
        "pd-balanced, or hyperdisk-balanced where the machine needs it",
      ),
      "Removing it stops the plan where the machine's family is new to this package.",
    ),
    diskSizeGb: onChange("in place", defaulted(count(10, 65_536), "The size of each node's boot disk, in GB.", 100)),
  },

  attributes: {
    "node_config.disk_type": "diskType",
    "node_config.boot_disk.disk_type": "diskType",
    "node_config.disk_size_gb": "diskSizeGb",
    "node_config.boot_disk.size_gb": "diskSizeGb",
  },

  terraform: ({ machineType, diskType, diskSizeGb }) => ({
    nodeConfig: { diskType: diskType ?? machineOf(machineType).diskTypes?.[0], diskSizeGb },
  }),

  // Where we know no default disk for the machine, the provider would keep the one that was last written.
  attach({ machineType, diskType }, { scope, key }) {
    if (isToken(machineType) || machineOf(machineType).diskTypes) return;
    const refusal = (stored: string): string =>
      `Removing diskType from the pool ${key} would leave its nodes on ${stored}. Write the type that you want.`;
    new Memory(scope, "disk-type", () => (diskType ? { value: diskType } : { value: "", refusal }));
  },

  *rules({ machineType, diskType, diskSizeGb }) {
    yield* diskSizeFindings(["diskSizeGb"], known(diskSizeGb));
    if (machineType === UNKNOWN || diskType === UNKNOWN || !diskType) return;
    const { diskTypes } = machineOf(machineType);
    if (!diskTypes || diskTypes.includes(diskType)) return;
    yield finding(
      "machine-mismatch",
      ["diskType"],
      `${machineType} cannot boot from ${diskType}. Write ${listOf(diskTypes, "or")}.`,
    );
  },
};
