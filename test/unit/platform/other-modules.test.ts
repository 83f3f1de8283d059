// The clusters and pools of twelve examples of two other GKE modules, in this file's keys. docs/environments.md names them.
import { only, synth } from "../../support/check";
import { gke } from "../../support/rule-configs";

const serviceAccount = "nodes@demo-project.iam.gserviceaccount.com";
const SUBNET = { network: "vpc", subnetwork: "gke" };
const NAMED = { existing: { ...SUBNET, podRange: "pods", serviceRange: "services" } };
const PRIVATE = { endpoint: "private", authorizedNetworks: ["10.0.0.0/20"] };
const ZONAL = { location: "europe-west1-b", network: NAMED };
const SMALL_SPOT = {
  labels: { environment: "dev" },
  serviceAccount,
  diskSizeGb: 50,
  diskType: "pd-ssd",
  localSsds: 1,
  gvnic: true,
  spot: true,
};
const beside = (other) => ({ ...ZONAL, nodePools: { general: {}, other } });

// prettier-ignore
const EXAMPLES: [string, object, object][] = [
  ["simple_regional", { network: NAMED, nodePools: { general: { serviceAccount } }, cluster: { costAllocation: true, binaryAuthorization: true, fleet: {}, addOns: { gcsFuse: true, statefulHa: true } } },
    { fleet: { project: "demo-project" }, addons_config: { stateful_ha_config: { enabled: true }, gcs_fuse_csi_driver_config: { enabled: true } } }],
  ["simple_regional_private", { network: { existing: { ...SUBNET, podRange: "pods" } }, nodePools: { "pool-01": { maxNodes: 100, diskType: "pd-standard", maxPodsPerNode: 12, serviceAccount } },
    cluster: { ...PRIVATE, addOns: { secretManager: true }, overrides: { default_max_pods_per_node: 20, enable_k8s_beta_apis: { enabled_apis: ["resource.k8s.io/v1beta1/deviceclasses"] } } } },
    { secret_manager_config: { enabled: true }, default_max_pods_per_node: 20 }],
  ["shared_vpc", { network: { existing: { ...NAMED.existing, project: "acme-host" } }, nodePools: { general: { serviceAccount } } },
    { network: "projects/acme-host/global/networks/vpc" }],
  ["simple_regional_cluster_autoscaling", { network: NAMED, nodePools: { general: { maxPodsPerNode: 20, networkTags: ["egress-internet"], serviceAccount } }, cluster: { autoscalingProfile: "optimize-utilization",
    autoProvisioning: { limits: { cpu: 86, memory: "256Gi" }, minimums: { cpu: 4, memory: "16Gi" }, minCpuPlatform: "Intel Skylake", diskType: "pd-standard", diskSizeGb: 100, networkTags: ["egress-internet"] } } },
    { cluster_autoscaling: { autoscaling_profile: "OPTIMIZE_UTILIZATION", resource_limits: [{ resource_type: "cpu", minimum: 4, maximum: 86 }, { resource_type: "memory", minimum: 16, maximum: 256 }] } }],
  ["node_pool_update_variant", { ...ZONAL, network: { ...NAMED, ranges: { controlPlane: "172.16.0.0/28" } }, cluster: PRIVATE, acknowledge: { "machine-mismatch@nodePools.pool-02.diskType": "the example has it" }, nodePools: {
    "pool-01": { maxNodes: 2, serviceAccount, labels: { example: "true" }, networkTags: ["all-nodes"], overrides: { node_config: { metadata: { "shutdown-script": "sync" } } } },
    "pool-02": { machineType: "g2-standard-4", maxNodes: 2, diskSizeGb: 30, diskType: "pd-standard", gpu: { type: "nvidia-l4" }, serviceAccount, overrides: { management: { auto_repair: false } } } } },
    { private_cluster_config: { master_ipv4_cidr_block: "172.16.0.0/28" } }],
  ["private_zonal_with_networking", { ...ZONAL, network: { ranges: { controlPlane: "172.16.0.0/28" } }, cluster: PRIVATE },
    { location: "europe-west1-b", private_cluster_config: { enable_private_endpoint: true } }],
  ["Cloud DNS", { ...ZONAL, cluster: { dns: { provider: "cloud-dns", domain: "gke.local" } } },
    { dns_config: { cluster_dns: "CLOUD_DNS", cluster_dns_scope: "CLUSTER_SCOPE", cluster_dns_domain: "gke.local" } }],
  ["Backup for GKE", { ...ZONAL, cluster: { backup: { region: "europe-west2", schedule: "0 9 * * 1", applications: { shop: ["api", "web"] } } } },
    { addons_config: { gke_backup_agent_config: { enabled: true } } }],
  ["Monitoring configuration", { ...ZONAL, cluster: { controlPlane: { metrics: ["apiserver", "controller-manager", "scheduler"] }, telemetry: { metrics: ["cadvisor", "daemonset", "deployment", "hpa", "pod", "statefulset", "storage"] } } },
    { monitoring_config: { managed_prometheus: { enabled: true } } }],
  ["Automatic creation of new secondary ranges", { ...ZONAL, network: { existing: SUBNET, ranges: { pods: "/14", services: "/20" } } },
    { ip_allocation_policy: { cluster_ipv4_cidr_block: "/14", services_ipv4_cidr_block: "/20" } }],
  ["Node & node pool configuration", beside({ ...SMALL_SPOT, machineType: "n2-standard-2", maxNodes: 10, overrides: { management: { auto_upgrade: false } } }),
    { location: "europe-west1-b" }],
  ["GPU Node & node pool configuration", beside({ ...SMALL_SPOT, machineType: "a2-highgpu-1g", gpu: { type: "nvidia-tesla-a100", driver: "latest" } }),
    { location: "europe-west1-b" }],
];

test.each(EXAMPLES)("%s can be written", (_, config, expected) => {
  expect(only(synth(gke(config)), "google_container_cluster")).toMatchObject(expected);
});
