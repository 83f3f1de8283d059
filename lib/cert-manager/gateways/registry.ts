// The gateways that constructs make, so that a solver can name one before it exists.
import { Registry } from "../../core/registry";
import type { ICluster } from "../../kubernetes/cluster/cluster";

export const HTTP_LISTENER = "http";
export const HTTPS_LISTENER = "https";

/** A Gateway, as a route names it. */
export interface Parent {
  readonly name: string;
  readonly namespace?: string;
  readonly sectionName?: string;
}

export interface OwnGateway {
  readonly name: string;
  readonly namespaceName: string;
}

export const gateways = new Registry<OwnGateway>();

export function ownGateway(cluster: ICluster, { name, namespace }: Parent): OwnGateway | undefined {
  const gateway = gateways.get(cluster, name);
  return (namespace ?? gateway?.namespaceName) === gateway?.namespaceName ? gateway : undefined;
}
