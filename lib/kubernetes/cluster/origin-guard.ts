// A cluster is either built by its stack or found by it, and a state cannot change sides: building would clash with
// what is there, and finding would delete what was built.
import { TerraformStack } from "cdktf";
import { Construct } from "constructs";
import { Blocks } from "../../core/terraform/blocks";
import { DeletionGuard } from "../../core/terraform/deletion-guard";
import { TerraformData } from "../../core/terraform/terraform-data";

const DESTROY_ADVICE = "to_destroy_the_cluster_first_deploy_it_with_deletionProtection_false";
const REMOVAL_ADVICE = "to_remove_a_cluster_first_deploy_it_with_deletionProtection_false";

/** The names that a cluster's guard has on either side. `birth` is the construct of that id in the guard. */
export function guardNames(birth: Construct): { built: string; found: string } {
  const suffix = TerraformStack.of(birth).getLogicalId(birth.node).slice(-8);
  return { built: `${DESTROY_ADVICE}_${suffix}`, found: `existing_cluster_${suffix}` };
}

/** The guard's stored input follows a change of side, so that the other side's condition sees it and stops the plan. */
export function followGuard(scope: Construct, from: string, to: string): void {
  new Blocks(scope, "moved", () => ({ moved: [{ from: `terraform_data.${from}`, to: `terraform_data.${to}` }] }));
}

/** Stops a plan from which the cluster's construct is gone altogether. */
export function guardRemoval(scope: Construct, protect: boolean, after?: TerraformData): void {
  new DeletionGuard(scope, "removal", { advice: REMOVAL_ADVICE, protect, after });
}

/** Stops a plan that takes a cluster as existing when this state built it. */
export function guardExistingCluster(cluster: Construct): TerraformData {
  const scope = new Construct(cluster, "guard");
  const { built, found } = guardNames(new Construct(scope, "birth"));
  const wasFound = {
    condition: '${!contains(keys(self.input), "bornAt")}',
    errorMessage:
      "This state built the cluster, and existingCluster would delete it with its node pools and its network. Change the config back. To add to the cluster from elsewhere, give the config with existingCluster a `name` and a `state` of its own.",
  };
  const guard = new TerraformData(scope, "Resource", {
    input: { origin: "existing" },
    lifecycle: { ignoreChanges: ["input"], postcondition: [wasFound] },
  });
  guard.overrideLogicalId(found);
  followGuard(scope, built, found);
  guardRemoval(scope, false);
  return guard;
}
