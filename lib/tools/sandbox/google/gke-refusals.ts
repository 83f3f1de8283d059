// What GKE refuses in a cluster or a pool, apart from its network and the project's limits.
import { valueAt } from "../../../core/key-paths";
import { CONFIDENTIAL_FAMILIES, machineOf } from "../../../google/catalog/machine-types";
import { isPublic } from "../../../google/network/cidr";
import { GoogleError, type Json, requireService, type Store } from "./api";
import type { Pool } from "./gke-nodes";

const at = (resource: unknown, path: string): unknown => valueAt(resource, path.split("."));

/** The API that must be on, by the field that needs it. */
const APIS = {
  "addonsConfig.gkeBackupAgentConfig.enabled": "gkebackup",
  "fleet.project": "gkehub",
  "notificationConfig.pubsub.enabled": "pubsub",
  "secretManagerConfig.enabled": "secretmanager",
  "config.gcfsConfig.enabled": "containerfilesystem",
};

function checkApis(store: Store, name: string, resource: Json): void {
  for (const [field, api] of Object.entries(APIS)) if (at(resource, field)) requireService(store, name, api);
}

/** `ranges` are those that it uses in its subnet. */
export function checkCluster(store: Store, name: string, cluster: Json, ranges: readonly string[] = []): void {
  checkApis(store, name, cluster);
  const topic = String(at(cluster, "notificationConfig.pubsub.topic"));
  if (topic.includes("/topics/gke-")) store.require(topic);
  if (ranges.some(isPublic) && !at(cluster, "networkConfig.defaultSnatStatus.disabled")) {
    throw new GoogleError(400, "Default SNAT must be off before a cluster uses public addresses as its own");
  }
}

export function checkPool(store: Store, cluster: string, pool: Pool): void {
  checkApis(store, cluster, pool);
  const { machineType, bootDiskKmsKey: key, sandboxConfig } = pool.config;
  const confidential = store.get(cluster).confidentialNodes as Json | undefined;
  const { family, hasGpu } = machineOf(machineType);
  if (
    confidential?.enabled &&
    !confidential.confidentialInstanceType &&
    !hasGpu &&
    !CONFIDENTIAL_FAMILIES.includes(family)
  ) {
    throw new GoogleError(400, `${machineType} cannot be a confidential node`);
  }
  if (
    typeof key === "string" &&
    pool.name !== "default-pool" &&
    !JSON.stringify(store.require(`${key}/policy`)).includes("@compute-system.")
  ) {
    throw new GoogleError(403, `Compute Engine may not use the key ${key}`);
  }
  if (sandboxConfig && store.list<Pool>(`${cluster}/nodePools`).every(({ config }) => config.sandboxConfig)) {
    throw new GoogleError(400, "A cluster needs a pool without GKE Sandbox");
  }
}
