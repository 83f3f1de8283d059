import { finding } from "../../../core/findings/findings";
import { known } from "../../../core/findings/view";
import { onChange, optional } from "../../../core/schema/building-blocks";
import { sum } from "../../../core/sum";
import { mergeMaps } from "../../../core/terraform/text";
import { isUnder } from "../../../kubernetes/scheduling/model";
import { labels } from "../../../kubernetes/schema";
import { GKE_POOL_LABEL, gkeLabels, POOL_LABEL } from "../../catalog/node-facts";
import type { PoolSetting } from "../setting";

const MOST_CHARACTERS = 1024;
/** The parts of Kubernetes' own domains that a node may be given. */
const OPEN_DOMAINS = ["node-restriction.kubernetes.io", "node.kubernetes.io", "kubelet.kubernetes.io"];
const SET_BY_OTHERS = [
  ...Object.keys(gkeLabels({ machineType: "", region: "", spot: false, gpuType: undefined })),
  ...[POOL_LABEL, GKE_POOL_LABEL, "topology.gke.io/zone"],
];

export const labelsSetting: PoolSetting = {
  keys: { labels: onChange("in place", optional(labels, "Kubernetes labels of every node.")) },

  attributes: { "node_config.labels": "labels" },

  terraform: (pool, { key }) => ({
    nodeConfig: { labels: mergeMaps(pool.labels ?? {}, pool.asFound ? {} : { [POOL_LABEL]: key }) },
  }),

  nodes: (pool) => ({ labels: known(pool.labels) }),

  *rules(pool, scope) {
    const all = [...Object.entries(known(pool.labels) ?? {}), [POOL_LABEL, scope.key]].flat();
    const length = sum(all.map((text) => known(text)?.length ?? 0));
    if (length > MOST_CHARACTERS) {
      const message = `With ours, these labels have ${length} characters, and GKE takes ${MOST_CHARACTERS}. Shorten or remove some.`;
      yield finding("gke-refuses", ["labels"], message);
    }
    for (const key of Object.keys(known(pool.labels) ?? {})) {
      if (key === POOL_LABEL && pool.asFound) continue;
      const ofKubernetes = isUnder(key, "kubernetes.io", "k8s.io") && !isUnder(key, ...OPEN_DOMAINS);
      if (!ofKubernetes && !SET_BY_OTHERS.includes(key)) continue;
      const instead = `node-restriction.kubernetes.io/${key.split("/").at(-1)}`;
      const message = `${key} is reserved, so a pool cannot set it. Use a prefix of your own, or ${instead}.`;
      yield finding("reserved-label", ["labels", key], message);
    }
  },
};
