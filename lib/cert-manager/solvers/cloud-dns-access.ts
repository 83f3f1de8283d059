import { DnsManagedZoneIamMember } from "@cdktf/provider-google/lib/dns-managed-zone-iam-member";
import type { TerraformResource } from "cdktf";
import { Construct } from "constructs";
import { childOf, dependOn } from "../../core/terraform/dependencies";
import { stableId } from "../../core/terraform/names";
import type { GkeClusterBase } from "../../google/cluster/gke-cluster-base";
import { AFTER_THE_CLUSTER, type WorkloadIdentity } from "../../google/iam/workload-identity";
import type { WorkloadIdentityOptions } from "../../kubernetes/cluster/cluster";

/** The controller's Google identity, with rights on the zones that solvers name and on nothing else. */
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
  grant(managedZone: string, project: string = this.cluster.project): TerraformResource {
    return childOf(this, stableId(this, `zone-${project}-${managedZone}`), (id) => {
      const { member } = this.identity.account;
      const config = { project, managedZone, role: "roles/dns.admin", member, lifecycle: AFTER_THE_CLUSTER };
      const grant = new DnsManagedZoneIamMember(this, id, config);
      // Calls count against the project of the account, whichever project has the zone.
      dependOn(grant, this.cluster.requireApi("dns"), this.identity.binding);
      return grant;
    });
  }
}
