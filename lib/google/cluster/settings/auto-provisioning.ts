import type { ContainerCluster } from "@cdktf/provider-google/lib/container-cluster";
import * as z from "zod";
import { finding } from "../../../core/findings/findings";
import { known } from "../../../core/findings/view";
import { valueAt } from "../../../core/key-paths";
import {
  atSynth,
  checked,
  count,
  defaulted,
  matching,
  named,
  nonEmptyText,
  onChange,
  optional,
} from "../../../core/schema/building-blocks";
import { Memory } from "../../../core/terraform/memory";
import { encodeText } from "../../../core/terraform/text";
import { asSet, isToken, mapValues } from "../../../core/terraform/tokens";
import { parseQuantity, type Quantity } from "../../../kubernetes/quantity";
import { quantity } from "../../../kubernetes/schema";
import { diskSizeFindings } from "../../catalog/rules";
import { HARDENED_NODES } from "../../node-pool/hardening";
import { diskType } from "../../node-pool/settings/disk";
import type { ClusterSettings } from "../../props";
import { networkTags } from "../../schema";
import { type ClusterScope, type ClusterSetting, type LastingKeys, LASTS } from "../setting";

const GIB = 2 ** 30;

/** GKE counts memory in whole gigabytes. A token for it is taken to be in those already. */
function inGkeUnits(resource: string, amount: Quantity): number {
  return isToken(amount)
    ? (amount as number)
    : Math.floor((parseQuantity(amount) ?? 0) / (resource === "memory" ? GIB : 1));
}

const amounts = checked(
  atSynth(
    z.record(
      matching(/^(cpu|memory|(nvidia|tpu)-[-a-z0-9]+)$/, "cpu, memory, or an accelerator such as nvidia-l4"),
      quantity,
    ),
  ),
  ({ memory }) => {
    const bytes = parseQuantity(memory);
    return (
      Boolean(bytes) &&
      (bytes ?? 0) < GIB &&
      `memory: ${memory} is less than a gigabyte. Write it with its unit, such as 800Gi.`
    );
  },
);

const autoProvisioning = z.strictObject({
  enabled: onChange(
    "in place",
    defaulted(atSynth(z.boolean()), "Whether GKE makes pools. Those that it has made stay.", true),
    LASTS,
  ),
  limits: optional(
    amounts,
    "The most `cpu`, `memory` and GPUs of each type that the whole cluster may have, your own pools included. The first two are required.",
  ),
  minimums: optional(amounts, "What the autoscaler never goes below, under the same names."),
  diskType: optional(diskType, "The kind of each provisioned node's boot disk.", "pd-standard"),
  diskSizeGb: optional(count(10, 65_536), "The size of that disk, in GB.", "100"),
  minCpuPlatform: optional(nonEmptyText, "The oldest processor to use, such as `Intel Skylake`.", "any"),
  networkTags: optional(networkTags, "Network tags of the provisioned nodes, which firewall rules select by."),
});

/** In cores, bytes and pieces, if GKE provisions pools. An unknown limit is no limit. */
export function provisioningLimits({ autoProvisioning, mode }: ClusterSettings): Record<string, number> | undefined {
  if (!autoProvisioning?.enabled || mode === "autopilot") return undefined;
  return mapValues(autoProvisioning.limits ?? {}, (amount) => parseQuantity(amount) ?? Infinity);
}

/** What Autopilot has for no limit. */
export const UNLIMITED = 1_000_000_000;

/** Remembers that something was used. While it is not, returns the `for_each` of a block that only such a cluster gets. */
function onceUsed(cluster: ClusterScope, id: string, isUsed: boolean, items: string): { for_each: string } | undefined {
  const memory = new Memory(cluster, id, () => (isUsed ? { value: "used" } : { value: "never used", keep: true }));
  return isUsed ? undefined : { for_each: `\${${memory.address}.input == "used" ? ${items} : []}` };
}

/** The provider leaves the tags when their block goes. An empty list removes them, but where there were none it never plans empty. */
function clearRemovedTags(
  { autoProvisioning, overrides }: ClusterSettings,
  cluster: ClusterScope,
  resource: ContainerCluster,
): void {
  if (valueAt(overrides, ["node_pool_auto_config", "network_tags"])) return;
  const hasTags = Boolean(autoProvisioning?.enabled && autoProvisioning.networkTags?.length);
  const ifUsed = onceUsed(cluster, "provisioned-tags", hasTags, "[1]");
  if (!ifUsed) return;
  const noTags = { ...ifUsed, content: { tags: [] } };
  if (overrides?.node_pool_auto_config) resource.addOverride("node_pool_auto_config.dynamic.network_tags", noTags);
  else resource.addOverride("dynamic.node_pool_auto_config", { ...ifUsed, content: { network_tags: { tags: [] } } });
}

/** The provider cannot remove the limits, and they would go on holding back the cluster's own pools. */
function liftLeftLimits(
  { autoProvisioning }: ClusterSettings,
  cluster: ClusterScope,
  resource: ContainerCluster,
): void {
  const ifUsed = onceUsed(cluster, "provisioned-limits", autoProvisioning?.enabled === true, '["cpu", "memory"]');
  const content = { resource_type: "${resource_limits.value}", minimum: 0, maximum: UNLIMITED };
  if (ifUsed) resource.addOverride("cluster_autoscaling.dynamic.resource_limits", { ...ifUsed, content });
}

export const autoProvisioningSetting: ClusterSetting = {
  keys: {
    autoProvisioning: optional(
      named("AutoProvisioningOptions", autoProvisioning),
      "Lets GKE make pools for the pods that fit none of yours. Their nodes are hardened as yours are.",
    ),
  },

  attributes: {
    "cluster_autoscaling.enabled": "autoProvisioning",
    "cluster_autoscaling.resource_limits": "autoProvisioning.limits",
    "cluster_autoscaling.auto_provisioning_defaults.disk_type": "autoProvisioning.diskType",
    "cluster_autoscaling.auto_provisioning_defaults.disk_size": "autoProvisioning.diskSizeGb",
    "cluster_autoscaling.auto_provisioning_defaults.min_cpu_platform": "autoProvisioning.minCpuPlatform",
  },

  terraform({ autoProvisioning, mode }, { nodeServiceAccount }) {
    if (!autoProvisioning || mode === "autopilot") return {};
    const {
      enabled,
      limits = {},
      minimums = {},
      diskType,
      diskSizeGb,
      minCpuPlatform,
      networkTags = [],
    } = autoProvisioning;
    const { oauthScopes, shieldedInstanceConfig } = HARDENED_NODES;
    const resourceLimits = asSet(Object.keys(limits)).map((resourceType) => ({
      resourceType,
      minimum: inGkeUnits(resourceType, minimums[resourceType] ?? 0),
      maximum: inGkeUnits(resourceType, limits[resourceType] ?? 0),
    }));
    const autoProvisioningDefaults = {
      ...{ serviceAccount: nodeServiceAccount.email, oauthScopes, shieldedInstanceConfig },
      ...{ diskType, diskSize: diskSizeGb, minCpuPlatform: minCpuPlatform && encodeText(minCpuPlatform) },
      management: { autoRepair: true, autoUpgrade: true },
    };
    return {
      clusterAutoscaling: enabled ? { enabled, resourceLimits, autoProvisioningDefaults } : { enabled },
      // The provider refuses to create a cluster with these tags while it provisions nothing.
      nodePoolAutoConfig: enabled && networkTags.length > 0 ? { networkTags: { tags: asSet(networkTags) } } : undefined,
    };
  },

  attach(settings, cluster, resource) {
    if (!settings.autoProvisioning || settings.mode === "autopilot") return;
    clearRemovedTags(settings, cluster, resource);
    liftLeftLimits(settings, cluster, resource);
  },

  lasting: ({ mode }): LastingKeys => (mode === "autopilot" ? {} : { "autoProvisioning.enabled": { off: false } }),

  *rules({ autoProvisioning, mode }) {
    if (!autoProvisioning?.enabled) return;
    yield* diskSizeFindings(["autoProvisioning", "diskSizeGb"], known(autoProvisioning.diskSizeGb));
    if (mode === "autopilot") {
      yield finding(
        "autopilot",
        ["autoProvisioning"],
        "Autopilot provisions all its nodes, with no limits of yours. Remove the key.",
      );
      return;
    }
    const [limits, minimums] = [known(autoProvisioning.limits) ?? {}, known(autoProvisioning.minimums) ?? {}];
    const amountOf = (amount: unknown): number | undefined => parseQuantity(known(amount) as Quantity);
    if (["cpu", "memory"].some((name) => limits[name] === undefined || amountOf(limits[name]) === 0)) {
      const message =
        "GKE provisions pools only within limits on both CPU and memory. Write them, such as `limits: { cpu: 200, memory: 800Gi }`.";
      yield finding("gke-refuses", ["autoProvisioning", "limits"], message);
    }
    for (const [name, minimum] of Object.entries(minimums)) {
      if (limits[name] !== undefined && (amountOf(minimum) ?? 0) <= (amountOf(limits[name]) ?? Infinity)) continue;
      const message = `The minimum of ${name}, ${String(minimum)}, needs a limit that is at least as high. Write one under \`limits\`.`;
      yield finding("conflicting-settings", ["autoProvisioning", "minimums", name], message);
    }
  },
};
