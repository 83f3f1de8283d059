// The GKE cluster itself, with its pools.
import * as path from "node:path";
import type { TerraformResource } from "cdktf";
import { Construct } from "constructs";
import { UserError } from "../../../core/errors";
import { valueAt } from "../../../core/key-paths";
import { sum } from "../../../core/sum";
import { gkeTaints, POOL_LABEL } from "../../../google/catalog/node-facts";
import { CLUSTER_RESOURCE } from "../../../google/cluster/schema";
import { POOL_RESOURCE } from "../../../google/node-pool/schema";
import type { PlatformStackProps } from "../../../platform/props";
import { PlatformStack } from "../../../platform/stack";
import type { GoogleClient } from "../../preflight/google-client";
import { addressOf } from "../../preflight/inventory";
import { relativeName } from "../../sandbox/google/api";
import { CLUSTER_DEFAULTS, POOL_DEFAULTS } from "../../sandbox/google/gke-defaults";
import { type Draft, type Fields, pruned } from "../draft";
import { unusedKey } from "../keys";
import { at, attributesOf } from "./attributes";
import { commentOnHardening } from "./hardening";
import { clusterKeys, networkKeys, poolKeys } from "./keys";
import { overridesFor } from "./overrides";

/** Its identity and its network have keys. The rest is not kept in GKE, or describes its first nodes. */
const CLUSTER_SKIPS = String.raw`name|project|location|network|subnetwork|deletion_\w+|timeouts|initial_node_count|remove_default_node_pool|node_(config|pool|version)|min_master_version|resource_labels|ip_allocation_policy\.\w+(cidr_block|range_name)|cluster_autoscaling\.auto_provisioning_locations`;
/** The provider refuses these beside Autopilot, or GKE decides them there. */
const AUTOPILOT_SKIPS = String.raw`addons_config|network_policy|enable_(shielded_nodes|intranode_visibility)|dns_config|gateway_api_config|node_pool_defaults|vertical_pod_autoscaling|workload_identity_config|cluster_autoscaling\.(enabled|resource_limits|autoscaling_profile)|cluster_autoscaling\.auto_provisioning_defaults\.(?!service_account|oauth_scopes|boot_disk_kms_key)\w+`;
const POOL_SKIPS = String.raw`name(_prefix)?|cluster|project|location|version|timeouts|initial_node_count|node_(count|locations|drain_config)|network_config\.(pod_ipv4_cidr_block|subnetwork|create_pod_range)|node_config\.(taint|boot_disk\.(disk_type|size_gb)|kubelet_config\.max_parallel_image_pulls)`;
const skipping = (...patterns: string[]): RegExp => new RegExp(`^(${patterns.join("|")})$`);

export interface GkeName {
  readonly project: string;
  readonly location: string;
  readonly name: string;
}

export async function readGke(google: GoogleClient, { project, location, name }: GkeName): Promise<Fields> {
  const cluster = await google.get<Fields>("container", `projects/${project}/locations/${location}/clusters/${name}`);
  if (!cluster) {
    throw new UserError(
      `The project ${project} has no cluster ${name} in ${location}. \`gcloud container clusters list\` shows those that it has.`,
    );
  }
  // A pool that does not scale itself has its size only in its instance groups.
  for (const pool of ((cluster.nodePools ?? []) as Fields[]).filter((each) => !at(each, "autoscaling.enabled"))) {
    const sizes = ((pool.instanceGroupUrls ?? []) as string[]).map(async (link) => {
      const place = relativeName(link);
      const groups = await google.list<Fields>("compute", `${path.posix.dirname(place)}?maxResults=500`, "items");
      return Number(groups.find(({ selfLink }) => String(selfLink).endsWith(place))?.targetSize ?? 0);
    });
    pool.nodesInEachZone = Math.floor(sum(await Promise.all(sizes)) / Math.max(sizes.length, 1));
  }
  return cluster;
}

/** Without the taints and the labels that GKE adds by itself, and would refuse from us. */
function poolAttributes(pool: Fields): Fields {
  const live = attributesOf(POOL_RESOURCE.type, pool);
  const nodes = live.node_config as Fields;
  const ofGke = gkeTaints(
    {
      machineType: String(nodes.machine_type),
      gpuType: at(nodes, "guest_accelerator.0.type") as string | undefined,
      gvisor: Boolean(nodes.sandbox_config),
    },
    true,
  ).map(({ key }) => key);
  const own = (map: unknown): Fields =>
    Object.fromEntries(Object.entries(map ?? {}).filter(([key]) => !/^(goog-|sandbox\.gke\.io\/)/.test(key)));
  nodes.taint = ((nodes.taint ?? []) as Fields[]).filter(({ key }) => !ofGke.includes(String(key)));
  Object.assign(nodes, { labels: own(nodes.labels), resource_labels: own(nodes.resource_labels) });
  return live;
}

/** Adds the keys and the overrides. Returns the marks. */
export function addGke(cluster: Fields, { project, location, name }: GkeName, draft: Draft): Fields {
  const live = attributesOf(CLUSTER_RESOURCE.type, cluster);
  const keys = pruned({ name: name === draft.config.name ? undefined : name, ...clusterKeys(live) }) ?? {};
  const pools = new Map<string, { pool: Fields; live: Fields }>();
  const nodePools: Record<string, Fields> = {};
  for (const pool of live.enable_autopilot ? [] : ((cluster.nodePools ?? []) as Fields[])) {
    if (at(pool, "autoscaling.autoprovisioned")) {
      draft.leftAlone.set(`The pool ${String(pool.name)}`, "GKE provisions and removes it by itself");
      continue;
    }
    const attributes = poolAttributes(pool);
    const key = unusedKey(nodePools, String(valueAt(attributes, ["node_config", "labels", POOL_LABEL]) ?? pool.name));
    pools.set(key, { pool, live: attributes });
    nodePools[key] = pruned(poolKeys(attributes, cluster.locations)) ?? {};
  }
  if (pools.size === 0 && !live.enable_autopilot) {
    throw new UserError(
      `The cluster ${name} has no node pool of its own, and a config needs one. Add one, or leave out --gke.`,
    );
  }
  const config = { project, location, network: networkKeys(cluster, live, project), cluster: keys, nodePools };

  const props = { ...config, name: draft.config.name, certManager: { installer: "none" } } as PlatformStackProps;
  const stack = new PlatformStack(new Construct(undefined as never, ""), "import", props);
  const written = stack.toTerraform() as Fields;
  const blockOf = (resource: TerraformResource): unknown => at(written, `resource.${addressOf(resource)}`);

  const skipped = skipping(CLUSTER_SKIPS, ...(live.enable_autopilot ? [AUTOPILOT_SKIPS] : []));
  keys.overrides = overridesFor(
    { type: CLUSTER_RESOURCE.type, skipped },
    blockOf(stack.cluster.resource),
    live,
    attributesOf(CLUSTER_RESOURCE.type, {
      ...CLUSTER_DEFAULTS,
      controlPlaneEndpointsConfig: { ipEndpointsConfig: { enablePublicEndpoint: true } },
    }),
  );
  const usual = attributesOf(POOL_RESOURCE.type, {
    ...POOL_DEFAULTS,
    config: { ...POOL_DEFAULTS.config, metadata: { "disable-legacy-endpoints": "true" } },
    networkConfig: {
      podRange: at(live, "ip_allocation_policy.cluster_secondary_range_name"),
      enablePrivateNodes: at(live, "private_cluster_config.enable_private_nodes"),
    },
  });
  for (const { key, resource } of stack.cluster.nodePools) {
    const { pool, live } = pools.get(key) as { pool: Fields; live: Fields };
    const overrides = overridesFor(
      { type: POOL_RESOURCE.type, skipped: skipping(POOL_SKIPS) },
      blockOf(resource),
      live,
      usual,
    );
    // The provider takes only one of the two counts.
    const size =
      pool.nodesInEachZone === undefined ? undefined : { node_count: pool.nodesInEachZone, initial_node_count: null };
    nodePools[key] = pruned({ ...nodePools[key], overrides: { ...size, ...overrides } }) ?? {};
  }

  Object.assign(draft.config, config);
  commentOnHardening(draft, ["cluster", "overrides"]);
  for (const key of pools.keys()) commentOnHardening(draft, ["nodePools", key, "overrides"]);
  return { cluster: true, nodePools: Object.fromEntries([...pools].map(([key, { pool }]) => [key, pool.name])) };
}
