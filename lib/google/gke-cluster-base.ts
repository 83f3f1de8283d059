import type { ProjectService } from "@cdktf/provider-google/lib/project-service";
import type { TerraformResource } from "cdktf";
import { Construct } from "constructs";
import type { Problems } from "../core/findings";
import type { ClusterTraits, Connection, ICluster, WorkloadIdentityOptions } from "../kubernetes/cluster";
import type { ClusterAccess } from "../kubernetes/cluster-access";
import type { NodeGroup, Workload } from "../kubernetes/scheduling/model";
import { autopilotProblems } from "./autopilot-rules";
import type { ClusterResource } from "./endpoint";
import { admittedByGke } from "./node-facts";
import { requireApi } from "./project-api";
import { WorkloadIdentity } from "./workload-identity";

export interface GkeClusterIdentity {
  readonly name: string;
  readonly project: string;
  /** A region, or a zone for a zonal cluster. */
  readonly location: string;
  /** Stops any plan that would delete the cluster, a namespace or a private CA. Default: true. */
  readonly deletionProtection?: boolean;
}

/** What holds for every GKE cluster, whoever built it. */
export abstract class GkeClusterBase extends Construct implements ICluster {
  readonly name: string;
  readonly project: string;
  readonly location: string;
  readonly deletionProtection: boolean;
  abstract readonly resource: ClusterResource;
  abstract readonly access: ClusterAccess;
  abstract readonly traits: ClusterTraits;
  abstract readonly nodeGroups: readonly NodeGroup[] | undefined;

  protected constructor(scope: Construct, id: string, props: GkeClusterIdentity) {
    super(scope, id);
    this.name = props.name;
    this.project = props.project;
    this.location = props.location;
    this.deletionProtection = props.deletionProtection ?? true;
  }

  get identity(): string {
    return `${this.project}/${this.location}/${this.name}`;
  }

  abstract connect(scope: Construct, ready: TerraformResource): Connection;

  /** Turns on `NAME.googleapis.com` in the cluster's project. */
  requireApi(name: string): ProjectService {
    return requireApi(this, this.project, name);
  }

  workloadIdentity(scope: Construct, id: string, options: WorkloadIdentityOptions): WorkloadIdentity {
    return new WorkloadIdentity(scope, id, { ...options, cluster: this });
  }

  admit(workload: Workload): Workload {
    return admittedByGke(workload);
  }

  *podProblems(workload: Workload): Problems {
    if (this.traits.provisionsNodes) yield* autopilotProblems(workload);
  }
}
