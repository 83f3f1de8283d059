// The raw chart values that rules read or that must be text. Any other passes through unchecked.
import * as z from "zod";
import { count } from "../../core/schema/building-blocks";
import { affinity, spreadConstraint, toleration } from "../../kubernetes/scheduling/schema";
import { labelKey, labelValue, resources } from "../../kubernetes/schema";

// In Helm, null removes a default.
const on = z.boolean().nullish();
const text = z.string().nullish();
const texts = z.record(z.string(), z.string().nullable()).nullish();
const labels = z.record(labelKey, labelValue.nullable()).nullish();
const amount = z.union([z.number(), z.string()]).nullish();
const switchable = z.looseObject({ enabled: on }).nullish();

const image = z.looseObject({ registry: text, repository: text, name: text, tag: text, digest: text }).nullish();
const policyRule = z.looseObject({ ports: z.array(z.looseObject({ port: amount })).nullish() });

const workload = z.looseObject({
  enabled: on,
  image,
  replicaCount: count(0).nullish(),
  nodeSelector: labels,
  tolerations: z.array(toleration).nullish(),
  affinity: affinity.nullish(),
  topologySpreadConstraints: z.array(spreadConstraint).nullish(),
  resources: resources.nullish(),
  podLabels: labels,
  podAnnotations: texts,
  deploymentAnnotations: texts,
  serviceLabels: labels,
  serviceAnnotations: texts,
  extraArgs: z.array(z.string()).nullish(),
  extraEnv: z.array(z.looseObject({ name: text, value: text })).nullish(),
  serviceAccount: z.looseObject({ create: on, name: text, annotations: texts, labels }).nullish(),
  podDisruptionBudget: z.looseObject({ enabled: on, minAvailable: amount, maxUnavailable: amount }).nullish(),
  networkPolicy: z.looseObject({ enabled: on, ingress: z.array(policyRule).nullish() }).nullish(),
  hostNetwork: on,
  securePort: count(1, 65_535).nullish(),
});
export type WorkloadValues = z.infer<typeof workload>;

export const rawValues = workload.extend({
  webhook: workload.nullish(),
  cainjector: workload.nullish(),
  startupapicheck: workload.nullish(),
  acmesolver: z.looseObject({ image }).nullish(),
  global: z
    .looseObject({
      nodeSelector: labels,
      commonLabels: labels,
      priorityClassName: text,
      imagePullSecrets: z.array(z.looseObject({ name: z.string() })).nullish(),
      leaderElection: z.looseObject({ namespace: text }).nullish(),
      podSecurityPolicy: switchable,
      rbac: z.looseObject({ create: on }).nullish(),
    })
    .nullish(),
  installCRDs: on,
  crds: z.looseObject({ enabled: on, keep: on }).nullish(),
  prometheus: z.looseObject({ enabled: on, servicemonitor: switchable, podmonitor: switchable }).nullish(),
  config: z.looseObject({ enableGatewayAPI: on, gatewayAPI: switchable }).nullish(),
  imageRegistry: text,
  imageNamespace: text,
  namespace: text,
  clusterResourceNamespace: text,
  nameOverride: text,
  fullnameOverride: text,
  enableCertificateOwnerRef: on,
  dns01RecursiveNameservers: text,
  dns01RecursiveNameserversOnly: on,
});
export type ChartValues = z.infer<typeof rawValues>;
