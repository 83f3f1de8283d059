import { TerraformElement, type TerraformProvider, type TerraformResource } from "cdktf";
import { Construct } from "constructs";
import { Blocks } from "../../core/terraform/blocks";
import { DeletionGuard } from "../../core/terraform/deletion-guard";

const ADVICE = "to_delete_a_namespace_first_deploy_it_with_deletionProtection_false";
const KEEP_ADVICE = "to_keep_a_namespace_that_issuers_or_certificates_use_write_it_under_namespaces";

/**
 * Gives each namespace a guard. Release 0.1 stored all of them as instances of one block, and each moves from there to
 * its own. The block stays, empty, to stop a plan that upgrades and drops a namespace at once.
 */
export class NamespaceGuard extends TerraformElement {
  private readonly guards = new Map<TerraformResource, DeletionGuard>();

  watch(scope: Construct, namespace: TerraformResource, name: string, protect: boolean): void {
    const guard = new DeletionGuard(scope, "guard", { advice: ADVICE, protect, after: namespace, identity: name });
    this.guards.set(namespace, guard);
  }

  override toTerraform(): object {
    const name = `${ADVICE}_${this.friendlyUniqueId.slice(-8)}`;
    const moved = [...this.guards].map(([namespace, guard]) => ({
      from: `terraform_data.${name}["${namespace.friendlyUniqueId}"]`,
      to: guard.address,
    }));
    return {
      resource: { terraform_data: { [name]: { for_each: "${{}}", lifecycle: { prevent_destroy: true } } } },
      moved: moved.length > 0 ? moved : undefined,
    };
  }
}

/**
 * Stands where a `Namespace` would, for one that the config uses and does not manage. If the state has it there, the plan
 * would delete it under its users, whatever its protection. So it moves to a block that may not be destroyed.
 */
export class UnmanagedNamespace extends Construct {
  constructor(scope: Construct, id: string, provider: TerraformProvider, advice: string = KEEP_ADVICE) {
    super(scope, id);
    // The usual advice, to lift the protection, would be wrong here.
    new DeletionGuard(this, "guard", { advice: ADVICE, protect: false });
    new Blocks(this, "Resource", ({ friendlyUniqueId }) => {
      const [type, name] = ["kubernetes_namespace_v1", `${advice}_${friendlyUniqueId}`];
      const block = { provider: provider.fqn, count: 0, metadata: {}, lifecycle: { prevent_destroy: true } };
      return {
        resource: { [type]: { [name]: block } },
        moved: [{ from: `${type}.${friendlyUniqueId}`, to: `${type}.${name}[0]` }],
      };
    });
  }
}
