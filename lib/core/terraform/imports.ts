// Takes things that exist into the state.
import { TerraformElement, type TerraformResource } from "cdktf";
import { childOf } from "./dependencies";

/** On each of our import blocks, so that the sandbox can tell them from the user's. */
export const ADOPTED_NOTE = "adopted";

/** One element holds all of a stack's, since cdktf merges a list from many elements in quadratic time. */
class Imports extends TerraformElement {
  readonly ids = new Map<TerraformResource, string>();

  override toTerraform(): object {
    const blocks = [...this.ids].map(([{ terraformResourceType, friendlyUniqueId }, id]) => ({
      "//": { [ADOPTED_NOTE]: true },
      to: `${terraformResourceType}.${friendlyUniqueId}`,
      id,
    }));
    return { import: blocks };
  }
}

/** `importFrom` would name the resource's provider a second time, which Terraform refuses. */
export function importAs(resource: TerraformResource, id: string): void {
  const { cdktfStack: stack } = resource;
  childOf(stack, "imports", (name) => new Imports(stack, name)).ids.set(resource, id);
}
