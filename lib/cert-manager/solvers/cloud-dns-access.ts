import { DnsManagedZoneIamMember } from "@cdktf/provider-google/lib/dns-managed-zone-iam-member";
import { ProjectIamMember } from "@cdktf/provider-google/lib/project-iam-member";
import type { TerraformResource } from "cdktf";
import { Construct } from "constructs";
import { childOf, dependOn } from "../../core/terraform/dependencies";
import { stableId } from "../../core/terraform/names";
import type { GkeClusterBase } from "../../google/cluster/gke-cluster-base";
import { AFTER_THE_CLUSTER, type WorkloadIdentity } from "../../google/iam/workload-identity";
import type { WorkloadIdentityOptions } from "../../kubernetes/cluster/cluster";

/** The controller's Google identity, with rights on the zones that solvers name, or on the project of a solver that names none. */
export class CloudDnsAccess extends Construct {
  readonly identity: WorkloadIdentity;

  constructor(
    scope: Construct,
    id: string,
    private readonly cluster: GkeClusterBase,
    controller: WorkloadIdentityOptions,
  ) {
    super(scope, id);
    this.identity = cluster.workloadIdentity(this, "identity", controller);
  }

  /** One grant for each zone, however many solvers use it: two would each take it away from the other. */
  grant(managedZone: string | undefined, project: string = this.cluster.project): TerraformResource {
    const name = managedZone === undefined ? `project-${project}` : `zone-${project}-${managedZone}`;
    return childOf(this, stableId(this, name), (id) => {
      const { member } = this.identity.account;
      const config = { project, role: "roles/dns.admin", member, lifecycle: AFTER_THE_CLUSTER };
      const grant =
        managedZone === undefined
          ? new ProjectIamMember(this, id, config)
          : new DnsManagedZoneIamMember(this, id, { ...config, managedZone });
      // Calls count against the project of the account, whichever project has the zone.
      dependOn(grant, this.cluster.requireApi("dns"), this.identity.binding);
      return grant;
    });
  }
}
