import type { TerraformResource } from "cdktf";
import type { Construct } from "constructs";
import type { Findings } from "../../core/findings/findings";
import type { View } from "../../core/findings/view";
import type { Grant, NamespaceOptions } from "../props";
import type { NodeGroup, PodScheduling, Workload } from "../scheduling/model";
import type { IAccessible } from "./cluster-access";

/** A cloud identity that a Kubernetes service account acts as. */
export interface IWorkloadIdentity {
  /** What the Kubernetes service account must be annotated with. */
  readonly annotations: Record<string, string>;
  /** Once this exists, pods can act as the identity. */
  readonly binding: TerraformResource;
}

export interface WorkloadIdentityOptions {
  /** The namespace of the Kubernetes service account. */
  readonly namespace: string;
  /** The name of the Kubernetes service account. */
  readonly serviceAccount: string;
  /**
   * The roles that the identity gets on the cluster's project.
   *
   * @default none
   */
  readonly roles?: readonly string[];
  /**
   * The roles that it gets on single resources, or on other projects.
   *
   * @default none
   */
  readonly grants?: readonly Grant[];
}

/** A cluster that namespaces and charts can be put on. The optional members are what only some platforms do. */
export interface ICluster extends IAccessible {
  /** Equal for constructs that stand for the same cluster, in whichever stack. */
  readonly identity: string;
  /** The default for its namespaces and private CAs. */
  readonly deletionProtection: boolean;
  /** Makes a cloud identity for a Kubernetes service account. */
  workloadIdentity?(scope: Construct, id: string, options: WorkloadIdentityOptions): IWorkloadIdentity;
  /** Lets the nodes pull this image, where the platform controls that. Returns what pods must wait for. */
  grantImagePull?(image: string): TerraformResource | undefined;
  /** Has the platform install the Gateway API. */
  enableGatewayApi?(): void;

  /** @internal The cluster's nodes, for the scheduling proof. Nothing if they are not known. */
  readonly nodeGroups: readonly NodeGroup[] | undefined;
  /** @internal The pods as the platform's admission changes them. */
  admit?(workload: Workload): Workload;
  /** @internal The name of the nodes that the platform would make for these pods, if none of its groups fits. */
  provisions?(workload: Workload): string | undefined;
  /** @internal Whether the platform refuses a selector on the operating system beside this one. */
  refusesOsSelector?(nodeSelector: Readonly<Record<string, string>>): boolean;
  /** @internal The least cores and bytes that the platform gives such a pod, where it has a minimum. */
  leastRequests?(pod: PodScheduling): { cpu: number; memory: number } | undefined;
  /** @internal The platform's own rules for these pods. */
  podFindings?(workload: Workload): Findings;
  /** @internal The platform's own rules for this namespace. */
  namespaceFindings?(name: string, options: View<NamespaceOptions>): Findings;
}
