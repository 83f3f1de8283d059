import { isRecord } from "../../../core/terraform/tokens";
import { machineOf } from "../../../google/catalog/machine-types";
import { gkeTaints } from "../../../google/catalog/node-facts";
import { type Call, GoogleError, type Json, type Route, type Store } from "./api";
import type { Cluster, Gke } from "./gke";
import { type ApiTaint, type Pool, specOf } from "./gke-nodes";

const LOCATION = "projects/ID/locations/ID";
const CLUSTER = `${LOCATION}/clusters/ID`;
const POOL = `${CLUSTER}/nodePools/ID`;

/** The fields of a cluster that an update may set, as `desired` and the field's name. */
const UPDATABLE =
  /^(addonsConfig|authenticatorGroupsConfig|databaseEncryption|loggingConfig|monitoringConfig|releaseChannel|userManagedKeysConfig|workloadIdentityConfig)$/;
const POOL_FIELDS = ["locations", "nodeDrainConfig", "upgradeSettings"];
const NODE_FIELDS = ["machineType", "diskType", "imageType", "workloadMetadataConfig"];

const unknownField = (name: string): GoogleError => new GoogleError(400, `The sandbox cannot update ${name}`);

function mergeInto(target: Json, change: Json): void {
  for (const [key, value] of Object.entries(change)) {
    if (isRecord(value) && isRecord(target[key]) && key !== "authorizedNetworksConfig") mergeInto(target[key], value);
    else target[key] = value;
  }
}

export function container(store: Store, gke: Gke): Route[] {
  const operation =
    (handle: (call: Call) => unknown) =>
    async (call: Call): Promise<Json> => {
      await handle(call);
      return { name: "operation-done", status: "DONE" };
    };

  async function updateCluster({ parts: [name], body }: Call): Promise<void> {
    const cluster = store.get<Cluster>(name);
    const { desiredNodePoolId: poolId, ...update } = body.update as Json;
    for (const [key, value] of Object.entries(update)) {
      const field = key.replace(/^desired(.)/, (_, first: string) => first.toLowerCase());
      const pool = `${name}/nodePools/${String(poolId)}`;
      if (UPDATABLE.test(field)) cluster[field] = value;
      else if (field === "masterVersion") cluster.currentMasterVersion = value;
      else if (field === "gatewayApiConfig") mergeInto(cluster, { networkConfig: { [field]: value } });
      else if (field === "controlPlaneEndpointsConfig") mergeInto(cluster, { [field]: value });
      else if (field === "nodePoolAutoscaling") await updatePool(pool, { autoscaling: value });
      else throw unknownField(key);
    }
  }

  async function updatePool(name: string, change: Json): Promise<void> {
    const pool = store.get<Pool>(name);
    const { machineType = pool.config.machineType } = change as Partial<Pool["config"]>;
    if (machineOf(machineType).arch !== machineOf(pool.config.machineType).arch) {
      throw new GoogleError(400, "A node pool cannot change its architecture");
    }
    for (const [key, value] of Object.entries(change)) {
      if ([...POOL_FIELDS, "autoscaling", "management"].includes(key)) pool[key] = value;
      // An update has this as text, and a pool as a number.
      else if (key === "diskSizeGb") pool.config[key] = Number(value);
      else if (NODE_FIELDS.includes(key)) pool.config[key] = value;
      else if (key === "labels" || key === "resourceLabels") {
        pool.config[key] = (value as { labels: Record<string, string> }).labels;
      } else if (key === "taints") {
        const ofGke = gkeTaints(specOf(pool), true).map((taint) => taint.key);
        const kept = (pool.config.taints ?? []).filter((taint) => ofGke.includes(taint.key));
        pool.config.taints = [...((value as { taints?: ApiTaint[] }).taints ?? []), ...kept];
      } else if (key !== "name" && key !== "nodePoolId") throw unknownField(key);
    }
    await gke.resize(name);
  }

  async function setSize({ parts: [name], body }: Call): Promise<void> {
    const pool = store.get<Pool>(name);
    // GKE reports a manual resize as a new initial count.
    pool.initialNodeCount = Number(body.nodeCount ?? 0);
    await gke.resize(name, pool.initialNodeCount * pool.locations.length);
  }

  return [
    [
      `POST (${LOCATION})/clusters`,
      operation(({ parts: [parent], body }) => gke.createCluster(parent, body.cluster as Cluster)),
    ],
    [`GET (${CLUSTER})`, ({ parts: [name] }) => gke.describe(name)],
    [`PUT (${CLUSTER})`, operation(updateCluster)],
    [
      `POST (${CLUSTER}):set(?:MaintenancePolicy|ResourceLabels)`,
      operation(({ parts: [name], body }) => Object.assign(store.get(name), body)),
    ],
    [`DELETE (${CLUSTER})`, operation(({ parts: [name] }) => gke.deleteCluster(name))],
    [
      `POST (${CLUSTER})/nodePools`,
      operation(({ parts: [name], body }) => gke.createPool(name, body.nodePool as Pool)),
    ],
    [`GET (${CLUSTER})/nodePools`, ({ parts: [name] }) => ({ nodePools: gke.describe(name).nodePools })],
    [`GET (${POOL})`, ({ parts: [name] }) => store.get(name)],
    [`PUT (${POOL})`, operation(({ parts: [name], body }) => updatePool(name, body))],
    [`POST (${POOL}):setManagement`, operation(({ parts: [name], body }) => updatePool(name, body))],
    [`POST (${POOL}):setSize`, operation(setSize)],
    [`DELETE (${POOL})`, operation(({ parts: [name] }) => gke.deletePool(name))],
    [`GET ${LOCATION}/operations/ID`, operation(() => undefined)],
  ];
}
