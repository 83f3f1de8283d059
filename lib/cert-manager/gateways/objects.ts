// The objects of the Gateway API that make up one gateway.
import { groupBy } from "../../core/group-by";
import { asSet } from "../../core/terraform/tokens";
import type { KubernetesObject } from "../../kubernetes/helm/custom-objects";
import { NAME_LABEL } from "../../kubernetes/namespace/rules";
import { HTTP_LISTENER, HTTPS_LISTENER } from "./registry";

export const GATEWAY_GROUP = "gateway.networking.k8s.io";

export interface GatewayShape {
  readonly name: string;
  readonly namespace: string;
  readonly gatewayClass: string;
  /** The name of its reserved address. */
  readonly addressName: string | undefined;
  readonly secrets: readonly { readonly name: string; readonly namespace: string }[];
  readonly routesFrom: readonly string[];
  /** The namespaces where cert-manager puts the routes that answer challenges. */
  readonly challengesFrom: readonly string[];
}

function routesOf(namespaces: readonly string[]): object {
  const matchExpressions = [{ key: NAME_LABEL, operator: "In", values: asSet(namespaces) }];
  return { namespaces: { from: "Selector", selector: { matchExpressions } } };
}

export function gatewayObject(shape: GatewayShape): KubernetesObject {
  const { name, namespace, gatewayClass, addressName, secrets, routesFrom, challengesFrom } = shape;
  // The load balancer chooses among the certificates by the name that a client asks for.
  const tls = { mode: "Terminate", certificateRefs: secrets.map((secret) => ({ kind: "Secret", ...secret })) };
  const listeners = [
    { name: HTTP_LISTENER, protocol: "HTTP", port: 80, allowedRoutes: routesOf([namespace, ...challengesFrom]) },
    { name: HTTPS_LISTENER, protocol: "HTTPS", port: 443, allowedRoutes: routesOf(routesFrom), tls },
  ];
  const addresses = addressName && [{ type: "NamedAddress", value: addressName }];
  return {
    apiVersion: `${GATEWAY_GROUP}/v1`,
    kind: "Gateway",
    metadata: { name, namespace },
    spec: { gatewayClassName: gatewayClass, addresses, listeners },
  };
}

/** A challenge's route names its host and its exact path, so it goes before this one. */
export function redirectObject({ name, namespace }: GatewayShape): KubernetesObject {
  const filters = [{ type: "RequestRedirect", requestRedirect: { scheme: "https", statusCode: 301 } }];
  return {
    apiVersion: `${GATEWAY_GROUP}/v1`,
    kind: "HTTPRoute",
    metadata: { name: `${name}-to-https`, namespace },
    spec: { parentRefs: [{ name, sectionName: HTTP_LISTENER }], rules: [{ filters }] },
  };
}

/** Lets the gateway read its certificates in other namespaces, and no other Secret there. */
export function grantObjects({ name, namespace, secrets }: GatewayShape): KubernetesObject[] {
  const elsewhere = secrets.filter((secret) => secret.namespace !== namespace);
  return [...groupBy(elsewhere, (secret) => secret.namespace)].map(([other, some]) => ({
    apiVersion: `${GATEWAY_GROUP}/v1beta1`,
    kind: "ReferenceGrant",
    metadata: { name: `gateway-${name}`, namespace: other },
    spec: {
      from: [{ group: GATEWAY_GROUP, kind: "Gateway", namespace }],
      to: some.map((secret) => ({ group: "", kind: "Secret", name: secret.name })),
    },
  }));
}
