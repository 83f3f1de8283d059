import { TerraformStack } from "cdktf";
import { Construct } from "constructs";
import { finding, type Findings } from "../../core/findings/findings";
import { Blocks, DataSource } from "../../core/terraform/blocks";
import { GOOGLE_PROVIDER_VERSION, googleConstraint, guarantees, VERSION_OVERRIDE } from "../cluster/provider-version";

const TYPE = "google_secret_manager_secret_version";
/** The first release of 7.x that reads a secret without storing it. */
const EPHEMERAL_MINOR = 11;

/** One version of a secret in Secret Manager. The state gets its name, and never its value. */
export class SecretVersion extends Construct {
  /** An expression for the value, in base64. */
  readonly value: string;
  /** An expression that changes with the value. */
  readonly identity: string;
  private readonly project: string | undefined;

  constructor(scope: Construct, id: string, reference: string, defaultProject: string | undefined) {
    super(scope, id);
    const [, project = defaultProject, secret, version] =
      /^(?:projects\/([^/]+)\/secrets\/)?([^/]+)(?:\/versions\/(.+))?$/.exec(reference) ?? [];
    this.project = project;
    const found = new DataSource(this, "version", TYPE, () => ({ project, secret, version, fetch_secret_data: false }));
    // The version that the plan saw is the one that the apply writes.
    const exact = { project, secret, version: `\${${found.address}.version}`, is_secret_data_base64: true };
    const read = new Blocks(this, "value", (self) => ({ ephemeral: { [TYPE]: { [self.friendlyUniqueId]: exact } } }));
    this.value = `ephemeral.${TYPE}.${read.friendlyUniqueId}.secret_data`;
    this.identity = `[${found.address}.name, ${found.address}.create_time]`;
  }

  *findings(): Findings {
    if (!this.project) {
      const message = "A kubeconfig does not say which project the secret is in. Write projects/PROJECT/secrets/NAME.";
      yield finding("invalid-value", [], message);
    }
    const constraint = googleConstraint(TerraformStack.of(this));
    if (constraint && guarantees(constraint, EPHEMERAL_MINOR)) return;
    const remedy = `Give the stack a GoogleProvider and stack.addOverride("${VERSION_OVERRIDE}", "${GOOGLE_PROVIDER_VERSION}").`;
    const message = `Only the google provider from 7.${EPHEMERAL_MINOR} reads a secret without storing it. ${remedy}`;
    yield finding("provider-version", [], message);
  }
}
