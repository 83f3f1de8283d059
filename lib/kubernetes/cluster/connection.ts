import type { DeclaredNodeGroup } from "../props";

/** How the providers reach a cluster. */
export type Connection =
  | { readonly kubeconfig: { readonly path: string; readonly context: string } }
  | {
      /** The API server's URL, starting with https://. */
      readonly host: string;
      /** PEM. Left out for an endpoint that is publicly signed. */
      readonly caCertificate?: string;
      readonly token?: string;
      /** A kubectl credential plugin, in place of a token. */
      readonly credentialPlugin?: string;
    };

/** What is particular to a kind of cluster. Leave out what does not apply. */
export interface ClusterTraits {
  /** Whether nodes reach the internet. Left out, that is unknown. */
  readonly internet?: boolean;
  /** The name of a platform that makes nodes to fit each pod. It has no pools to prove anything against. */
  readonly nodesOnDemand?: string;
  /** Workloads may not write to the namespace kube-system. */
  readonly closesKubeSystem?: boolean;
  /** The only ports on pods that the control plane may call. Left out, it may call any. */
  readonly controlPlanePorts?: readonly number[];
  /** This stack builds the cluster, so it holds only what the stack puts there. */
  readonly startsEmpty?: boolean;
  /** It runs before the stack's first deploy, and nothing that only that deploy gives is needed to reach it. */
  readonly isThereAtPlan?: boolean;
  /** The least Kubernetes version. */
  readonly version?: string;
  readonly declaredNodes?: Readonly<Record<string, DeclaredNodeGroup>>;
}
