// When Terraform first reaches a cluster, and what it knows then about the state's past.
import { dependable } from "cdktf";
import { Construct } from "constructs";
import { Local } from "../../core/terraform/blocks";
import { childOf } from "../../core/terraform/dependencies";
import { TerraformData } from "../../core/terraform/terraform-data";

/** On a block that waits for nothing. Its value is what the block would wait for if the cluster had to be built. */
export const WOULD_WAIT_NOTE = "wouldWaitFor";

export class FirstContact extends Construct {
  /** It keeps the time of the state's first deploy. A state from before that was kept has none. */
  readonly ready: TerraformData;

  /** `isThere` says that the cluster runs before the first deploy, so that its first plan can read it. */
  constructor(
    access: Construct,
    public isThere: boolean,
  ) {
    super(access, "first-contact");
    this.ready = new TerraformData(access, "ready", {
      input: { since: "${plantimestamp()}" },
      lifecycle: { ignoreChanges: ["input"] },
    });
  }

  /** Arguments for a block that reads the cluster, or signs in to it. Call this at synth. */
  wait(): Record<string, unknown> {
    const targets = [dependable(this.ready)];
    return this.isThere ? { "//": { [WOULD_WAIT_NOTE]: targets } } : { depends_on: targets };
  }

  /** An expression. It is a local, since a read that refers to a new resource itself would wait for the apply. */
  get isFirstDeploy(): string {
    return childOf(this, "is-first", (id) => new Local(this, id, `\${${this.since} == plantimestamp()}`)).address;
  }

  /** An expression: whether this deploy is the one that adds our checks of ownership to an older state. */
  get isUpgrade(): string {
    const checked = childOf(
      this,
      "checked-since",
      (id) =>
        new TerraformData(this, id, { input: { time: "${plantimestamp()}" }, lifecycle: { ignoreChanges: ["input"] } }),
    );
    return `(${this.since} == "" && terraform_data.${checked.friendlyUniqueId}.input.time == plantimestamp())`;
  }

  private get since(): string {
    return `try(terraform_data.${this.ready.friendlyUniqueId}.input.since, "")`;
  }
}

export const IMPORT_ADVICE = "To take over what runs there, start from the config that `gke-platform import` prints.";
