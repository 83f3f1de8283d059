import { TerraformResource } from "cdktf";
import type { Construct } from "constructs";
import { encodeText } from "./text";

export interface Recollection {
  readonly value: string;
  /** Keeps what is in the state already, so that `value` is stored only by the first deploy. */
  readonly keep?: boolean;
  /** Stops the plan if the state holds another value, and words why. Both values come as Terraform templates. */
  readonly refusal?: (stored: string, wanted: string) => string;
}

/**
 * One value in the state, by which a plan can tell what an earlier deploy had. For example, a config with a setting
 * stores "on". A config without it gives `value: "off"` and a `refusal`, so it passes only where the setting was never on.
 */
export class Memory extends TerraformResource {
  /** `recall` runs at synth, so it sees everything that was added until then. */
  constructor(
    scope: Construct,
    id: string,
    private readonly recall: () => Recollection,
  ) {
    super(scope, id, { terraformResourceType: "terraform_data" });
  }

  get address(): string {
    return `terraform_data.${this.friendlyUniqueId}`;
  }

  /** A token for the value that the state will hold. It is known at plan time. */
  get value(): string {
    return this.getStringAttribute("input");
  }

  protected override synthesizeAttributes(): Record<string, unknown> {
    const { value, refusal } = this.recall();
    return { input: refusal ? `\${local.${this.localName}}` : encodeText(value) };
  }

  override get terraformMetaArguments(): Record<string, unknown> {
    const { keep, refusal } = this.recall();
    const wanted = `local.${this.localName}`;
    const postcondition = refusal && [
      { condition: `\${self.input == ${wanted}}`, errorMessage: refusal("${self.input}", `\${${wanted}}`) },
    ];
    const lifecycle = keep || refusal ? { ignoreChanges: ["input"], postcondition } : undefined;
    return { ...super.terraformMetaArguments, lifecycle };
  }

  override toTerraform(): object {
    const { value, refusal } = this.recall();
    return { ...(super.toTerraform() as object), locals: refusal && { [this.localName]: encodeText(value) } };
  }

  private get localName(): string {
    return `wanted_${this.friendlyUniqueId}`;
  }
}
