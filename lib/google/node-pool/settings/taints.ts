import { finding } from "../../../core/findings/findings";
import { known, knownItems } from "../../../core/findings/view";
import { onChange, optional } from "../../../core/schema/building-blocks";
import { translate } from "../../../core/terraform/tokens";
import { taints } from "../../../kubernetes/scheduling/schema";
import { gkeTaints, TAINT_EFFECTS } from "../../catalog/node-facts";
import type { PoolSetting } from "../setting";

export const taintsSetting: PoolSetting = {
  keys: {
    taints: onChange(
      "in place",
      optional(taints, "Taints of every node, which keep away the pods that do not tolerate them."),
    ),
  },

  attributes: { "node_config.taint": "taints" },

  terraform(pool) {
    const taint = (pool.taints ?? []).map(({ key, value = "", effect }) => ({
      key,
      value,
      effect: translate(TAINT_EFFECTS, effect),
    }));
    return { nodeConfig: { taint: taint.sort((a, b) => (`${a.key} ${a.effect}` < `${b.key} ${b.effect}` ? -1 : 1)) } };
  },

  nodes: (pool) => ({ taints: pool.taints }),

  *rules(pool) {
    const machine = {
      machineType: known(pool.machineType) ?? "",
      gpuType: pool.gpu && String(pool.gpu.type),
      gvisor: pool.gvisor === true,
    };
    const added: unknown[] = gkeTaints(machine, true).map(({ key }) => key);
    for (const [index, { key }] of knownItems(pool.taints)) {
      if (!added.includes(key)) continue;
      const message = `GKE adds the taint ${String(key)} to this pool, and may refuse it twice. Remove it; \`nodePool\` tolerates it.`;
      yield finding("reserved-taint", ["taints", index], message);
    }
  },
};
