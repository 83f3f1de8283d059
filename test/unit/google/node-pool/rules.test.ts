import { DEDICATED } from "../../../support/configs";
import { testRules } from "../../../support/rule-cases";
import { gke, KEY, pool } from "../../../support/rule-configs";

const confidential = (machineType) => gke({ cluster: { confidentialNodes: true }, nodePools: { a: { machineType } } });
const SOAK = {
  overrides: { upgrade_settings: { blue_green_settings: { standard_rollout_policy: { batch_node_count: 2 } } } },
};

// prettier-ignore
testRules([
  ["unknown-key", "nodePools.other.machineTyp", "Did you mean `machineType`?", pool({ machineTyp: "e2-small" }), pool({ machineType: "e2-small" })],
  ["invalid-value", `nodePools.${"p".repeat(41)}`, "at most 40", gke({ nodePools: { ["p".repeat(41)]: {} } }), gke({ nodePools: { ["p".repeat(40)]: {} } })],
  ["invalid-value", "nodePools.other.taints", "dedicated:NoSchedule", pool({ taints: [DEDICATED, { ...DEDICATED, value: "x" }] }), pool({ taints: [DEDICATED, { ...DEDICATED, effect: "NoExecute" }] })],
  ["conflicting-settings", "nodePools.other.minNodes", "minNodes 5 is above maxNodes 2", pool({ minNodes: 5, maxNodes: 2 }), pool({ minNodes: 5 })],
  ["wrong-region", "nodePools.other.zones[0]", "europe-west10-a", pool({ zones: ["europe-west10-a"] }), { ...pool({ zones: ["europe-west1-c"] }), location: "europe-west1-b" }],
  ["reserved-label", "nodePools.other.labels.app.kubernetes.io/name", "reserved", pool({ labels: { "app.kubernetes.io/name": "a" } }), pool({ labels: { "node-restriction.kubernetes.io/a": "b", "notkubernetes.io/a": "b" } })],
  ["reserved-taint", "nodePools.other.taints[0]", "nvidia.com/gpu", pool({ machineType: "g2-standard-4", taints: [{ key: "nvidia.com/gpu", effect: "NoSchedule" }] }), pool({ machineType: "g2-standard-4", taints: [DEDICATED] })],
  ["machine-mismatch", "nodePools.other.diskType", "hyperdisk-balanced", pool({ machineType: "c4a-standard-4", diskType: "pd-ssd" }), pool({ machineType: "m3-ultramem-32", diskType: "pd-ssd" })],
  ["machine-mismatch", "nodePools.other.gpu", "takes no GPU", pool({ gpu: { type: "nvidia-l4" } }), pool({ machineType: "g2-standard-4", gpu: { type: "nvidia-l4" } })],
  ["machine-mismatch", "nodePools.other.localSsds", "takes no local SSD", pool({ localSsds: 1 }), pool({ machineType: "c3-standard-4-lssd", localSsds: 1 })],
  ["machine-mismatch", "nodePools.other.localSsds", "1, 2, 4", pool({ machineType: "n2-standard-4", localSsds: 3 }), pool({ machineType: "n1-standard-4", localSsds: 3 })],
  ["machine-mismatch", "nodePools.other.gvisor", "e2-medium", pool({ machineType: "e2-medium", gvisor: true }), pool({ gvisor: true })],
  ["machine-mismatch", "nodePools.other.gpu.partition", "cannot be partitioned", pool({ machineType: "g2-standard-4", gpu: { type: "nvidia-l4", partition: "1g.5gb" } }), pool({ machineType: "a3-highgpu-1g", gpu: { type: "nvidia-h100-80gb", partition: "1g.10gb" } })],
  ["machine-mismatch", "nodePools.a.machineType", "n2d-standard-4", confidential("n2-standard-4"), confidential("c3d-standard-4")],
  ["system-pods-unschedulable", "nodePools", "sandbox.gke.io/runtime=gvisor", gke({ nodePools: { a: { gvisor: true } } }), pool({ gvisor: true })],
  ["reserved-taint", "nodePools.other.taints[0]", "sandbox.gke.io/runtime", pool({ gvisor: true, taints: [{ key: "sandbox.gke.io/runtime", effect: "NoSchedule" }] }), pool({ gvisor: true, taints: [DEDICATED] })],
  ["gke-refuses", "nodePools.other.reservation", "Spot VMs", pool({ spot: true, reservation: "training" }), pool({ spot: true, reservation: "none" })],
  ["wrong-region", "nodePools.other.bootDiskKey", "us-east1", pool({ bootDiskKey: KEY("us-east1") }), pool({ bootDiskKey: KEY("europe") })],
  ["no-effect", "nodePools.other.maxSurge", "doubles the pool", pool({ upgrade: "blue-green", maxSurge: 3 }), pool({ upgrade: "blue-green" })],
  ["conflicting-settings", "nodePools.other.overrides.upgrade_settings.blue_green_settings", "`upgrade: blue-green`", pool(SOAK), pool({ ...SOAK, upgrade: "blue-green" })],
  ["invalid-value", "nodePools.other.networkTags[0]", "lower-case", pool({ networkTags: ["Web_1"] }), pool({ networkTags: ["web-1"] })],
  ["invalid-value", "nodePools.other.serviceAccount", "gserviceaccount.com", pool({ serviceAccount: "nodes" }), pool({ serviceAccount: "1-compute@developer.gserviceaccount.com" })],
]);
