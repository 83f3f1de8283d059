import { problem, type Problems } from "../core/findings";
import { isToken, known, knownItems } from "../core/tokens";
import { listOf } from "../core/wording";
import { isUnder } from "../kubernetes/scheduling/model";
import { regionOf } from "./location";
import { machineOf } from "./machine-types";
import { GKE_POOL_LABEL, gkeLabels, gkeTaints } from "./node-facts";
import { type NodePoolSettings, POOL_LABEL } from "./node-pool-options";

/** The parts of Kubernetes' own domains that a node may be given. */
const OPEN_DOMAINS = ["node-restriction.kubernetes.io", "node.kubernetes.io", "kubelet.kubernetes.io"];
const SET_BY_OTHERS = [POOL_LABEL, GKE_POOL_LABEL, "sandbox.gke.io/runtime", "topology.gke.io/zone"];

export function* nodePoolProblems(pool: NodePoolSettings, location: string): Problems {
  const { machineType, minNodes, maxNodes, diskType, gpu } = pool;
  if ((known(minNodes) ?? 0) > (known(maxNodes) ?? Infinity)) {
    const message = `minNodes ${minNodes} is above maxNodes ${maxNodes}. Lower minNodes, or raise maxNodes.`;
    yield problem("conflicting-settings", ["minNodes"], message);
  }

  const spec = { machineType, region: location, spot: false, gpuType: gpu?.type };
  for (const key of Object.keys(known(pool.labels) ?? {})) {
    const ofKubernetes = isUnder(key, "kubernetes.io", "k8s.io") && !isUnder(key, ...OPEN_DOMAINS);
    if (!ofKubernetes && !SET_BY_OTHERS.includes(key) && !Object.hasOwn(gkeLabels(spec), key)) continue;
    const instead = `node-restriction.kubernetes.io/${key.split("/").at(-1)}`;
    const message = `${key} is reserved, so a pool cannot set it. Use a prefix of your own, or ${instead}.`;
    yield problem("reserved-label", ["labels", key], message);
  }
  const added = gkeTaints(spec, true).map(({ key }): string => key);
  for (const [index, { key }] of knownItems(pool.taints)) {
    if (!added.includes(key)) continue;
    const message = `GKE adds the taint ${key} to this pool, and may refuse it twice. Remove it; \`nodePool\` tolerates it.`;
    yield problem("reserved-taint", ["taints", index], message);
  }

  const region = known(location) && regionOf(location);
  for (const [index, zone] of knownItems(pool.zones)) {
    if (!region || regionOf(zone) === region) continue;
    yield problem(
      "wrong-region",
      ["zones", index],
      `${zone} is outside the cluster's region. Write a zone of ${region}.`,
    );
  }

  if (isToken(machineType)) return;
  const { diskTypes, takesGpu } = machineOf(machineType);
  if (diskType && diskTypes && !isToken(diskType) && !diskTypes.includes(diskType)) {
    const message = `${machineType} cannot boot from ${diskType}. Write ${listOf(diskTypes, "or")}.`;
    yield problem("machine-mismatch", ["diskType"], message);
  }
  if (gpu && !takesGpu) {
    const message = `${machineType} takes no GPU. Write a machine type of the n1, g2 or a2 family, or remove \`gpu\`.`;
    yield problem("machine-mismatch", ["gpu"], message);
  }
}
