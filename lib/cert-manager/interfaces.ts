// What the constructs of this layer know of each other. With these, no two of their files import each other.
import type { Release } from "@cdktf/provider-helm/lib/release";
import type { Construct } from "constructs";
import type { ICluster } from "../kubernetes/cluster/cluster";
import type { CustomObjects } from "../kubernetes/helm/custom-objects";
import type { ControllerNeeds, InstallSettings } from "./install/settings";
import type { IssuerFields } from "./props";

/** cert-manager on one cluster. */
export interface ICertManager extends Construct {
  /** The cluster that it runs on. */
  readonly cluster: ICluster;
  /** Whether it is installed. */
  readonly enabled: boolean;
  /** The name of the namespace that it runs in. */
  readonly namespaceName: string;
  /** @internal */
  readonly settings: InstallSettings;
  /** @internal What the issuers ask of the controller. They write to it. */
  readonly needs: ControllerNeeds;
  /** @internal Where ClusterIssuers keep their Secrets. */
  readonly clusterResourceNamespace: string;
  /** @internal Such as 1.21. Nothing where someone else installs it, or a token stands for its version. */
  readonly minor: string | undefined;
  /** @internal Has it watch Gateways and make routes. It then starts only once their CRDs are there. */
  requireGatewayApi(): void;
  /** @internal Returns an issuer that has this name already. */
  register(issuer: IIssuer): IIssuer | undefined;
  /** @internal A release for objects that come after cert-manager and go before it. Nothing while it is not enabled. */
  objects(scope: Construct, id: string): CustomObjects | undefined;
}

/** A ClusterIssuer or an Issuer. */
export interface IIssuer extends Construct {
  /** The cert-manager that serves it. */
  readonly certManager: ICertManager;
  /** Its name in the cluster. */
  readonly name: string;
  /** An Issuer serves one namespace, and a ClusterIssuer all. */
  readonly kind: "ClusterIssuer" | "Issuer";
  /** The namespace of an Issuer. */
  readonly namespaceName?: string;
  /** The Secret with a private CA's root, or with an ACME account's key. */
  readonly secretName?: string;
  /** The Helm release that holds it. Nothing while cert-manager is not enabled. */
  readonly release?: Release;
  /** What a Certificate's `issuerRef` says to name it. */
  readonly reference: { name: string; kind: string; group: string };
  /** @internal */
  readonly settings: IssuerFields;
  /** @internal Where it reads and writes its Secrets. */
  readonly secretNamespace: string;
}
