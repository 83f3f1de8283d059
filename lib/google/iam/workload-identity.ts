import { ProjectIamMember } from "@cdktf/provider-google/lib/project-iam-member";
import { ServiceAccount } from "@cdktf/provider-google/lib/service-account";
import { ServiceAccountIamMember } from "@cdktf/provider-google/lib/service-account-iam-member";
import { TerraformIterator, Token } from "cdktf";
import { Construct } from "constructs";
import { dependOn } from "../../core/terraform/dependencies";
import { derivedName } from "../../core/terraform/names";
import { encodeText } from "../../core/terraform/text";
import { asSet, isToken } from "../../core/terraform/tokens";
import type { IWorkloadIdentity, WorkloadIdentityOptions } from "../../kubernetes/cluster/cluster";
import type { Grant } from "../../kubernetes/props";
import type { IGkeCluster } from "../cluster/gke-cluster-interface";
import { addGrant } from "./grants";

export const ACCOUNT_ID_LIMIT = 30;

/**
 * For a Google resource between the cluster and what runs in it. Terraform would destroy it before it updates the cluster,
 * but after what uses it, whose provider waits for that update. This breaks the cycle: the update comes first.
 */
export const AFTER_THE_CLUSTER = { createBeforeDestroy: true };

export interface WorkloadIdentityProps extends WorkloadIdentityOptions {
  /** The cluster that the Kubernetes service account is in. */
  readonly cluster: IGkeCluster;
}

/** A Google service account that one Kubernetes service account may act as, with no key file. */
export class WorkloadIdentity extends Construct implements IWorkloadIdentity {
  /** The Google service account. Grant roles to its `member`. */
  readonly account: ServiceAccount;
  readonly binding: ServiceAccountIamMember;
  readonly annotations: Record<string, string>;

  constructor(scope: Construct, id: string, props: WorkloadIdentityProps) {
    super(scope, id);
    const { cluster, namespace, serviceAccount, grants = [] } = props;
    const { project, location, name } = cluster;
    const identity = `${location}/${name}/${namespace}/${serviceAccount}`;
    this.account = new ServiceAccount(this, "account", {
      project,
      accountId: derivedName(`k8s-${namespace}-${serviceAccount}`, identity, ACCOUNT_ID_LIMIT),
      displayName: `Workload Identity in the cluster ${name}`,
    });
    dependOn(this.account, cluster.requireApi("iam"));
    this.annotations = { "iam.gke.io/gcp-service-account": this.account.email };

    this.binding = new ServiceAccountIamMember(this, "binding", {
      serviceAccountId: this.account.name,
      role: "roles/iam.workloadIdentityUser",
      member: `serviceAccount:${project}.svc.id.goog[${namespace}/${serviceAccount}]`,
      lifecycle: AFTER_THE_CLUSTER,
    });
    // The identity pool exists only once the project has had a cluster.
    dependOn(this.binding, cluster.resource, cluster.requireApi("iamcredentials"));

    // A role on the cluster's own project is one binding, whichever key asks for it.
    const isOwn = (grant: Grant): boolean => grant.project === project && !isToken(props.roles) && !isToken(grant.role);
    for (const grant of grants.filter((each) => !isOwn(each))) addGrant(this, grant, this.account.member, cluster);
    const roles = [...(props.roles ?? []), ...grants.filter(isOwn).map(({ role }) => role)];
    if (roles.length === 0) return;
    const forEach = TerraformIterator.fromList(isToken(roles) ? [...roles] : asSet(roles).map(encodeText));
    const role = Token.asString(forEach.value);
    new ProjectIamMember(this, "roles", { forEach, project, role, member: this.account.member });
  }
}
