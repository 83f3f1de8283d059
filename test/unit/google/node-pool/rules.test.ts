import { DEDICATED } from "../../../support/configs";
import { testRules } from "../../../support/rule-cases";
import { gke, pool } from "../../../support/rule-configs";

// prettier-ignore
testRules([
  ["unknown-key", "nodePools.other.machineTyp", "Did you mean `machineType`?", pool({ machineTyp: "e2-small" }), pool({ machineType: "e2-small" })],
  ["invalid-value", `nodePools.${"p".repeat(41)}`, "at most 40", gke({ nodePools: { ["p".repeat(41)]: {} } }), gke({ nodePools: { ["p".repeat(40)]: {} } })],
  ["invalid-value", "nodePools.other.taints", "dedicated:NoSchedule", pool({ taints: [DEDICATED, { ...DEDICATED, value: "x" }] }), pool({ taints: [DEDICATED, { ...DEDICATED, effect: "NoExecute" }] })],
  ["conflicting-settings", "nodePools.other.minNodes", "minNodes 5 is above maxNodes 2", pool({ minNodes: 5, maxNodes: 2 }), pool({ minNodes: 5 })],
  ["wrong-region", "nodePools.other.zones[0]", "europe-west10-a", pool({ zones: ["europe-west10-a"] }), { ...pool({ zones: ["europe-west1-c"] }), location: "europe-west1-b" }],
  ["reserved-label", "nodePools.other.labels.app.kubernetes.io/name", "reserved", pool({ labels: { "app.kubernetes.io/name": "a" } }), pool({ labels: { "node-restriction.kubernetes.io/a": "b", "notkubernetes.io/a": "b" } })],
  ["reserved-taint", "nodePools.other.taints[0]", "nvidia.com/gpu", pool({ machineType: "g2-standard-4", taints: [{ key: "nvidia.com/gpu", effect: "NoSchedule" }] }), pool({ machineType: "g2-standard-4", taints: [DEDICATED] })],
  ["machine-mismatch", "nodePools.other.diskType", "hyperdisk-balanced", pool({ machineType: "c4a-standard-4", diskType: "pd-ssd" }), pool({ machineType: "z9-standard-4", diskType: "pd-ssd" })],
  ["machine-mismatch", "nodePools.other.gpu", "takes no GPU", pool({ gpu: { type: "nvidia-l4" } }), pool({ machineType: "g2-standard-4", gpu: { type: "nvidia-l4" } })],
]);
