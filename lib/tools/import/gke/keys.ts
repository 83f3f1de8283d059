// The keys of ours that say what a running cluster or pool has. What they cannot say becomes an override.
import { asSet } from "../../../core/terraform/tokens";
import { machineOf } from "../../../google/catalog/machine-types";
import { GKE_MAX_PODS, taintEffectOf } from "../../../google/catalog/node-facts";
import { type Fields, pruned } from "../draft";
import { at } from "./attributes";

/** A value such as OPTIMIZE_UTILIZATION as our keys spell it. */
const inOurWords = (value: unknown): string | undefined =>
  typeof value === "string" ? value.toLowerCase().replaceAll("_", "-") : undefined;
const unless = (usual: unknown, value: unknown): unknown => (value === usual ? undefined : value);
const ifOn = (value: unknown): true | undefined => (value ? true : undefined);

export function networkKeys(cluster: Fields, live: Fields, project: string): Fields {
  const [, host, network] =
    /projects\/([^/]+)\/global\/networks\/(.*)/.exec(String(at(cluster, "networkConfig.network"))) ?? [];
  const [podRange, serviceRange] = ["cluster", "services"].map((use) =>
    at(live, `ip_allocation_policy.${use}_secondary_range_name`),
  );
  const subnetwork = String(at(cluster, "networkConfig.subnetwork") ?? cluster.subnetwork).replace(/.*\//, "");
  return {
    existing: pruned({
      project: unless(project, host),
      network: network ?? cluster.network,
      subnetwork,
      podRange,
      serviceRange,
    }),
    ...(!podRange && { ranges: { pods: cluster.clusterIpv4Cidr } }),
  };
}

export function clusterKeys(live: Fields): Fields {
  const get = (path: string): unknown => at(live, path);
  const isAutopilot = live.enable_autopilot === true;
  const hasIpEndpoint = get("control_plane_endpoints_config.ip_endpoints_config.enabled") !== false;
  const networks = (get("master_authorized_networks_config.cidr_blocks") ?? []) as Fields[];
  const ofStandard = {
    addOns: pruned({
      gcsFuse: ifOn(get("addons_config.gcs_fuse_csi_driver_config.enabled")),
      filestore: ifOn(get("addons_config.gcp_filestore_csi_driver_config.enabled")),
      secretManager: ifOn(get("secret_manager_config.enabled")),
      httpLoadBalancing: get("addons_config.http_load_balancing.disabled") ? false : undefined,
    }),
    gatewayApi: ifOn(get("gateway_api_config.channel") === "CHANNEL_STANDARD"),
    autoscalingProfile: unless("balanced", inOurWords(get("cluster_autoscaling.autoscaling_profile"))),
    verticalPodAutoscaling: ifOn(get("vertical_pod_autoscaling.enabled")),
  };
  return {
    asFound: true,
    mode: isAutopilot ? "autopilot" : undefined,
    labels: Object.fromEntries(Object.entries(live.resource_labels ?? {}).filter(([key]) => !key.startsWith("goog-"))),
    endpoint: !hasIpEndpoint ? undefined : get("private_cluster_config.enable_private_endpoint") ? "private" : "public",
    // A key cannot give a range its display name.
    authorizedNetworks:
      hasIpEndpoint && !networks.some((each) => each.display_name)
        ? networks.map((each) => each.cidr_block)
        : undefined,
    releaseChannel: unless("regular", inOurWords(get("release_channel.channel")))
      ?.toString()
      .replace("unspecified", ""),
    securityGroup: get("authenticator_groups_config.security_group"),
    ...(!isAutopilot && ofStandard),
    costAllocation: ifOn(get("cost_management_config.enabled")),
    binaryAuthorization: ifOn(get("binary_authorization.evaluation_mode") === "PROJECT_SINGLETON_POLICY_ENFORCE"),
    confidentialNodes: ifOn(get("confidential_nodes.enabled")),
  };
}

export function poolKeys(live: Fields, clusterZones: unknown): Fields {
  const nodes = (live.node_config ?? {}) as Fields;
  const get = (path: string): unknown => at(nodes, path);
  const [least, most] = ["min", "max"].map(
    (end) => at(live, `autoscaling.total_${end}_node_count`) as number | undefined,
  );
  const [gpu] = (nodes.guest_accelerator ?? []) as Fields[];
  const driver = inOurWords(at(gpu, "gpu_driver_installation_config.gpu_driver_version"))?.replace(
    "installation-disabled",
    "none",
  );
  const sharing = gpu?.gpu_sharing_config as Fields | undefined;
  const isBlueGreen = at(live, "upgrade_settings.strategy") === "BLUE_GREEN";
  const sorted = (zones: unknown): string => String(asSet((zones ?? []) as string[]));
  return {
    asFound: true,
    machineType: nodes.machine_type,
    ...(most && { minNodes: unless(1, least ?? 0), maxNodes: most }),
    zones: sorted(live.node_locations) === sorted(clusterZones) ? undefined : live.node_locations,
    diskType: unless(machineOf(String(nodes.machine_type)).diskTypes?.[0], nodes.disk_type),
    diskSizeGb: unless(100, nodes.disk_size_gb),
    spot: ifOn(nodes.spot),
    gpu:
      gpu &&
      pruned({
        ...{
          type: gpu.type,
          count: unless(1, gpu.count),
          driver: unless("default", driver),
          partition: gpu.gpu_partition_size,
        },
        sharing: sharing && {
          strategy: inOurWords(sharing.gpu_sharing_strategy),
          clients: sharing.max_shared_clients_per_gpu,
        },
      }),
    labels: nodes.labels,
    taints: ((nodes.taint ?? []) as Fields[]).map(({ key, value, effect }) =>
      pruned({ key, value, effect: taintEffectOf(String(effect)) }),
    ),
    serviceAccount: unless("default", nodes.service_account),
    networkTags: nodes.tags,
    resourceLabels: nodes.resource_labels,
    maxPodsPerNode: unless(GKE_MAX_PODS, live.max_pods_per_node),
    localSsds: /-lssd$|^a\d/.test(String(nodes.machine_type))
      ? undefined
      : get("ephemeral_storage_local_ssd_config.local_ssd_count") || undefined,
    bootDiskKey: nodes.boot_disk_kms_key,
    gvisor: ifOn(get("sandbox_config.type")),
    gvnic: ifOn(get("gvnic.enabled")),
    imageStreaming: ifOn(get("gcfs_config.enabled")),
    upgrade: isBlueGreen ? "blue-green" : undefined,
    maxSurge: isBlueGreen ? undefined : unless(1, at(live, "upgrade_settings.max_surge") ?? 0),
  };
}
