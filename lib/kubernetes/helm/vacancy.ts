import { Construct } from "constructs";
import { DataSource, Local } from "../../core/terraform/blocks";
import { TerraformData } from "../../core/terraform/terraform-data";
import type { ClusterAccess } from "../cluster/cluster-access";
import { IMPORT_ADVICE } from "../cluster/first-contact";

/**
 * Stops the deploy that would first install a release, if the cluster has one of that name. Our releases are upgraded
 * where they exist, so that one which the provider has forgotten comes back. Someone else's would lose its values.
 */
export class ReleaseVacancy extends Construct {
  /** For the release's lifecycle. On the read itself, a condition would put it off until the apply. */
  readonly precondition: object;
  /** Set where the release is to be taken over. */
  isWaived = false;

  constructor(scope: Construct, id: string, { contact, kubernetes }: ClusterAccess, namespace: string, name: string) {
    super(scope, id);
    const claim = new TerraformData(this, "claim", {
      input: { time: "${plantimestamp()}" },
      triggersReplace: `${namespace}/${name}`,
      lifecycle: { ignoreChanges: ["input"] },
    });
    const isNew = new Local(
      this,
      "is-new",
      `\${terraform_data.${claim.friendlyUniqueId}.input.time == plantimestamp() && !${contact.isUpgrade}}`,
    );
    // A record that is found stops the plan, so none reaches the state.
    const attributes = (): Record<string, unknown> => ({
      ...contact.wait(),
      count: this.isWaived ? 0 : `\${${isNew.address} ? 1 : 0}`,
      ...{ api_version: "v1", kind: "Secret", namespace, label_selector: `owner=helm,name=${name}`, limit: 1 },
    });
    const { address } = new DataSource(this, "records", "kubernetes_resources", attributes, { provider: kubernetes });
    this.precondition = {
      condition: `\${length(flatten(${address}[*].objects)) == 0}`,
      error_message: `The namespace ${namespace} has a Helm release ${name} that this state did not install. ${IMPORT_ADVICE}`,
    };
  }
}
