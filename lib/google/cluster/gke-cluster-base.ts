import type { ProjectService } from "@cdktf/provider-google/lib/project-service";
import { Construct } from "constructs";
import type { Findings } from "../../core/findings/findings";
import type { View } from "../../core/findings/view";
import type { ICluster, WorkloadIdentityOptions } from "../../kubernetes/cluster/cluster";
import type { ClusterAccess } from "../../kubernetes/cluster/cluster-access";
import type { ClusterTraits, Connection } from "../../kubernetes/cluster/connection";
import type { FirstContact } from "../../kubernetes/cluster/first-contact";
import type { ProtectionOptions } from "../../kubernetes/cluster/kubeconfig-cluster";
import { PROTECTED_BY_DEFAULT } from "../../kubernetes/cluster/schema";
import { addWiringRules } from "../../kubernetes/cluster/wiring-rules";
import type { NamespaceOptions } from "../../kubernetes/props";
import type { NodeGroup, PodScheduling, Workload } from "../../kubernetes/scheduling/model";
import { admittedByGke } from "../catalog/node-facts";
import { identityFindings } from "../iam/rules";
import { WorkloadIdentity } from "../iam/workload-identity";
import { requireApi } from "../project-api";
import type { ClusterOptions } from "../props";
import { autopilotFindings, leastAutopilotRequests, usesCustomComputeClass } from "./autopilot-rules";
import type { ClusterResource, IGkeCluster } from "./gke-cluster-interface";
import { GKE_WIRING } from "./wiring-rules";

export interface GkeClusterIdentity extends ProtectionOptions {
  /** The cluster's name. */
  readonly name: string;
  /** The ID of its Google Cloud project. */
  readonly project: string;
  /** A region, or a zone for a zonal cluster. */
  readonly location: string;
}

/** What holds for every GKE cluster, whoever built it. */
export abstract class GkeClusterBase extends Construct implements ICluster, IGkeCluster {
  readonly name: string;
  readonly project: string;
  readonly location: string;
  readonly deletionProtection: boolean;
  /** Whether GKE makes the nodes. */
  readonly isAutopilot: boolean;
  abstract readonly resource: ClusterResource;
  abstract readonly access: ClusterAccess;
  /** @internal */
  abstract readonly traits: ClusterTraits;
  /** @internal */
  abstract readonly nodeGroups: readonly NodeGroup[] | undefined;

  protected constructor(scope: Construct, id: string, props: GkeClusterIdentity & Pick<ClusterOptions, "mode">) {
    super(scope, id);
    this.name = props.name;
    this.project = props.project;
    this.location = props.location;
    this.deletionProtection = props.deletionProtection ?? PROTECTED_BY_DEFAULT;
    this.isAutopilot = props.mode === "autopilot";
    addWiringRules(this, GKE_WIRING);
  }

  get identity(): string {
    return `${this.project}/${this.location}/${this.name}`;
  }

  requireApi(name: string): ProjectService {
    return requireApi(this, this.project, name);
  }

  workloadIdentity(scope: Construct, id: string, options: WorkloadIdentityOptions): WorkloadIdentity {
    return new WorkloadIdentity(scope, id, { ...options, cluster: this });
  }

  /** @internal */
  abstract connect(scope: Construct, contact: FirstContact): Connection;

  /** @internal */
  protected get modeTraits(): ClusterTraits {
    return this.isAutopilot ? { nodesOnDemand: "Autopilot", closesKubeSystem: true } : {};
  }

  /** @internal */
  admit(workload: Workload): Workload {
    return admittedByGke(workload);
  }

  /** @internal */
  refusesOsSelector(nodeSelector: Readonly<Record<string, string>>): boolean {
    return usesCustomComputeClass({ nodeSelector });
  }

  /** @internal */
  leastRequests(pod: PodScheduling): { cpu: number; memory: number } | undefined {
    return this.isAutopilot ? leastAutopilotRequests(pod) : undefined;
  }

  /** @internal */
  *podFindings(workload: Workload): Findings {
    if (this.isAutopilot) yield* autopilotFindings(workload);
  }

  /** @internal */
  namespaceFindings(_name: string, options: View<NamespaceOptions>): Findings {
    return identityFindings(options);
  }
}
