import { ComputeSubnetworkIamMember } from "@cdktf/provider-google/lib/compute-subnetwork-iam-member";
import { ProjectIamMember } from "@cdktf/provider-google/lib/project-iam-member";
import type { TerraformResource } from "cdktf";
import type { Construct } from "constructs";
import { requireApi } from "../project-api";
import { serviceAgents } from "../iam/service-agents";
import { ownCondition } from "../iam/shared-grant";

interface SharedSubnet {
  /** The cluster's name. `location` and `project` are the cluster's too. */
  readonly name: string;
  readonly location: string;
  readonly project: string;
  readonly host: string;
  readonly region: string;
  readonly subnetwork: string;
}

/** Lets GKE in `project` use one subnet of the host project. */
export function grantSharedVpc(
  scope: Construct,
  { name, location, project, host, region, subnetwork }: SharedSubnet,
): TerraformResource[] {
  const agents = serviceAgents(scope, project);
  // An agent exists once its API is on.
  const dependsOn = [
    requireApi(scope, project, "compute"),
    requireApi(scope, project, "container"),
    requireApi(scope, host, "container", "host-api-container"),
  ];
  const condition = ownCondition({ name, project, location });
  const onSubnet = { project: host, region, subnetwork, role: "roles/compute.networkUser", condition, dependsOn };
  return [
    new ProjectIamMember(scope, "host-agent-grant", {
      project: host,
      role: "roles/container.hostServiceAgentUser",
      member: agents.gke,
      condition,
      dependsOn,
    }),
    new ComputeSubnetworkIamMember(scope, "gke-subnet-grant", { ...onSubnet, member: agents.gke }),
    new ComputeSubnetworkIamMember(scope, "cloud-services-subnet-grant", { ...onSubnet, member: agents.cloudServices }),
  ];
}
