import * as z from "zod";
import { count, exactlyOne, matching, named, optional, nonEmptyText as text } from "../../core/schema/building-blocks";
import { atMostOne, foreignFields, mapOf, type Shape } from "../../core/schema/foreign-fields";
import { affinity, toleration } from "../../kubernetes/scheduling/schema";
import { dnsLabel, labels, objectName, resources } from "../../kubernetes/schema";
import { metadataFields } from "../fields";

function commonFields(): Shape {
  const id = count(0, 2 ** 31 - 1);
  const securityContext: Shape = {
    ...{ runAsUser: id, runAsGroup: id, runAsNonRoot: z.boolean(), supplementalGroups: [id] },
    ...{ fsGroup: id, fsGroupChangePolicy: z.enum(["Always", "OnRootMismatch"]) },
    seLinuxOptions: { level: text, role: text, type: text, user: text },
    seccompProfile: { "type!": z.enum(["RuntimeDefault", "Localhost", "Unconfined"]), localhostProfile: text },
    sysctls: [{ "name!": text, "value!": text }],
  };
  const spec: Shape = {
    ...{ nodeSelector: labels, tolerations: [toleration], affinity, resources, securityContext },
    ...{ priorityClassName: objectName, serviceAccountName: objectName, imagePullSecrets: [{ "name!": objectName }] },
  };
  return { serviceType: z.enum(["ClusterIP", "NodePort"]), podTemplate: { metadata: metadataFields(), spec } };
}

function ingress(): z.ZodType {
  const which = { name: objectName, ingressClassName: objectName, class: text };
  const fields = mapOf({ ...which, ingressTemplate: { metadata: metadataFields() }, ...commonFields() });
  return atMostOne(fields, ...Object.keys(which));
}

function gatewayHttpRoute(): z.ZodType {
  const parent = mapOf({
    ...{ "name!": objectName, namespace: dnsLabel, group: text, kind: text },
    ...{ sectionName: objectName, port: count(1, 65_535) },
  });
  return mapOf({ parentRefs: [parent], labels, ...commonFields() });
}

const gateway = z.strictObject({
  name: objectName.describe("The Gateway's name."),
  namespace: optional(
    dnsLabel,
    "The Gateway's namespace.",
    "that of your gateway of this name, or else the certificate's",
  ),
  sectionName: optional(objectName, "The one listener to answer on.", "all of them"),
});

export const http01Options = named(
  "Http01SolverOptions",
  exactlyOne(
    z.strictObject({
      ingressClass: optional(objectName, "Answers through an Ingress of this class."),
      gateway: optional(
        z.union([
          matching(/^([-a-z0-9]+\/)?[-a-z0-9.]+$/, "NAME or NAMESPACE/NAME"),
          named("GatewayReference", gateway),
        ]),
        "Answers through this Gateway: a key of `gateways`, `NAMESPACE/NAME`, or a map. It turns the Gateway API on.",
      ),
      ingress: optional(
        foreignFields(ingress),
        "The fields of cert-manager's `http01.ingress`, such as the `name` of an Ingress that you have.",
      ),
      gatewayHTTPRoute: optional(
        foreignFields(gatewayHttpRoute),
        "The fields of cert-manager's `http01.gatewayHTTPRoute`.",
      ),
    }),
    ["ingressClass", "gateway", "ingress", "gatewayHTTPRoute"],
  ),
);
