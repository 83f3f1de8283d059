// The provider leaves much of a cluster as it is when an attribute goes from the config. A removal would then do nothing,
// and the file would no longer describe the cluster. So it stops the plan.
import { TerraformResource } from "cdktf";
import { Construct } from "constructs";
import { valueAt } from "../../core/key-paths";
import { DeletionGuard } from "../../core/terraform/deletion-guard";
import type { Overrides } from "../overrides/overrides";
import type { ClusterSettings } from "../props";
import type { LastingKeys } from "./setting";

const OVERRIDE_ADVICE = "GKE_would_keep_a_removed_override_so_deploy_the_value_that_you_want_and_then_null";

/**
 * Stores the advice for each key that is on. A key that the config lacks keeps its stored entry, which then fails the plan.
 * One that is written with its `off` value has its entry dropped, and may be removed after that deploy.
 */
export class RemovedKeyGuard extends TerraformResource {
  private readonly advice: Record<string, string> = { "": "" };
  private readonly absent: string[] = [];

  constructor(scope: Construct, id: string, settings: ClusterSettings, keys: LastingKeys) {
    super(scope, id, { terraformResourceType: "terraform_data" });
    for (const [key, { off, mustStay }] of Object.entries(keys)) {
      const value = valueAt(settings, key.split("."));
      const then = mustStay ? "The key has to stay from now on." : "After that deploy you can remove the key.";
      if (value === undefined) this.absent.push(key);
      else if (value !== off || mustStay) {
        this.advice[key] =
          `Removing cluster.${key} would not undo it. Write \`cluster.${key}: ${String(off)}\`, or the value that it had. ${then}`;
      }
    }
  }

  protected override synthesizeAttributes(): Record<string, unknown> {
    return { input: `\${tomap(${JSON.stringify(this.advice)})}` };
  }

  override get terraformMetaArguments(): Record<string, unknown> {
    const removed = `[for key, advice in self.input : advice if !contains(${JSON.stringify(Object.keys(this.advice))}, key)]`;
    const postcondition = [{ condition: `\${length(${removed}) == 0}`, errorMessage: `\${join(" ", ${removed})}` }];
    const ignoreChanges = this.absent.map((key) => `input["${key}"]`);
    return { ...super.terraformMetaArguments, lifecycle: { ignoreChanges, postcondition } };
  }
}

/** A config without an override cannot name it, so each has a guard that stops the plan by being gone. */
export function guardOverrides(scope: Construct, overrides: Overrides): void {
  const lasting = new Set(overrides.lasting);
  for (const path of new Set(overrides.mentioned)) {
    const subject = new Construct(scope, `override-${path.replaceAll(".", "-")}`);
    new DeletionGuard(subject, "guard", { advice: OVERRIDE_ADVICE, protect: lasting.has(path), allowsDestroy: true });
  }
}
