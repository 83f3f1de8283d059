import { setTimeout as sleep } from "node:timers/promises";
import { machineOf } from "../../../google/catalog/machine-types";
import { gkeTaints } from "../../../google/catalog/node-facts";
import { type Call, GoogleError, type Json, type Route, type Store } from "./api";
import { updateCluster, updatePoolField } from "./cluster-updates";
import type { Cluster, Gke } from "./gke";
import { describePool } from "./gke-defaults";
import { type ApiTaint, asGkeKeepsIt, clusterOf, type Pool, specOf } from "./gke-nodes";
import { checkCluster } from "./gke-refusals";

const LOCATION = "projects/ID/locations/ID";
const CLUSTER = `${LOCATION}/clusters/ID`;
const POOL = `${CLUSTER}/nodePools/ID`;

export function container(store: Store, gke: Gke): Route[] {
  const operation =
    (handle: (call: Call) => unknown) =>
    async (call: Call): Promise<Json> => {
      await handle(call);
      return { name: "operation-done", status: "DONE" };
    };

  async function update({ parts: [name], body }: Call): Promise<void> {
    const cluster = structuredClone(store.get<Cluster>(name));
    const { desiredNodePoolId: poolId, ...fields } = body.update as Json;
    if (Object.keys(fields).length === 0) throw new GoogleError(400, "An update must name a field");
    for (const [key, value] of Object.entries(fields)) {
      const field = key.replace(/^desired(.)/, (_, first: string) => first.toLowerCase());
      if (typeof poolId !== "string") updateCluster(cluster, field, value);
      else {
        await updatePool(`${name}/nodePools/${poolId}`, {
          [field.replace("nodePoolAutoscaling", "autoscaling")]: value,
        });
      }
    }
    if (poolId !== undefined) return;
    checkCluster(store, name, cluster);
    store.put(name, cluster);
    // As on GKE, the update is done before the CRDs are there. The cluster may be gone by then.
    void sleep(gke.crdDelayMs)
      .then(() => gke.installCrds(name))
      .catch(() => undefined);
  }

  async function updatePool(name: string, change: Json): Promise<void> {
    const pool = store.get<Pool>(name);
    const { machineType = pool.config.machineType } = change as Partial<Pool["config"]>;
    if (machineOf(machineType).arch !== machineOf(pool.config.machineType).arch) {
      throw new GoogleError(400, "A node pool cannot change its architecture");
    }
    for (const [key, value] of Object.entries(change)) {
      if (key !== "taints") {
        updatePoolField(pool, key, value);
        continue;
      }
      const ofGke = gkeTaints(specOf(pool), true).map((taint) => taint.key);
      const kept = (pool.config.taints ?? []).filter((taint) => ofGke.includes(taint.key));
      pool.config.taints = [...((value as { taints?: ApiTaint[] }).taints ?? []), ...kept];
    }
    Object.assign(pool, asGkeKeepsIt(pool));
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
    [`PUT (${CLUSTER})`, operation(update)],
    [
      `POST (${CLUSTER}):set(?:MaintenancePolicy|NetworkPolicy)`,
      operation(({ parts: [name], body }) => Object.assign(store.get(name), body)),
    ],
    [
      `POST (${CLUSTER}):setResourceLabels`,
      operation(({ parts: [name], body }) => (store.get(name).resourceLabels = body.resourceLabels)),
    ],
    [`POST (${CLUSTER}):setLegacyAbac`, operation(({ parts: [name], body }) => (store.get(name).legacyAbac = body))],
    [`DELETE (${CLUSTER})`, operation(({ parts: [name] }) => gke.deleteCluster(name))],
    [
      `POST (${CLUSTER})/nodePools`,
      operation(({ parts: [name], body }) => gke.createPool(name, body.nodePool as Pool)),
    ],
    [`GET (${CLUSTER})/nodePools`, ({ parts: [name] }) => ({ nodePools: gke.describe(name).nodePools })],
    [`GET (${POOL})`, ({ parts: [name] }) => describePool(clusterOf(name), store.get(name))],
    [`PUT (${POOL})`, operation(({ parts: [name], body }) => updatePool(name, body))],
    [`POST (${POOL}):setManagement`, operation(({ parts: [name], body }) => updatePool(name, body))],
    [`POST (${POOL}):setSize`, operation(setSize)],
    [`DELETE (${POOL})`, operation(({ parts: [name] }) => gke.deletePool(name))],
    [`GET ${LOCATION}/operations/ID`, operation(() => undefined)],
  ];
}
