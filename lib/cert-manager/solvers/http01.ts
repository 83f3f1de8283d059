import { finding, type Findings } from "../../core/findings/findings";
import { known } from "../../core/findings/view";
import { optional } from "../../core/schema/building-blocks";
import { GkeClusterBase } from "../../google/cluster/gke-cluster-base";
import type { ICluster } from "../../kubernetes/cluster/cluster";
import { HelmChart } from "../../kubernetes/helm/helm-chart";
import { mergeValues } from "../../kubernetes/helm/values";
import { HTTP_LISTENER, ownGateway, type Parent } from "../gateways/registry";
import type { IIssuer } from "../interfaces";
import type { Http01SolverFields } from "../props";
import { http01Options } from "./http01-schema";
import type { SolverKind } from "./kind";
import { solverPod, type SolverPod, solverPullSecrets } from "./solver-pod";

interface Route {
  readonly name?: string;
  readonly class?: string;
  readonly ingressClassName?: string;
  readonly parentRefs?: readonly Parent[];
  readonly podTemplate?: { readonly spec?: SolverPod };
}

/** The key that is written, and what it says in cert-manager's own fields. */
export function routeOf(options: Http01SolverFields): Route & { key: keyof Http01SolverFields } {
  const { ingressClass, gateway, ingress, gatewayHTTPRoute } = options;
  if (ingressClass !== undefined) return { key: "ingressClass", ingressClassName: ingressClass };
  if (ingress) return { ...ingress, key: "ingress" };
  if (gateway === undefined) return { ...gatewayHTTPRoute, key: "gatewayHTTPRoute" };
  const [name = "", namespace] = typeof gateway === "string" ? gateway.split("/").reverse() : [];
  return { key: "gateway", parentRefs: [typeof gateway === "string" ? { name, namespace } : gateway] };
}

const isGateway = (options: Http01SolverFields): boolean => routeOf(options).key.startsWith("gateway");

function* ingressFindings({ class: older, ingressClassName = older }: Route, cluster: ICluster): Findings {
  const name = known(ingressClassName);
  if (name === "gce" || name === "gce-internal") {
    const why = `GKE gives each Ingress of class ${name} an address of its own, which the name does not point to.`;
    yield finding("gke-ingress-solver", [], `${why} Write a \`gateway\` solver, or \`ingress: { name: YOURS }\`.`);
  } else if (name && cluster.traits.startsEmpty && !HelmChart.mayRun(cluster, [name, "ingress"])) {
    const why = `Nothing here installs a controller for the class ${name} on this new cluster, so no challenge is answered until one runs.`;
    yield finding(
      "challenge-unanswered",
      [],
      `${why} Add it under \`charts\`, or write \`gateways\` and a \`gateway\` solver.`,
    );
  }
}

function* gatewayFindings({ parentRefs = [] }: Route, { certManager: { cluster, settings } }: IIssuer): Findings {
  const parents = parentRefs.map((parent) => ({ ...parent, own: ownGateway(cluster, parent) }));
  for (const { name, own, sectionName } of parents) {
    if (own && (known(sectionName) ?? HTTP_LISTENER) !== HTTP_LISTENER) {
      const message = `The gateway \`${name}\` takes challenges on its listener \`${HTTP_LISTENER}\`. Remove \`sectionName\`.`;
      yield finding("unknown-reference", [], message);
    } else if (!own && known(name) && cluster.traits.startsEmpty) {
      const message = `Nothing here makes the Gateway \`${name}\` on this new cluster, so no challenge is answered until it is there. Add it under \`gateways\`.`;
      yield finding("challenge-unanswered", [], message);
    }
  }
  if (cluster.enableGatewayApi) return;
  if (settings.installer === "openshift-operator") {
    yield finding("operator-unsupported", [], "The operator cannot turn Gateway support on. Write `ingressClass`.");
  } else if (settings.installer === "none") {
    yield finding(
      "prerequisite-unproved",
      [],
      "The cert-manager that is there must run with Gateway support turned on.",
    );
  } else if (!parents.some(({ own }) => own)) {
    yield finding(
      "prerequisite-unproved",
      [],
      "Without the Gateway API's CRDs the controller crashes. Install them first.",
    );
  }
}

export const http01Solver: SolverKind<Http01SolverFields> = {
  schema: optional(http01Options, "Proves names over HTTP, with a pod beside the certificate."),
  challenge: "http01",

  spec(options, { certManager: { settings, cluster } }) {
    const route = { ...routeOf(options), key: undefined };
    const pullSecrets = solverPullSecrets(settings);
    const imagePullSecrets = pullSecrets.length > 0 ? pullSecrets : undefined;
    const pod = { imagePullSecrets, ...solverPod(settings, cluster, route.podTemplate?.spec) };
    // NodePort opens a port on every node, and quotas often forbid it. GKE's own Ingress may need it, though.
    const serviceType = route.name && cluster instanceof GkeClusterBase ? "NodePort" : "ClusterIP";
    const parentRefs = route.parentRefs?.map((parent) => {
      const own = ownGateway(cluster, parent);
      return { kind: "Gateway", ...parent, ...(own && { namespace: own.namespaceName, sectionName: HTTP_LISTENER }) };
    });
    const fields = mergeValues(
      { serviceType },
      { ...route, parentRefs, podTemplate: { ...route.podTemplate, spec: pod } },
    );
    return { [isGateway(options) ? "gatewayHTTPRoute" : "ingress"]: fields };
  },

  prepare(options, { certManager }) {
    if (isGateway(options)) certManager.requireGatewayApi();
    return [];
  },

  *rules(options, issuer) {
    const route = routeOf(options);
    const found = isGateway(options)
      ? gatewayFindings(route, issuer)
      : ingressFindings(route, issuer.certManager.cluster);
    for (const each of found) yield { ...each, path: [route.key] };
  },
};
