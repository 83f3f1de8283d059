import * as path from "node:path";

export const ROOT = path.join(__dirname, "..", "..");
/** Between them, the configs in this folder have every key. The first has all that can stand in one file. */
export const EVERY_KEY_FOLDER = path.join(ROOT, "test", "every-key");
export const EVERY_KEY = path.join(EVERY_KEY_FOLDER, "standard.yaml");

export const GKE = { name: "demo", project: "demo-project", location: "europe-west1" };
export const DEDICATED = { key: "dedicated", value: "platform", effect: "NoSchedule" } as const;
export const TWO_POOLS = {
  general: { maxNodes: 6 },
  platform: { machineType: "e2-standard-2", labels: { "example.com/role": "platform" }, taints: [DEDICATED] },
};
export const KUBECONFIG = { path: "~/.kube/config", context: "management" };
export const EXISTING = { name: "demo", existingCluster: { kubeconfig: KUBECONFIG, nodes: { workers: { count: 3 } } } };
export const PRIVATE_CA = { internal: { privateCa: {} } };

export const internalCertificate = (name, namespace = "shop") => ({
  namespace,
  issuer: "internal",
  dnsNames: [`${name}.internal`],
});
