import type { TerraformProvider, TerraformResource } from "cdktf";
import { Construct } from "constructs";
import { Blocks, DataSource } from "../../core/terraform/blocks";
import { Memory } from "../../core/terraform/memory";

const NEW_STATE = "give the config a `name` and a `state` of its own";

/**
 * Stops a plan that reaches another cluster than the state describes. A cluster is known by the uid of its kube-system
 * namespace, so a context may be renamed, and the kubeconfig may move.
 */
export class SameClusterGuard extends Construct {
  constructor(scope: Construct, id: string, provider: TerraformProvider, ready: TerraformResource) {
    super(scope, id);
    const lookup = new DataSource(
      this,
      "kube-system",
      "kubernetes_namespace_v1",
      () => ({ metadata: { name: "kube-system" } }),
      { provider, dependsOn: [ready] },
    );
    const uid = `${lookup.address}.metadata[0].uid`;
    const advice = (): string =>
      `This config reaches another cluster than the one that this state deployed to. Change existingCluster back. For a second cluster, ${NEW_STATE}. If the first one is gone for good, run: terraform state rm ${memory.address}`;
    const memory: Memory = new Memory(this, "uid", () => ({
      value: lookup.getStringAttribute("metadata[0].uid"),
      refusal: advice,
    }));
    // A destroy checks no conditions, and would delete the other cluster's namespaces. An expression that fails stops it.
    new Blocks(this, "at-destroy", ({ friendlyUniqueId }) => ({
      locals: { [friendlyUniqueId]: `\${${memory.address}.input == ${uid} ? 0 : tonumber("${advice()}")}` },
    }));
  }
}
