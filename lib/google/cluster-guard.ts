import type { ContainerCluster } from "@cdktf/provider-google/lib/container-cluster";
import { Lazy } from "cdktf";
import { Construct } from "constructs";
import { TerraformData } from "../core/terraform-data";
import { mapValues } from "../core/tokens";
import { followGuard, guardNames, guardRemoval } from "../kubernetes/origin-guard";

export const WAY_OUT =
  "To replace the cluster on purpose, deploy the old config with deletionProtection: false, destroy it, and then deploy the new one.";

export interface ClusterGuardProps {
  readonly cluster: ContainerCluster;
  /** The subnet, where it is ours. */
  readonly subnetLink?: string;
  readonly deletionProtection: boolean;
  /** The settings that GKE cannot change, by their names in the config. */
  readonly fixedSettings: Readonly<Record<string, string | undefined>>;
}

/**
 * Stops at plan what would end the cluster. The provider's own protection acts too late: by then the pools and all
 * that ran on them are gone. A replacement is always stopped, since it leaves the providers with no host.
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
    // Both keep the input that they were created with. Only `birth` is created again with the cluster.
    const birth = new TerraformData(this, "birth", {
      input: { time: "${plantimestamp()}" },
      triggersReplace: `${cluster.id} ${subnetLink}`,
      lifecycle: { ignoreChanges: ["input"] },
    });
    const bornAt = `terraform_data.${birth.friendlyUniqueId}.input.time`;
    const settings = mapValues(fixedSettings, (value): string => value ?? "none");
    const wanted = new TerraformData(this, "settings", { input: settings, dependsOn: [cluster] });
    const now = (name: string): string => `terraform_data.${wanted.friendlyUniqueId}.input["${name}"]`;
    const before = (name: string): string => `lookup(self.input, "${name}", ${now(name)})`;

    const unchanged = Object.keys(settings).map((name) => ({
      condition: `\${${before(name)} == ${now(name)}}`,
      errorMessage: `Changing ${name} from \${${before(name)}} to \${${now(name)}} would replace the cluster and delete all that runs in it. Change it back. ${WAY_OUT}`,
    }));
    const sameCluster = {
      condition: `\${lookup(self.input, "bornAt", ${bornAt}) == ${bornAt} || ${Object.keys(settings)
        .map((name): string => `${before(name)} != ${now(name)}`)
        .join(" || ")}}`,
      errorMessage: `This plan would create the cluster or its subnet anew: network.ranges.nodes has shrunk, or one of the two is tainted, was deleted outside Terraform, or has an override that cannot be applied in place. ${WAY_OUT}`,
    };
    const wasBuilt = {
      condition: '${contains(keys(self.input), "bornAt")}',
      errorMessage:
        "This state deployed to an existing cluster, and would lose track of what it put there. Change the config back. To build a cluster, give its config a `name` and a `state` of its own.",
    };
    this.resource = new TerraformData(this, "Resource", {
      input: { ...settings, bornAt: `\${${bornAt}}` },
      dependsOn: [wanted],
      lifecycle: {
        ignoreChanges: ["input"],
        preventDestroy: deletionProtection,
        // This spreads to all that the cluster depends on. A key's old grant, say, then goes only after the cluster has
        // stopped using it. Otherwise that could also form a cycle with something that leaves the cluster.
        createBeforeDestroy: true,
        postcondition: [...unchanged, sameCluster, wasBuilt],
      },
    });
    const { built, found } = guardNames(birth);
    this.resource.overrideLogicalId(built);
    followGuard(this, found, built);
    guardRemoval(this, deletionProtection, this.resource);

    if (deletionProtection) return;
    const stored = `google_container_cluster.${cluster.friendlyUniqueId}.deletion_protection`;
    const advice = "The cluster is still protected. Deploy with deletionProtection: false first, and then destroy.";
    this.liftedCheck = Lazy.stringValue({ produce: (): string => `\${${stored} ? tonumber("${advice}") : ""}` });
  }

  /** A token for a fixed setting as the state has it. Unlike the cluster, the guard never has a change pending. */
  stored(setting: string): string {
    return this.resource.getStringAttribute(`input.${setting}`);
  }
}
