import { withDefaults } from "../../core/schema/defaults";
import { schemaOf } from "../../core/schema/groups";
import type { NodePoolOptions, NodePoolSettings } from "../props";
import type { PoolSetting } from "./setting";
import { diskSetting } from "./settings/disk";
import { gpuSetting } from "./settings/gpu";
import { labelsSetting } from "./settings/labels";
import { machineTypeSetting } from "./settings/machine-type";
import { maxPodsSetting } from "./settings/max-pods";
import { maxSurgeSetting } from "./settings/max-surge";
import { sizeSetting } from "./settings/size";
import { spotSetting } from "./settings/spot";
import { taintsSetting } from "./settings/taints";
import { zonesSetting } from "./settings/zones";

/** In the order of the reference. */
export const POOL_SETTINGS: readonly PoolSetting[] = [
  machineTypeSetting,
  sizeSetting,
  labelsSetting,
  taintsSetting,
  zonesSetting,
  spotSetting,
  diskSetting,
  maxPodsSetting,
  maxSurgeSetting,
  gpuSetting,
];

export const nodePoolOptions = schemaOf("NodePoolOptions", POOL_SETTINGS);

export const withPoolDefaults = (options: NodePoolOptions): NodePoolSettings => withDefaults(nodePoolOptions, options);
