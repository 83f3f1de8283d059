import { TerraformElement, type TerraformProvider } from "cdktf";
import type { Construct } from "constructs";
import { asSet } from "../../core/terraform/tokens";
import { type FirstContact, IMPORT_ADVICE } from "../cluster/first-contact";

/** Stops a first plan whose namespaces the cluster has already. The apply would fail on them, and name no way forward. */
export class NamespaceVacancy extends TerraformElement {
  /** The names of those that the stack would create. */
  readonly names = new Set<string>();
  private readonly isFirstDeploy: string;

  constructor(
    scope: Construct,
    id: string,
    private readonly contact: FirstContact,
    private readonly provider: TerraformProvider,
  ) {
    super(scope, id);
    this.isFirstDeploy = contact.isFirstDeploy;
  }

  override toTerraform(): object {
    const id = this.friendlyUniqueId;
    // The resource is always there, so that removing the marks of `adopt` destroys nothing.
    if (!this.contact.isThere || this.names.size === 0) return { resource: { terraform_data: { [id]: {} } } };
    const taken = `setintersection(flatten(data.kubernetes_all_namespaces.${id}[*].namespaces), local.${id})`;
    const precondition = {
      condition: `\${length(${taken}) == 0}`,
      error_message: `The cluster has these namespaces already: \${join(", ", ${taken})}. ${IMPORT_ADVICE}`,
    };
    const read = { ...this.contact.wait(), provider: this.provider.fqn, count: `\${${this.isFirstDeploy} ? 1 : 0}` };
    return {
      locals: { [id]: asSet([...this.names]) },
      data: { kubernetes_all_namespaces: { [id]: read } },
      resource: { terraform_data: { [id]: { lifecycle: { precondition } } } },
    };
  }
}
