// A cluster or a pool as GKE's API gives it, turned into the provider's attributes.
import { valueAt } from "../../../core/key-paths";
import { attributesIn, type ResourceType } from "../../../google/overrides/attributes";
import type { Fields } from "../draft";

/** By attribute. It is a path from the enclosing block's own object, or a function of that and of the whole resource. */
type Sources = Readonly<Record<string, string | ((own: Fields, whole: Fields) => unknown) | undefined>>;

export const at = (value: unknown, path: string): unknown => valueAt(value, path.split("."));
const asWord = (value: unknown): unknown => (typeof value === "boolean" ? String(value).toUpperCase() : undefined);

const ofNetwork = (names: string): Sources =>
  Object.fromEntries(
    names.split(" ").map((name) => [name, (cluster: Fields): unknown => fieldOf(cluster.networkConfig, name)]),
  );

const OF_NODES: Sources = {
  "node_config.guest_accelerator": "accelerators",
  "node_config.guest_accelerator.type": "acceleratorType",
  "node_config.guest_accelerator.count": "acceleratorCount",
  "node_config.logging_variant": "loggingConfig.variantConfig.variant",
  "node_config.resource_manager_tags": "resourceManagerTags.tags",
  "node_config.taint": "taints",
  "node_config.linux_node_config.hugepages_config": "hugepages",
  "node_config.sole_tenant_config.node_affinity": "nodeAffinities",
  "node_config.kubelet_config.insecure_kubelet_readonly_port_enabled": (own) =>
    asWord(own.insecureKubeletReadonlyPortEnabled),
};

const SOURCES: Readonly<Record<ResourceType, Sources>> = {
  google_container_node_pool: {
    ...OF_NODES,
    node_config: "config",
    node_locations: "locations",
    max_pods_per_node: "maxPodsConstraint.maxPodsPerNode",
    autoscaling: ({ autoscaling }) => (at(autoscaling, "enabled") ? autoscaling : undefined),
    "network_config.additional_pod_network_configs.max_pods_per_node": "maxPodsPerNode.maxPodsPerNode",
    "network_config.pod_cidr_overprovision_config.disabled": "disable",
  },
  google_container_cluster: {
    ...ofNetwork(
      "datapath_provider default_snat_status disable_l4_lb_firewall_reconciliation dns_config enable_cilium_clusterwide_network_policy enable_fqdn_network_policy",
    ),
    ...ofNetwork(
      "enable_intranode_visibility enable_l4_ilb_subsetting enable_multi_networking gateway_api_config in_transit_encryption_config",
    ),
    ...ofNetwork("network_performance_config private_ipv6_google_access service_external_ips_config"),
    allow_net_admin: "autopilot.workloadPolicyConfig.allowNetAdmin",
    cluster_autoscaling: "autoscaling",
    "cluster_autoscaling.enabled": "enableNodeAutoprovisioning",
    "cluster_autoscaling.auto_provisioning_defaults": "autoprovisioningNodePoolDefaults",
    "cluster_autoscaling.auto_provisioning_defaults.disk_size": "diskSizeGb",
    "cluster_autoscaling.default_compute_class_enabled": "defaultComputeClassConfig.enabled",
    default_max_pods_per_node: "defaultMaxPodsConstraint.maxPodsPerNode",
    enable_autopilot: "autopilot.enabled",
    enable_legacy_abac: "legacyAbac.enabled",
    enable_shielded_nodes: "shieldedNodes.enabled",
    ip_allocation_policy: ({ ipAllocationPolicy: policy }) => (at(policy, "useIpAliases") ? policy : undefined),
    "ip_allocation_policy.additional_ip_ranges_config": "additionalIpRangesConfigs",
    "ip_allocation_policy.pod_cidr_overprovision_config.disabled": "disable",
    "logging_config.enable_components": "componentConfig.enableComponents",
    "maintenance_policy.daily_maintenance_window": "window.dailyMaintenanceWindow",
    "maintenance_policy.recurring_window": "window.recurringWindow",
    "maintenance_policy.recurring_window.start_time": "window.startTime",
    "maintenance_policy.recurring_window.end_time": "window.endTime",
    "maintenance_policy.maintenance_exclusion": (policy) =>
      Object.entries((at(policy, "window.maintenanceExclusions") ?? {}) as Record<string, Fields>).map(
        ([exclusionName, each]) => ({ ...each, exclusionName, exclusionOptions: each.maintenanceExclusionOptions }),
      ),
    "maintenance_policy.maintenance_exclusion.exclusion_options.scope": ({ scope }) => scope ?? "NO_UPGRADES",
    "master_auth.client_certificate_config": (auth) => ({ issueClientCertificate: Boolean(auth.clientCertificate) }),
    master_authorized_networks_config: (cluster) =>
      [
        at(cluster, "controlPlaneEndpointsConfig.ipEndpointsConfig.authorizedNetworksConfig"),
        cluster.masterAuthorizedNetworksConfig,
      ].find((each) => at(each, "enabled")),
    "monitoring_config.enable_components": "componentConfig.enableComponents",
    "monitoring_config.managed_prometheus": "managedPrometheusConfig",
    networking_mode: (cluster) => (at(cluster, "ipAllocationPolicy.useIpAliases") ? "VPC_NATIVE" : "ROUTES"),
    "node_pool_auto_config.resource_manager_tags": "resourceManagerTags.tags",
    "node_pool_auto_config.node_kubelet_config.insecure_kubelet_readonly_port_enabled": (own) =>
      asWord(own.insecureKubeletReadonlyPortEnabled),
    "node_pool_defaults.node_config_defaults.insecure_kubelet_readonly_port_enabled": (own) =>
      asWord(at(own, "nodeKubeletConfig.insecureKubeletReadonlyPortEnabled")),
    "node_pool_defaults.node_config_defaults.logging_variant": "loggingConfig.variantConfig.variant",
    "private_cluster_config.enable_private_nodes": (own, cluster) =>
      at(cluster, "networkConfig.defaultEnablePrivateNodes") ?? own.enablePrivateNodes,
    "private_cluster_config.enable_private_endpoint": (_, cluster) =>
      !at(cluster, "controlPlaneEndpointsConfig.ipEndpointsConfig.enablePublicEndpoint"),
    "private_cluster_config.master_global_access_config": (_, cluster) => ({
      enabled: at(cluster, "controlPlaneEndpointsConfig.ipEndpointsConfig.globalAccess"),
    }),
    "private_cluster_config.private_endpoint_subnetwork": (_, cluster) =>
      at(cluster, "controlPlaneEndpointsConfig.ipEndpointsConfig.privateEndpointSubnetwork"),
    "resource_usage_export_config.enable_resource_consumption_metering": "consumptionMeteringConfig.enabled",
  },
};

/** Most attributes are their field's name in another case. */
function fieldOf(object: unknown, attribute: string): unknown {
  const letters = attribute.replaceAll("_", "");
  return Object.entries(object ?? {}).find(([key]) => key.toLowerCase() === letters)?.[1] as unknown;
}

export function attributesOf(type: ResourceType, whole: Fields, own: Fields = whole, block: string = ""): Fields {
  const entries = attributesIn(type, block).flatMap(({ name, path, type: kind }) => {
    const source = SOURCES[type][path];
    const value = typeof source === "function" ? source(own, whole) : source ? at(own, source) : fieldOf(own, name);
    if (value === undefined || value === null || (typeof value === "string" && /_UNSPECIFIED$/.test(value))) return [];
    const inner = (each: unknown): Fields => attributesOf(type, whole, each as Fields, path);
    const converted =
      kind === "block"
        ? inner(value)
        : kind === "blocks"
          ? [value].flat().map(inner)
          : kind === "number"
            ? Number(value)
            : value;
    return [[name, converted] as const];
  });
  return Object.fromEntries(entries);
}
