import type { ContainerCluster } from "@cdktf/provider-google/lib/container-cluster";
import { Lazy } from "cdktf";
import { Construct } from "constructs";
import { forget, Local } from "../../core/terraform/blocks";
import { TerraformData } from "../../core/terraform/terraform-data";
import { mapValues } from "../../core/terraform/tokens";
import { followGuard, guardNames, guardRemoval } from "../../kubernetes/cluster/origin-guard";
import type { FixedSettings } from "./fixed-settings";

export const WAY_OUT =
  "To replace the cluster on purpose, deploy the old config with deletionProtection: false, destroy it, and then deploy the new one.";

export interface ClusterGuardProps {
  readonly cluster: ContainerCluster;
  /** The subnet, where it is ours. */
  readonly subnetLink?: string;
  readonly deletionProtection: boolean;
  readonly fixedSettings: FixedSettings;
}

/**
 * Stops at plan what would end the cluster. The provider's own protection acts too late: by then the pools and all
 * that ran on them are gone. A replacement is always stopped, since it leaves the providers with no host.
 *
 * The guard is a `terraform_data` that keeps the input of its first deploy. Say that deploy ran on Monday, in
 * europe-west1, so the state holds `{ location: "europe-west1", bornAt: "Monday" }`.
 *
 * - On Tuesday the config says europe-west4. The stored location differs, so the plan stops and names `location`.
 * - On Wednesday the config is as it was, but the cluster is tainted. Its id becomes unknown, so `birth` is planned anew
 *   with Wednesday's time. That differs from `bornAt`, so the plan stops although no setting has changed.
 * - A later release adds a fixed setting. The state lacks it, so it counts as its default, and the plan stays empty.
 */
export class ClusterGuard extends Construct {
  readonly resource: TerraformData;
  /**
   * Empty text, for the providers' host. It fails a destroy whose config has lifted the protection while the stored
   * cluster still has it. A destroy checks no conditions, but it does configure providers, and from the stored flag.
   */
  readonly liftedCheck: string = "";

  constructor(
    scope: Construct,
    id: string,
    { cluster, subnetLink = "", deletionProtection, fixedSettings }: ClusterGuardProps,
  ) {
    super(scope, id);
    const birth = new TerraformData(this, "birth", {
      input: { time: "${plantimestamp()}" },
      triggersReplace: `${cluster.id} ${subnetLink}`,
      lifecycle: { ignoreChanges: ["input"] },
    });
    const bornAt = `terraform_data.${birth.friendlyUniqueId}.input.time`;
    const wanted = new Local(this, "wanted", fixedSettings);
    // Release 0.1 kept the wanted values in a resource, which a new fixed setting would have changed.
    forget(this, "settings", "terraform_data");
    const now = (name: string, part: string = "value"): string => `${wanted.address}["${name}"].${part}`;
    const stored = (name: string): string => `lookup(self.input, "${name}", ${now(name, "before")})`;
    const wasBuilt = 'contains(keys(self.input), "bornAt")';
    const names = Object.keys(fixedSettings);

    const unchanged = names.map((name) => ({
      condition: `\${!${wasBuilt} || ${stored(name)} == ${now(name)}}`,
      errorMessage: `Changing ${name} from \${${stored(name)}} to \${${now(name)}} would replace the cluster and delete all that runs in it. Change it back. ${WAY_OUT}`,
    }));
    // Where a setting has changed, its own message says more.
    const anyChanged = names.map((name) => `${stored(name)} != ${now(name)}`).join(" || ");
    const sameCluster = {
      condition: `\${lookup(self.input, "bornAt", ${bornAt}) == ${bornAt} || ${anyChanged}}`,
      errorMessage: `This plan would create the cluster or its subnet anew. Either network.existing.network has changed or network.ranges.nodes has shrunk, and you can change it back. Or one of the two is tainted, was deleted outside Terraform, or has an override that cannot be applied in place. ${WAY_OUT}`,
    };
    const sameOrigin = {
      condition: `\${${wasBuilt}}`,
      errorMessage:
        "This state deployed to an existing cluster, and would lose track of what it put there. Change the config back. To build a cluster, give its config a `name` and a `state` of its own.",
    };
    this.resource = new TerraformData(this, "Resource", {
      input: { ...mapValues(fixedSettings, ({ value }) => value), bornAt: `\${${bornAt}}` },
      lifecycle: {
        ignoreChanges: ["input"],
        preventDestroy: deletionProtection,
        // This spreads to all that the cluster depends on. A key's old grant, say, then goes only after the cluster has
        // stopped using it. Otherwise that could also form a cycle with something that leaves the cluster.
        createBeforeDestroy: true,
        postcondition: [...unchanged, sameCluster, sameOrigin],
      },
    });
    const { built, found } = guardNames(birth);
    this.resource.overrideLogicalId(built);
    followGuard(this, found, built);
    guardRemoval(this, deletionProtection, this.resource);

    if (deletionProtection) return;
    const isProtected = `google_container_cluster.${cluster.friendlyUniqueId}.deletion_protection`;
    const advice = "The cluster is still protected. Deploy with deletionProtection: false first, and then destroy.";
    this.liftedCheck = Lazy.stringValue({ produce: () => `\${${isProtected} ? tonumber("${advice}") : ""}` });
  }

  /** A token for a fixed setting as the state has it. Unlike the cluster, the guard never has a change pending. */
  stored(setting: string): string {
    return this.resource.getStringAttribute(`input.${setting}`);
  }
}
