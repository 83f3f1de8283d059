import { ContainerNodePool, type ContainerNodePoolConfig } from "@cdktf/provider-google/lib/container-node-pool";
import type { Construct } from "constructs";
import { googleConstraint, guarantees } from "../cluster/provider-version";
import { type Arguments, overlaid } from "../overrides/overrides";

/** In the order in which pools are created. */
export const POOL_ROLES = ["plain", "gpu", "gvisor"] as const;
export type PoolRole = (typeof POOL_ROLES)[number];

const DRAIN_SETTING_MINOR = 17;
/** GKE waits up to an hour for disruption budgets, and the provider would give up after half of that. */
const DELETE_TIMEOUT = "90m";

/** GKE fills these in on some machines. The provider would take that for a change, and replace the pool every time. */
export const FILLED_IN_BY_GKE = [
  "advanced_machine_features",
  "ephemeral_storage_local_ssd_config",
  "local_nvme_ssd_block_config",
];

interface PoolBlock {
  node_config?: Record<string, unknown>;
  node_drain_config?: unknown;
  lifecycle: { ignore_changes: string[] | string };
}

/** A pool's resource, with what can be settled only at synth: the provider's version, and the user's own overrides. */
export class NodePoolResource extends ContainerNodePool {
  private readonly names: readonly string[];

  constructor(
    scope: Construct,
    id: string,
    config: ContainerNodePoolConfig,
    role: PoolRole,
    private readonly overlays: readonly Arguments[],
  ) {
    super(scope, id, { ...config, timeouts: { delete: DELETE_TIMEOUT } });
    // A pool depends on those of earlier roles, and the state remembers that by address. If two pools swapped roles under the same
    // addresses, Terraform would find a cycle. So a pool's address follows its role.
    const plain = this.cdktfStack.getLogicalId(this);
    this.names = POOL_ROLES.map((each) => (each === "plain" ? plain : `${plain}_${each}`));
    if (role !== "plain") this.overrideLogicalId(`${plain}_${role}`);
  }

  protected override synthesizeAttributes(): Arguments {
    return this.overlays.reduce<unknown>(overlaid, super.synthesizeAttributes()) as Arguments;
  }

  override toTerraform(): object {
    type Output = { resource?: Record<string, Record<string, PoolBlock>>; moved?: object[] };
    const output = super.toTerraform() as Output;
    const { terraformResourceType: type, friendlyUniqueId: name } = this;
    const block = output.resource?.[type]?.[name];
    if (!block) return output;
    if (guarantees(googleConstraint(this.cdktfStack) ?? "", DRAIN_SETTING_MINOR)) {
      block.node_drain_config ??= { respect_pdb_during_node_pool_deletion: true };
    }
    const { lifecycle, node_config: nodeConfig } = block;
    const unset = FILLED_IN_BY_GKE.filter((key) => nodeConfig?.[key] === undefined);
    if (Array.isArray(lifecycle.ignore_changes)) {
      lifecycle.ignore_changes = [...lifecycle.ignore_changes, ...unset.map((key) => `node_config[0].${key}`)];
    }
    if (output.moved || !this.names.includes(name)) return output;
    // Terraform lets only one address move to another, but it follows a chain.
    const chain = [...this.names.filter((each) => each !== name).reverse(), name].map((each) => `${type}.${each}`);
    return { ...output, moved: chain.slice(1).map((to, index) => ({ from: chain[index], to })) };
  }
}
