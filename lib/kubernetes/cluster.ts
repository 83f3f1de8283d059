import type { TerraformResource } from "cdktf";
import type { Construct, IConstruct } from "constructs";
import type { Problems } from "../core/findings";
import type { ClusterAccess } from "./cluster-access";
import type { DeclaredNodes } from "./scheduling/declared-nodes";
import type { NodeGroup, Workload } from "./scheduling/model";

export type Connection =
  | { readonly kubeconfig: { readonly path: string; readonly context: string } }
  | {
      /** With its scheme. */
      readonly host: string;
      /** PEM. Left out for an endpoint that is publicly signed. */
      readonly caCertificate?: string;
      readonly token?: string;
      /** A kubectl credential plugin, in place of a token. */
      readonly credentialPlugin?: string;
    };

/** A cloud identity that a Kubernetes service account acts as. */
export interface IWorkloadIdentity {
  /** For the Kubernetes service account. */
  readonly annotations: Record<string, string>;
  /** Once this exists, pods can act as the identity. */
  readonly binding: TerraformResource;
}

export interface WorkloadIdentityOptions {
  readonly namespace: string;
  readonly serviceAccount: string;
  /** Granted on the cluster's project. */
  readonly roles?: readonly string[];
}

/** What is particular to a kind of cluster. Leave out what does not apply. */
export interface ClusterTraits {
  /** Whether nodes reach the internet. Default: unknown. */
  readonly internet?: boolean;
  /** The platform makes nodes to fit each pod, so there are no groups to prove anything against. */
  readonly provisionsNodes?: boolean;
  /** The only ports on pods that the control plane may call. Default: any. */
  readonly controlPlanePorts?: readonly number[];
  /** The cluster does not know the members of Google groups. */
  readonly ignoresGoogleGroups?: boolean;
  /** This stack builds the cluster, so it holds only what the stack puts there. */
  readonly startsEmpty?: boolean;
  /** The least Kubernetes version. */
  readonly version?: string;
  /** The groups as the user declared them. */
  readonly declaredNodes?: DeclaredNodes;
}

/** A cluster that namespaces and add-ons can be put on. */
export interface ICluster extends IConstruct {
  /** The providers, and what to wait for, in the cluster's own stack. */
  readonly access: ClusterAccess;
  /** Equal for constructs that stand for the same cluster, in whichever stack. */
  readonly identity: string;
  /** The default for its namespaces. */
  readonly deletionProtection: boolean;
  readonly traits: ClusterTraits;
  /** Nothing if they are not known. */
  readonly nodeGroups: readonly NodeGroup[] | undefined;
  /** How the stack of `scope` connects. Credentials must wait for `ready`. */
  connect(scope: Construct, ready: TerraformResource): Connection;
  /** The pods as the platform's admission changes them. */
  admit?(workload: Workload): Workload;
  /** What the platform has against these pods. */
  podProblems?(workload: Workload): Problems;
  workloadIdentity?(scope: Construct, id: string, options: WorkloadIdentityOptions): IWorkloadIdentity;
  /** Lets the nodes pull from this repository, where the platform controls that. Returns what pods must wait for. */
  grantImagePull?(repository: string): TerraformResource | undefined;
  enableGatewayApi?(): void;
}
