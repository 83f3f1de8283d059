import { dependable, TerraformElement, type TerraformResource } from "cdktf";
import type { Construct } from "constructs";

/** Terraform prints a guard's address when it stops a plan, and nothing else of ours, so the address is the advice. */
const ADVICE = "to_delete_a_namespace_first_deploy_it_with_deletionProtection_false";

/**
 * Stops a plan that would delete a protected namespace. `prevent_destroy` on the namespace would vanish with its block.
 * Here each namespace is one instance of a block that stays, and lifting the protection moves the instance out of it.
 */
export class NamespaceGuard extends TerraformElement {
  private readonly guarded: Record<string, string> = {};
  private readonly released: string[] = [];

  constructor(
    scope: Construct,
    id: string,
    private readonly after: TerraformResource,
  ) {
    super(scope, id);
  }

  /** Keyed by address, since a new address deletes a namespace as surely as a new name. */
  watch(namespace: TerraformResource, name: string, protect: boolean): void {
    if (protect) this.guarded[namespace.friendlyUniqueId] = name;
    else this.released.push(namespace.friendlyUniqueId);
  }

  override toTerraform(): object {
    const suffix = this.friendlyUniqueId.slice(-8);
    const name = `${ADVICE}_${suffix}`;
    const local = `guarded_namespaces_${suffix}`;
    const guard = {
      // Terraform evaluates this for each instance, so a map written here would cost quadratic time.
      for_each: `\${local.${local}}`,
      triggers_replace: "${each.value}",
      depends_on: [dependable(this.after)],
      lifecycle: { prevent_destroy: true },
    };
    const moved = [...this.released].sort().map((key): object => ({
      from: `terraform_data.${name}["${key}"]`,
      to: `terraform_data.lifted_namespace_protection["${key}"]`,
    }));
    return {
      locals: { [local]: this.guarded },
      resource: { terraform_data: { [name]: guard } },
      ...(moved.length > 0 && { moved }),
    };
  }
}
