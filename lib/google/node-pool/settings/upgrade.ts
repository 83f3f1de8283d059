import * as z from "zod";
import { finding } from "../../../core/findings/findings";
import { known } from "../../../core/findings/view";
import { valueAt } from "../../../core/key-paths";
import { atSynth, count, defaulted } from "../../../core/schema/building-blocks";
import type { NodePoolSettings } from "../../props";
import type { PoolSetting } from "../setting";

const USUAL_SURGE = 1;

/** How many nodes an upgrade adds to a pool of this size. */
export function surgeOf({ upgrade, maxSurge }: NodePoolSettings, nodes: number): number {
  return upgrade === "blue-green" ? nodes : (known(maxSurge) ?? 0);
}

export const upgradeSetting: PoolSetting = {
  keys: {
    upgrade: defaulted(
      atSynth(z.enum(["surge", "blue-green"])),
      "How GKE upgrades the nodes: a few at a time, or by starting a whole second set, which it can roll back from.",
      "surge",
    ),
    maxSurge: defaulted(
      count(0, 100),
      "How many nodes GKE adds during a surge upgrade. With 0, it takes one node down at a time.",
      USUAL_SURGE,
    ),
  },

  attributes: { "upgrade_settings.strategy": "upgrade", "upgrade_settings.max_surge": "maxSurge" },

  terraform: ({ upgrade, maxSurge }) => ({
    upgradeSettings:
      upgrade === "blue-green"
        ? { strategy: "BLUE_GREEN" }
        : { strategy: "SURGE", maxSurge, maxUnavailable: maxSurge === 0 ? 1 : 0 },
  }),

  *rules({ upgrade, maxSurge, overrides }) {
    const isBlueGreen = upgrade === "blue-green";
    if (isBlueGreen && maxSurge !== USUAL_SURGE) {
      yield finding("no-effect", ["maxSurge"], "A blue-green upgrade doubles the pool, whatever this says. Remove it.");
    }
    const path = ["overrides", "upgrade_settings", isBlueGreen ? "max_unavailable" : "blue_green_settings"];
    if (!valueAt({ overrides }, path)) return;
    const remedy = `Remove it, or write \`upgrade: ${isBlueGreen ? "surge" : "blue-green"}\`.`;
    yield finding("conflicting-settings", path, `The provider refuses this in a ${String(upgrade)} upgrade. ${remedy}`);
  },
};
