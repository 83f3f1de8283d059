import * as z from "zod";
import { finding } from "../../core/findings/findings";
import { exactlyOne, matching, named, optional } from "../../core/schema/building-blocks";
import { dnsLabel, objectName } from "../../kubernetes/schema";
import type { Http01SolverFields } from "../props";
import type { SolverKind } from "./kind";
import { solverPod, solverPullSecrets } from "./solver-pod";

const gateway = z.strictObject({
  name: objectName.describe("The Gateway's name."),
  namespace: optional(dnsLabel, "The Gateway's namespace.", "the certificate's"),
  sectionName: optional(objectName, "The one listener to answer on.", "all of them"),
});

const options = exactlyOne(
  z.strictObject({
    ingressClass: optional(objectName, "Answers through an Ingress of this class."),
    gateway: optional(
      z.union([matching(/^([-a-z0-9]+\/)?[-a-z0-9.]+$/, "NAME or NAMESPACE/NAME"), named("GatewayReference", gateway)]),
      "Answers through this Gateway, given as `NAMESPACE/NAME` or as a map. It turns the Gateway API on.",
    ),
  }),
  ["ingressClass", "gateway"],
);

export const http01Solver: SolverKind<Http01SolverFields> = {
  schema: optional(named("Http01SolverOptions", options), "Proves names over HTTP, with a pod beside the certificate."),
  challenge: "http01",

  spec({ gateway, ingressClass }, { certManager: { settings, cluster } }) {
    const pullSecrets = solverPullSecrets(settings);
    const pod = { ...solverPod(settings, cluster), imagePullSecrets: pullSecrets.length > 0 ? pullSecrets : undefined };
    // The default, NodePort, opens a port on every node, and quotas often forbid it.
    const common = { serviceType: "ClusterIP", podTemplate: { spec: pod } };
    if (gateway === undefined) return { ingress: { ...common, ingressClassName: ingressClass } };
    const [name, namespace] = typeof gateway === "string" ? gateway.split("/").reverse() : [];
    const parent = { kind: "Gateway", ...(typeof gateway === "string" ? { name, namespace } : gateway) };
    return { gatewayHTTPRoute: { ...common, parentRefs: [parent] } };
  },

  prepare({ gateway }, { certManager }) {
    if (gateway !== undefined) {
      certManager.needs.gatewayApi = true;
      certManager.cluster.enableGatewayApi?.();
    }
    return [];
  },

  *rules({ ingressClass, gateway }, { certManager: { cluster, settings } }) {
    if (ingressClass === "gce" || ingressClass === "gce-internal") {
      const why = `GKE gives each Ingress of class ${ingressClass} an address of its own, which the name does not point to.`;
      yield finding("gke-ingress-solver", ["ingressClass"], `${why} Write a \`cloudDns\` or a \`gateway\` solver.`);
    }
    if (gateway === undefined || cluster.enableGatewayApi) return;
    yield settings.installer === "openshift-operator"
      ? finding(
          "operator-unsupported",
          ["gateway"],
          "The operator cannot turn Gateway support on. Write `ingressClass`.",
        )
      : finding(
          "prerequisite-unproved",
          ["gateway"],
          "Without the Gateway API's CRDs the controller crashes. Install them first.",
        );
  },
};
