import type { TerraformResource } from "cdktf";
import type { Construct } from "constructs";
import { finding } from "../core/findings/findings";
import { addRules } from "../core/findings/rules";
import { importAs } from "../core/terraform/imports";

/** Imports a cluster or a pool. A plan that would then replace it stops. */
export function adoptGke(
  owner: Construct,
  resource: TerraformResource,
  id: string,
  isAsFound: boolean | undefined,
): void {
  importAs(resource, id);
  resource.addOverride("lifecycle.prevent_destroy", true);
  const message =
    "What is adopted must be `asFound`, or the deploy would delete its nodes. Start from the config that `gke-platform import --gke` prints.";
  if (!isAsFound) addRules(owner, () => [finding("conflicting-settings", ["asFound"], message)]);
}
