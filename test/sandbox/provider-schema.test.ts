// An attribute that is optional, not computed and not set by us must come back empty from GKE. If GKE fills one in, every
// plan changes it back, or replaces the resource. So each is ignored, or is named here with its reason.
import { withRig } from "../../harness/rig";
import listed from "../../lib/google/overrides/attributes.json";
import { providerAttributes } from "../../scripts/provider-attributes";
import { GKE } from "../support/configs";

const words = (text) => text.trim().split(/\s+/);

// The schema that Terraform prints does not say which blocks are computed. The first three reasons
// come from the provider's source, and the fourth is untried on Google Cloud.
const COMPUTED = "The provider computes the block, so whatever GKE says stands.";
const SUPPRESSED = "The provider hides the difference that GKE's own value makes.";
const DEFAULTED = "The provider's default is GKE's.";
const ON_REQUEST = "GKE sets it only on request.";
const LOCAL = "It never reaches GKE, or is never read back.";
const EXPLAINED = {
  google_container_cluster: {
    [COMPUTED]: words(`addons_config anonymous_authentication_config autopilot_cluster_policy_config cluster_autoscaling
      cost_management_config default_snat_status enterprise_config gateway_api_config gke_auto_upgrade_config
      identity_service_config ip_allocation_policy.auto_ipam_config ip_allocation_policy.network_tier_config
      master_authorized_networks_config mesh_certificates
      monitoring_config.advanced_datapath_observability_config
      monitoring_config.managed_prometheus.auto_monitoring_config node_pool_auto_config node_pool_defaults
      notification_config pod_autoscaling private_cluster_config.master_global_access_config
      rbac_binding_config security_posture_config service_external_ips_config vertical_pod_autoscaling
      confidential_nodes ip_allocation_policy.pod_cidr_overprovision_config node_pool`),
    [SUPPRESSED]: words(`binary_authorization dns_config fleet network_policy secret_manager_config secret_sync_config
      private_cluster_config.private_endpoint_subnetwork`),
    [DEFAULTED]:
      words(`disable_l4_lb_firewall_reconciliation enable_cilium_clusterwide_network_policy enable_fqdn_network_policy
      enable_legacy_abac enable_multi_networking ip_allocation_policy.stack_type enable_kubernetes_alpha`),
    [ON_REQUEST]: words(`allow_net_admin control_plane_endpoints_config.dns_endpoint_config.enable_k8s_certs_via_dns
      control_plane_endpoints_config.dns_endpoint_config.enable_k8s_tokens_via_dns database_encryption.key_name
      enable_k8s_beta_apis in_transit_encryption_config ip_allocation_policy.additional_ip_ranges_config
      ip_allocation_policy.additional_pod_ranges_config maintenance_policy.daily_maintenance_window
      maintenance_policy.disruption_budget maintenance_policy.maintenance_exclusion network_performance_config
      resource_labels resource_usage_export_config user_managed_keys_config description enable_autopilot
      enable_tpu`),
    [LOCAL]: words("min_master_version timeouts"),
  },
  google_container_node_pool: {
    [COMPUTED]: words(`network_config node_config.boot_disk node_config.confidential_nodes node_config.containerd_config
      node_config.gcfs_config node_config.kubelet_config node_config.linux_node_config
      node_config.windows_node_config node_config.guest_accelerator`),
    [SUPPRESSED]: words("node_config.resource_labels node_config.taint"),
    [DEFAULTED]: words("node_config.preemptible"),
    [ON_REQUEST]: words(`autoscaling.max_node_count autoscaling.min_node_count node_config.fast_socket node_config.gvnic
      node_config.resource_manager_tags node_config.storage_pools node_config.tags
      upgrade_settings.blue_green_settings node_config.boot_disk_kms_key
      node_config.enable_confidential_storage node_config.flex_start node_config.host_maintenance_policy
      node_config.local_ssd_encryption_mode node_config.max_run_duration node_config.node_group
      node_config.reservation_affinity node_config.sandbox_config node_config.secondary_boot_disks
      node_config.sole_tenant_config placement_policy queued_provisioning`),
    [LOCAL]: words("timeouts.create timeouts.update"),
  },
};

/** The paths of what `config` leaves out, in the blocks that it has. */
function unset({ attributes = {}, block_types: blocks = {} }, config, prefix = "") {
  const given = (name) => [config[name] ?? config.dynamic?.[name]?.content].flat()[0];
  return [
    ...Object.keys(attributes)
      .filter((name) => attributes[name].optional && !attributes[name].computed && config[name] === undefined)
      .map((name) => prefix + name),
    ...Object.keys(blocks).flatMap((name) =>
      given(name) ? unset(blocks[name].block, given(name), `${prefix}${name}.`) : [prefix + name],
    ),
  ];
}

test("every attribute that GKE could fill in is ignored or explained, and `overrides` knows the same ones", () =>
  withRig({}, async (rig) => {
    const { stack, sandbox } = await rig.load(GKE);
    const { provider_schemas } = JSON.parse(await sandbox.engine.run(stack, "providers schema", "-json"));
    expect(listed).toEqual(
      providerAttributes(provider_schemas["registry.terraform.io/hashicorp/google"].resource_schemas),
    );
    for (const [type, reasons] of Object.entries(EXPLAINED)) {
      const [config] = Object.values<{ lifecycle }>(stack.config.resource[type]);
      const ignored = config.lifecycle.ignore_changes.map((path) => `${path.replaceAll("[0]", "")}.`);
      const { block } = provider_schemas["registry.terraform.io/hashicorp/google"].resource_schemas[type];
      const open = unset(block, config).filter((path) => !ignored.some((each) => `${path}.`.startsWith(each)));
      expect(open.sort()).toEqual(Object.values(reasons).flat().sort());
    }
  }));
