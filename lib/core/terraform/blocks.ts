// Blocks that cdktf has no class for, or none that loads quickly.
import { TerraformDataSource, TerraformElement, type TerraformMetaArguments, TerraformResource } from "cdktf";
import type { Construct } from "constructs";
import { identifierOf } from "./names";

/** A data source whose arguments are given in Terraform's own spelling, at synth. */
export class DataSource extends TerraformDataSource {
  constructor(
    scope: Construct,
    id: string,
    type: string,
    private readonly attributes: () => Record<string, unknown>,
    metaArguments: TerraformMetaArguments = {},
  ) {
    super(scope, id, { ...metaArguments, terraformResourceType: type });
  }

  get address(): string {
    return `data.${this.terraformResourceType}.${this.friendlyUniqueId}`;
  }

  protected override synthesizeAttributes(): Record<string, unknown> {
    return this.attributes();
  }

  /** One that is not set would erase what the arguments say under its name. */
  override get terraformMetaArguments(): Record<string, unknown> {
    return Object.fromEntries(Object.entries(super.terraformMetaArguments).filter(([, value]) => value !== undefined));
  }
}

/** A resource whose arguments are given in Terraform's own spelling. */
export class Resource extends TerraformResource {
  constructor(
    scope: Construct,
    id: string,
    type: string,
    private readonly attributes: Record<string, unknown>,
    metaArguments: TerraformMetaArguments = {},
  ) {
    super(scope, id, { ...metaArguments, terraformResourceType: type });
  }

  protected override synthesizeAttributes(): Record<string, unknown> {
    return this.attributes;
  }
}

/** Top-level blocks, such as `locals` and `moved`, produced at synth. */
export class Blocks extends TerraformElement {
  constructor(
    scope: Construct,
    id: string,
    private readonly produce: (self: Blocks) => object,
  ) {
    super(scope, id);
  }

  override toTerraform(): object {
    return this.produce(this);
  }
}

/** One value under `locals`. */
export class Local extends Blocks {
  constructor(scope: Construct, id: string, value: unknown) {
    super(scope, id, (self) => ({ locals: { [identifierOf(self)]: value } }));
  }

  get address(): string {
    return `local.${identifierOf(this)}`;
  }
}

/** Drops from the state the resource that an earlier release had under this id, and leaves the real thing alone. */
export function forget(scope: Construct, id: string, type: string): void {
  new Blocks(scope, id, ({ friendlyUniqueId }) => ({
    removed: [{ from: `${type}.${friendlyUniqueId}`, lifecycle: { destroy: false } }],
  }));
}
