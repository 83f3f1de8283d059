import { EXISTING } from "../../../support/configs";
import { testRules } from "../../../support/rule-cases";
import { gke, shop } from "../../../support/rule-configs";

const granted = (target) =>
  shop({ serviceAccounts: { api: { grants: [{ role: "roles/storage.objectViewer", ...target }] } } });

// prettier-ignore
testRules([
  ["kubernetes-refuses", "namespaces.shop.quota.pods", "Write 2", shop({ quota: { pods: 1.5 } }), shop({ quota: { pods: "1.5k", cpu: 1.5 } })],
  ["kubernetes-refuses", "namespaces.shop.labels.pod-security.kubernetes.io/warn-version", "v1.34", shop({ labels: { "pod-security.kubernetes.io/warn-version": "1.34" } }), shop({ labels: { "pod-security.kubernetes.io/warn-version": "v1.34" } })],
  ["invalid-value", "namespaces.Shop", "lower-case", gke({ namespaces: { Shop: {} } }), gke({ namespaces: { constructor: {}, 1: {} } })],
  ["invalid-value", "namespaces.shop.labels.team", '"a b"', shop({ labels: { team: "a b" } }), shop({ annotations: { team: "a b" } })],
  ["invalid-value", "namespaces.shop.quota.memory", "64Mi", shop({ quota: { memory: "1GB" } }), shop({ quota: { memory: "1G", "count/jobs.batch": 5 } })],
  ["invalid-value", "namespaces.shop.quota", "request.cpu", shop({ quota: { "request.cpu": 1 } }), shop({ quota: { "requests.nvidia.com/gpu": 1 } })],
  ["text-not-carried", "namespaces.shop.annotations.a", "NFC", shop({ annotations: { a: "e\u0301" } }), shop({ annotations: { a: "\u00e9" } })],
  ["reserved-namespace", "namespaces.default", "exists already", gke({ namespaces: { default: {} } }), gke({ namespaces: { "kube-prometheus": {} } })],
  ["group-not-applied", "namespaces.shop.access.edit[0]", "gke-security-groups@acme.dev", shop({ access: { edit: ["group:a@acme.dev"] } }), shop({ access: { edit: ["group:a@acme.dev"] } }, { cluster: { securityGroup: "gke-security-groups@acme.dev" } })],
  ["needs-workload-identity", "namespaces.a.serviceAccounts.b.roles", "which cloud", { ...EXISTING, namespaces: { a: { serviceAccounts: { b: { roles: [] } } } } }, { ...EXISTING, namespaces: { a: { serviceAccounts: { b: {} } } } }],
  ["invalid-value", "namespaces.shop.serviceAccounts.api.grants[0]", "exactly one of", granted({ bucket: "assets", topic: "orders" }), granted({ bucket: "assets" })],
  ["invalid-value", "namespaces.shop.serviceAccounts.api.grants[0].bucket", "without gs://", granted({ bucket: "gs://assets" }), granted({ bucket: "assets.acme.dev" })],
  ["gke-refuses", "namespaces.shop.serviceAccounts.api.grants[0].role", "roles/pubsub", granted({ topic: "orders" }), granted({ project: "acme-data" })],
  ["needs-workload-identity", "namespaces.shop.serviceAccounts.api.grants", "Remove `grants`", { ...EXISTING, namespaces: granted({ bucket: "assets" }).namespaces }, granted({ bucket: "assets" })],
]);
