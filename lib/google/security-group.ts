import type { ContainerCluster } from "@cdktf/provider-google/lib/container-cluster";
import type { Construct } from "constructs";
import { Memory } from "../core/memory";

/**
 * The provider leaves Google groups on when their block goes. An empty group turns them off, but only in an update: in
 * a create it asks for groups with no name. So the state remembers whether they were ever on.
 */
export function configureSecurityGroup(scope: Construct, cluster: ContainerCluster, securityGroup?: string): void {
  const groups = new Memory(scope, "google-groups", () =>
    securityGroup ? { value: "used" } : { value: "never used", keep: true },
  );
  if (securityGroup) return cluster.putAuthenticatorGroupsConfig({ securityGroup });
  cluster.addOverride("dynamic.authenticator_groups_config", {
    for_each: `\${${groups.address}.input == "used" ? [1] : []}`,
    content: { security_group: "" },
  });
}
