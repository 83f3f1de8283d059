// How the scheduling proof grows with the number of workloads on one cluster.
import { POOL_LABEL } from "../lib/google/catalog/node-facts";
import { nodeGroupOf } from "../lib/google/node-pool/node-group";
import { withPoolDefaults } from "../lib/google/node-pool/schema";
import { HOSTNAME_LABEL, type Workload } from "../lib/kubernetes/scheduling/model";
import { prove } from "../lib/kubernetes/scheduling/proof";
import { secondsFor } from "./measure";

const POOLS = 20;

/** Each workload may use a different third of the pools, and every fourth keeps away from the others of its tier. */
function workloadAt(index: number): Workload {
  const pools = Array.from({ length: POOLS }, (_, pool) => `pool-${pool}`).filter(
    (_, pool) => (pool * 7 + index) % 3 === 0 || pool === index % POOLS,
  );
  const labels = { tier: `tier-${index % 8}` };
  const apart = index % 4 === 0 ? [{ topologyKey: HOSTNAME_LABEL, labelSelector: { matchLabels: labels } }] : [];
  const nodeSelectorTerms = [{ matchExpressions: [{ key: POOL_LABEL, operator: "In" as const, values: pools }] }];
  const affinity = {
    nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } },
    podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: apart },
  };
  return {
    name: `app-${index}`,
    namespace: "apps",
    labels,
    replicas: 3,
    requests: { cpu: 0.5, memory: 2 ** 28 },
    affinity,
  };
}

export async function proof(): Promise<string[][]> {
  const groups = Array.from({ length: POOLS }, (_, pool) =>
    nodeGroupOf(`pool-${pool}`, withPoolDefaults({ maxNodes: 30 }), "europe-west1", true),
  );
  const rows = [["WORKLOADS", "SECONDS", "REFUSED"]];
  for (const count of [200, 20]) {
    const workloads = Array.from({ length: count }, (_, index) => workloadAt(index));
    let refused = 0;
    const seconds = await secondsFor(
      () => (refused = prove(workloads, groups).filter(({ refusal }) => refusal).length),
    );
    rows.push([`${count}`, seconds.toFixed(3), `${refused}`]);
  }
  return rows;
}
