import { dependable, TerraformElement, type TerraformResource } from "cdktf";
import type { Construct } from "constructs";
import { identifierOf } from "./names";

export interface DeletionGuardProps {
  /** Terraform prints a guard's address when it stops a plan, and nothing else of ours, so the address is the advice. */
  readonly advice: string;
  /** False lifts the guard. Once that is deployed, the construct may be dropped. */
  readonly protect: boolean;
  /** What is guarded. The guard comes after it, so what never came to be is never guarded. */
  readonly after?: TerraformResource;
  /** A change to this text stops the plan too. */
  readonly identity?: string;
  /** Only dropping the construct is stopped, and a destroy of the stack is not. */
  readonly allowsDestroy?: boolean;
}

/**
 * Stops a plan that would delete its scope. `prevent_destroy` stops a destroy, but it vanishes when the construct is
 * dropped. So the guard has a provider alias of its own: Terraform refuses to plan for a resource whose provider is gone.
 */
export class DeletionGuard extends TerraformElement {
  constructor(
    private readonly subject: Construct,
    id: string,
    private readonly props: DeletionGuardProps,
  ) {
    super(subject, id);
  }

  get address(): string {
    return `terraform_data.${this.resourceName}`;
  }

  override toTerraform(): object {
    const { protect, after, identity, allowsDestroy } = this.props;
    const alias = `deletion_guard_of_${identifierOf(this.subject)}`;
    const guard = {
      provider: `terraform.${alias}`,
      triggers_replace: identity,
      depends_on: after && [dependable(after)],
      lifecycle: allowsDestroy ? undefined : { prevent_destroy: true },
    };
    return {
      provider: { terraform: [{ alias }] },
      resource: protect ? { terraform_data: { [this.resourceName]: guard } } : undefined,
    };
  }

  private get resourceName(): string {
    return `${this.props.advice}_${identifierOf(this.subject)}`;
  }
}
