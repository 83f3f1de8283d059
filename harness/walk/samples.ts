// The values that the walk gives each key. A choice or a flag needs none here, since the schema lists them.
import type { z } from "zod";
import { branchFor } from "../../lib/core/schema/walk";
import type { SchemaKey } from "../../scripts/schema-keys";
import { ISSUING_SAMPLES } from "./issuing-samples";

const KEYS = "projects/acme-keys/locations/europe-west1";
const keyVersion = (number: number): string => `${KEYS}/keyRings/gke/cryptoKeys/sa/cryptoKeyVersions/${number}`;
const caPools = [`${KEYS}/caPools/a`, `${KEYS}/caPools/b`];
const taints = [
  [{ key: "dedicated", value: "a", effect: "NoSchedule" }],
  [{ key: "calm", effect: "PreferNoSchedule" }],
];
const labels = [{ team: "a" }, { "example.com/tier": "1" }];
const resourceLabels = [{ env: "prod", team: "a" }, { env: "live" }];
const networkTags = [["shop"], ["egress", "web"]];
const kmsKeys = ["a", "b"].map((key) => `${KEYS}/keyRings/gke/cryptoKeys/${key}`);
const amounts = [{ cpu: "100m", memory: "64Mi" }, { cpu: 0.1 }];
const limits = [{ cpu: 1, memory: "1Gi" }, { memory: "512Mi" }];
const schedulings = [
  { tolerations: [{ key: "a", operator: "Exists" }] },
  { nodeSelector: { "kubernetes.io/os": "linux" } },
];
const preferred = (weight: number): object => ({
  podAntiAffinity: {
    preferredDuringSchedulingIgnoredDuringExecution: [
      { weight, podAffinityTerm: { topologyKey: "kubernetes.io/hostname" } },
    ],
  },
});
const spread = (maxSkew: number): object[] => [
  { maxSkew, topologyKey: "kubernetes.io/hostname", whenUnsatisfiable: "ScheduleAnyway" },
];
const SALE = { start: "2030-11-20", end: "2030-12-01" };
const VIEWER = "roles/viewer";

export const SHARED_VPC = { project: "acme-host", network: "shared", subnetwork: "gke", podRange: "pods" };
export const KUBECONFIG = { path: "/kubeconfig", context: "prod" };
export const EXISTING_GKE = { project: "acme-prod", location: "europe-west1", name: "prod" };

/** By key. `COMPONENT` stands for each of cert-manager's workloads. The first value also seeds a missing parent. */
const SAMPLES: Readonly<Record<string, readonly unknown[]>> = {
  name: ["prod", "live"],
  project: ["acme-prod", "acme-live"],
  location: ["europe-west1", "europe-west1-c"],
  state: [{ bucket: "acme-state" }],
  "state.bucket": ["acme-state", "acme-terraform"],
  "state.prefix": ["prod", "teams/prod"],
  labels: resourceLabels,
  acknowledge: [{ "no-effect": "it is planned" }, { "name-doubtful@certificates": "they are tests" }],

  "network.ranges.nodes": ["10.0.0.0/21", "10.0.0.0/20", "10.1.0.0/22"],
  "network.ranges.pods": ["10.4.0.0/14", "10.16.0.0/14"],
  "network.ranges.services": ["10.8.0.0/20", "10.9.0.0/20"],
  "network.ranges.controlPlane": ["10.10.0.0/28", "10.10.0.16/28"],
  "network.ranges.proxies": ["10.11.0.0/23", "10.12.0.0/23"],
  "network.natAddresses": [2, 1, ["office", "203.0.113.9"]],
  "network.flowLogs": [{}, true],
  "network.flowLogs.sampling": [0.1, 1],
  "network.reservedRanges": [["192.168.0.0/16"], ["172.16.0.0/12"]],
  "network.nameservers": [["192.168.0.53"], ["192.168.0.54", "192.168.0.55"]],
  "network.forwardDomains": [["corp.internal"], ["corp.internal", "."]],
  "network.existing": [SHARED_VPC],
  "network.existing.project": ["acme-host", "acme-hub"],
  "network.existing.network": ["shared", "other"],
  "network.existing.subnetwork": ["gke", "other"],
  "network.existing.podRange": ["pods", "other"],
  "network.existing.serviceRange": ["services", "other"],

  "cluster.name": ["prod", "main"],
  "cluster.labels": resourceLabels,
  "cluster.maintenance.exclusions": [
    { sale: SALE },
    { sale: SALE, launch: { start: "2030-03-01", end: "2030-03-02" } },
  ],
  "cluster.maintenance.exclusions.*": [SALE],
  "cluster.maintenance.exclusions.*.start": ["2030-11-21", "2030-11-22T18:00:00+02:00"],
  "cluster.maintenance.exclusions.*.end": ["2030-12-02", "2030-12-03T06:00:00Z"],
  "cluster.notifications.topic": ["projects/acme-prod/topics/news", "projects/acme-prod/topics/alerts"],
  "cluster.notifications.events": [["upgrade"], ["security-bulletin", "upgrade-available"]],
  "cluster.registries": [
    ["europe-docker.pkg.dev/acme-prod/apps"],
    ["gcr.io/acme-images", "europe-docker.pkg.dev/acme-prod/mirror"],
  ],
  "cluster.nodeRoles": [["roles/cloudtrace.agent"], ["roles/serviceusage.serviceUsageConsumer"]],
  "cluster.dns.domain": ["prod.internal", "live.internal"],
  "cluster.autoProvisioning": [{ limits: { cpu: 400, memory: "800Gi" } }],
  "cluster.autoProvisioning.limits": [
    { cpu: 300, memory: "900Gi", "nvidia-l4": 2 },
    { cpu: 500, memory: "1Ti" },
  ],
  "cluster.autoProvisioning.minimums": [{ cpu: 4 }, { memory: "16Gi" }],
  "cluster.autoProvisioning.diskSizeGb": [50, 200],
  "cluster.autoProvisioning.minCpuPlatform": ["Intel Skylake", "AMD Milan"],
  "cluster.autoProvisioning.networkTags": networkTags,
  "cluster.backup.schedule": ["0 1 * * *", "30 */6 * * *"],
  "cluster.backup.retainDays": [7, 14],
  "cluster.backup.lockDays": [1, 2],
  "cluster.backup.region": ["europe-west1", "europe-west4"],
  "cluster.backup.namespaces": [["shop"], ["cert-manager", "shop"]],
  "cluster.backup.applications": [{ shop: ["api"] }, { shop: ["api", "web"] }],
  "cluster.fleet.project": ["acme-fleet", "acme-hub"],
  "cluster.telemetry.metrics": [["pod", "kubelet"], ["deployment"]],
  "cluster.overrides": [
    { enable_intranode_visibility: true, enable_cilium_clusterwide_network_policy: true },
    { enable_intranode_visibility: false, mesh_certificates: { enable_certificates: true } },
  ],
  "cluster.authorizedNetworks": [["10.200.0.0/16"], ["10.201.0.0/16", "10.202.0.0/16"]],
  "cluster.version": ["1.34", "1.35"],
  "cluster.securityGroup": ["gke-security-groups@acme.dev", "gke-security-groups@acme.io"],
  "cluster.maintenance.days": [["mon", "tue"], ["sun"]],
  "cluster.maintenance.start": ["03:00", "22:30"],
  "cluster.maintenance.hours": [8, 4],
  "cluster.controlPlane.logs": [["apiserver"], ["scheduler", "controller-manager"]],
  "cluster.controlPlane.metrics": [["scheduler", "controller-manager"], ["apiserver"]],
  "cluster.controlPlane.keys.secrets": kmsKeys,
  "cluster.controlPlane.keys.clusterCa": caPools,
  "cluster.controlPlane.keys.etcdApiCa": caPools,
  "cluster.controlPlane.keys.etcdPeerCa": caPools,
  "cluster.controlPlane.keys.aggregationCa": caPools,
  "cluster.controlPlane.keys.serviceAccountSigning": [[keyVersion(1)], [keyVersion(2)]],
  "cluster.controlPlane.keys.serviceAccountVerification": [[keyVersion(1), keyVersion(2)], [keyVersion(2)]],

  nodePools: [{ extra: {} }, { general: { maxNodes: 5 }, other: {} }],
  "nodePools.*.machineType": ["n1-standard-4", "c4a-standard-4", "c3-standard-4-lssd", "g2-standard-4"],
  "nodePools.*.minNodes": [0, 2],
  "nodePools.*.maxNodes": [4, 9],
  "nodePools.*.labels": labels,
  "nodePools.*.taints": taints,
  "nodePools.*.zones": [["europe-west1-b"], ["europe-west1-c", "europe-west1-d"]],
  "nodePools.*.diskSizeGb": [50, 200],
  "nodePools.*.maxPodsPerNode": [32, 64],
  "nodePools.*.maxSurge": [0, 3],
  "nodePools.*.gpu": [{ type: "nvidia-tesla-t4" }],
  "nodePools.*.gpu.type": ["nvidia-tesla-t4", "nvidia-tesla-p4"],
  "nodePools.*.gpu.count": [2, 4],
  "nodePools.*.gpu.sharing": [{ clients: 2 }],
  "nodePools.*.gpu.sharing.clients": [3, 4],
  "nodePools.*.gpu.partition": ["1g.5gb", "2g.10gb"],
  "nodePools.*.resourceLabels": resourceLabels,
  "nodePools.*.networkTags": networkTags,
  "nodePools.*.reservation": ["none", "training"],
  "nodePools.*.bootDiskKey": kmsKeys,
  "nodePools.*.localSsds": [1, 2],
  "nodePools.*.serviceAccount": ["a", "b"].map((name) => `nodes-${name}@acme-prod.iam.gserviceaccount.com`),
  "nodePools.*.overrides": [
    { management: { auto_repair: false }, node_config: { kubelet_config: { pod_pids_limit: 2048 } } },
    {
      node_config: {
        metadata: { "disable-legacy-endpoints": "true", note: "${not} %{ours}" },
        advanced_machine_features: { threads_per_core: 1 },
      },
    },
  ],
  "NODES.taints[].key": ["dedicated", "example.com/reserved"],
  "NODES.taints[].value": ["a", "b"],

  existingCluster: [{ gke: EXISTING_GKE }, { kubeconfig: KUBECONFIG }],
  "existingCluster.kubeconfig": [KUBECONFIG],
  "existingCluster.kubeconfig.path": ["/kubeconfig", "/other"],
  "existingCluster.kubeconfig.context": ["prod", "staging"],
  "existingCluster.gke": [EXISTING_GKE],
  "existingCluster.gke.project": ["acme-prod", "acme-live"],
  "existingCluster.gke.location": ["europe-west1", "europe-west4"],
  "existingCluster.gke.name": ["prod", "staging"],
  "existingCluster.nodes": [{ workers: { count: 3 } }, { workers: { count: 4 } }],
  "existingCluster.nodes.*": [{ count: 1 }],
  "existingCluster.nodes.*.count": [1, 2],
  "existingCluster.nodes.*.labels": labels,
  "existingCluster.nodes.*.taints": taints,
  "existingCluster.nodes.*.allocatable": [{ cpu: 4 }, { memory: "8Gi" }],

  namespaces: [{ shop: {} }, { shop: {}, tools: {} }],
  "namespaces.*.labels": labels,
  "namespaces.*.annotations": [{ owner: "echo ${HOME}" }, { "example.com/note": "{{ two }}" }],
  "namespaces.*.quota": [{ pods: 10 }, { "count/jobs.batch": 5, "services.nodeports": 0 }],
  "namespaces.*.defaultResources.requests": amounts,
  "namespaces.*.defaultResources.limits": limits,
  "namespaces.*.access.admin": [["user:a@acme.dev"], ["user:a@acme.dev", "user:b@acme.dev"]],
  "namespaces.*.access.edit": [["user:b@acme.dev"], ["user:c@acme.dev"]],
  "namespaces.*.access.view": [["user:c@acme.dev", "user:d@acme.dev"], ["user:d@acme.dev"]],
  "namespaces.*.serviceAccounts": [{ api: {} }, { default: {}, worker: {} }],
  "namespaces.*.serviceAccounts.*.roles": [["roles/cloudsql.client"], ["roles/pubsub.viewer"]],
  "namespaces.*.serviceAccounts.*.grants": [
    [{ role: VIEWER, bucket: "acme-assets" }],
    [{ role: VIEWER, project: "acme-prod" }],
  ],
  "namespaces.*.serviceAccounts.*.grants[].role": [VIEWER, "roles/editor"],
  "namespaces.*.serviceAccounts.*.grants[].bucket": ["acme-assets", "acme-logs"],
  "namespaces.*.serviceAccounts.*.grants[].secret": ["database", "projects/acme-vault/secrets/database"],
  "namespaces.*.serviceAccounts.*.grants[].topic": ["orders", "projects/acme-bus/topics/orders"],
  "namespaces.*.serviceAccounts.*.grants[].subscription": ["orders", "refunds"],
  "namespaces.*.serviceAccounts.*.grants[].project": ["acme-analytics", "acme-prod"],

  "certManager.namespace": ["cert-manager", "certs"],
  "certManager.version": ["v1.20.3", "v1.21.1"],
  "certManager.operatorVersion": ["1.18", "1.20"],
  "certManager.chart": ["oci://registry.corp.internal/a/cert-manager", "oci://registry.corp.internal/b/cert-manager"],
  "certManager.imageRegistry": ["europe-docker.pkg.dev/acme-prod/mirror", "registry.corp.internal/mirror"],
  "certManager.imagePullSecrets": [[{ name: "mirror", dockerConfigFile: "/mirror.json" }], ["provided"]],
  "certManager.imagePullSecrets[].name": ["mirror", "registry"],
  "certManager.imagePullSecrets[].dockerConfigFile": ["/mirror.json", "/registry.json"],
  "certManager.scheduling.nodePool": ["workers", "infra", "general"],
  "certManager.scheduling.nodeSelector": [{ "kubernetes.io/os": "linux" }, {}],
  "certManager.scheduling.tolerations": [[{ key: "a", effect: "NoExecute" }], [{ operator: "Exists" }]],
  "certManager.scheduling.tolerations[].key": ["a", "b"],
  "certManager.scheduling.tolerations[].value": ["one", "two"],
  "certManager.scheduling.tolerations[].effect": ["NoExecute", "NoSchedule"],
  "certManager.scheduling.tolerations[].tolerationSeconds": [60, 300],
  "certManager.scheduling.affinity": [preferred(10), preferred(20)],
  "certManager.scheduling.topologySpreadConstraints": [spread(1), spread(2)],
  "certManager.COMPONENT.replicas": [1, 2],
  "certManager.COMPONENT.resources.requests": amounts,
  "certManager.COMPONENT.resources.limits": limits,
  "certManager.COMPONENT.scheduling": schedulings,
  "certManager.values": [{ podLabels: { team: "a" } }, { global: { priorityClassName: "system-cluster-critical" } }],

  ...ISSUING_SAMPLES,
};

export function listedSamples(key: string): readonly unknown[] | undefined {
  const general = key
    .replace(/(?<=^certManager\.)(controller|webhook|cainjector|startupapicheck|solver)\b/, "COMPONENT")
    .replace(/^(nodePools|existingCluster\.nodes)\.\*(?=\.taints\[)/, "NODES");
  return SAMPLES[general];
}

/** None for a key that is neither listed nor a choice. A map with fixed keys is then walked through those. */
export function samplesOf({ path, schema }: SchemaKey): readonly unknown[] {
  const branch = branchFor(schema, "scalar");
  const choices = { enum: (branch as z.ZodEnum).options, boolean: [true, false], object: [{}] };
  return listedSamples(path) ?? choices[branch.def.type as keyof typeof choices] ?? [];
}
