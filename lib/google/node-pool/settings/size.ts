import { Fn, Op } from "cdktf";
import { finding } from "../../../core/findings/findings";
import { known, UNKNOWN } from "../../../core/findings/view";
import { count, defaulted, onChange, optional } from "../../../core/schema/building-blocks";
import { isToken } from "../../../core/terraform/tokens";
import { zoneCount } from "../../catalog/location";
import type { NodePoolSettings } from "../../props";
import type { PoolSetting } from "../setting";

const MOST_NODES = 65_000;
const USUAL_MAXIMUM = 3;

export function maxNodesOf({ minNodes, maxNodes }: NodePoolSettings): number {
  return maxNodes ?? Math.max(USUAL_MAXIMUM, known(minNodes) ?? 0);
}

/** The size in each zone that reaches the minimum. The autoscaler never raises a pool to its minimum by itself. */
export function startingSize({ minNodes, zones }: NodePoolSettings, location: string): number {
  const count = zoneCount(location, zones);
  return isToken(minNodes) || isToken(count)
    ? Fn.ceil(Op.div(minNodes, count))
    : Math.ceil(minNodes / Math.max(count, 1));
}

export const sizeSetting: PoolSetting = {
  keys: {
    minNodes: onChange(
      "in place",
      defaulted(count(0, MOST_NODES), "The fewest nodes that the autoscaler keeps, over all zones together.", 1),
    ),
    maxNodes: onChange(
      "in place",
      optional(
        count(1, MOST_NODES),
        "The most nodes that it may run, over all zones together.",
        `${USUAL_MAXIMUM}, or \`minNodes\` if that is more`,
      ),
    ),
  },

  attributes: {
    initial_node_count: "minNodes",
    node_count: "minNodes",
    "autoscaling.min_node_count": "minNodes",
    "autoscaling.total_min_node_count": "minNodes",
    "autoscaling.max_node_count": "maxNodes",
    "autoscaling.total_max_node_count": "maxNodes",
  },

  terraform: (pool, { location }) => ({
    initialNodeCount: startingSize(pool, location),
    autoscaling: { totalMinNodeCount: pool.minNodes, totalMaxNodeCount: maxNodesOf(pool) },
  }),

  *rules({ minNodes, maxNodes }) {
    if (minNodes === UNKNOWN || maxNodes === UNKNOWN || minNodes <= (maxNodes ?? Infinity)) return;
    const message = `minNodes ${minNodes} is above maxNodes ${maxNodes}. Lower minNodes, or raise maxNodes.`;
    yield finding("conflicting-settings", ["minNodes"], message);
  },
};
