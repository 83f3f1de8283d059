import { count, defaulted, onChange } from "../../../core/schema/building-blocks";
import type { PoolSetting } from "../setting";

export const maxSurgeSetting: PoolSetting = {
  keys: {
    maxSurge: onChange(
      "in place",
      defaulted(
        count(0, 100),
        "How many nodes GKE adds during an upgrade. With 0, it takes one node down at a time.",
        1,
      ),
    ),
  },
  terraform: ({ maxSurge }) => ({
    upgradeSettings: { strategy: "SURGE", maxSurge, maxUnavailable: maxSurge === 0 ? 1 : 0 },
  }),
};
