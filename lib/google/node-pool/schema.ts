import { withDefaults } from "../../core/schema/defaults";
import { schemaOf } from "../../core/schema/groups";
import { type Overridable, overridesKey } from "../overrides/schema";
import type { NodePoolOptions, NodePoolSettings } from "../props";
import type { PoolSetting } from "./setting";
import { asFoundSetting } from "./settings/as-found";
import { bootDiskKeySetting } from "./settings/boot-disk-key";
import { diskSetting } from "./settings/disk";
import { gpuSetting } from "./settings/gpu";
import { gvisorSetting } from "./settings/gvisor";
import { gvnicSetting } from "./settings/gvnic";
import { imageStreamingSetting } from "./settings/image-streaming";
import { labelsSetting } from "./settings/labels";
import { localSsdsSetting } from "./settings/local-ssds";
import { machineTypeSetting } from "./settings/machine-type";
import { maxPodsSetting } from "./settings/max-pods";
import { networkTagsSetting } from "./settings/network-tags";
import { reservationSetting } from "./settings/reservation";
import { resourceLabelsSetting } from "./settings/resource-labels";
import { serviceAccountSetting } from "./settings/service-account";
import { sizeSetting } from "./settings/size";
import { spotSetting } from "./settings/spot";
import { taintsSetting } from "./settings/taints";
import { upgradeSetting } from "./settings/upgrade";
import { zonesSetting } from "./settings/zones";

/** In the order of the reference. */
export const POOL_SETTINGS: readonly PoolSetting[] = [
  asFoundSetting,
  machineTypeSetting,
  sizeSetting,
  labelsSetting,
  taintsSetting,
  resourceLabelsSetting,
  networkTagsSetting,
  zonesSetting,
  spotSetting,
  reservationSetting,
  diskSetting,
  bootDiskKeySetting,
  localSsdsSetting,
  maxPodsSetting,
  upgradeSetting,
  gpuSetting,
  gvisorSetting,
  imageStreamingSetting,
  gvnicSetting,
  serviceAccountSetting,
];

const OF_THE_CLUSTER = {
  name: "nodePools",
  name_prefix: "nodePools",
  cluster: "cluster.name",
  project: "project",
  location: "location",
};

export const POOL_RESOURCE: Overridable = {
  type: "google_container_node_pool",
  keys: Object.fromEntries(
    [OF_THE_CLUSTER, ...POOL_SETTINGS.map(({ attributes }) => attributes)].flatMap(Object.entries),
  ),
  aliases: {
    accelerator: "gpu",
    localSsdCount: "localSsds",
    maxCount: "maxNodes",
    minCount: "minNodes",
    nodeLabels: "labels",
    sandbox: "gvisor",
  },
};

const overrides = overridesKey(POOL_RESOURCE, "Adding or removing one that GKE would keep gives the pool new nodes.");

export const nodePoolOptions = schemaOf("NodePoolOptions", [...POOL_SETTINGS, { keys: { overrides } }]);

export const withPoolDefaults = (options: NodePoolOptions): NodePoolSettings => withDefaults(nodePoolOptions, options);
