// The values that the chart's schema knows, with their types. A test holds these to that schema.

export type ValueType = "text" | "flag" | "number" | "list" | "map" | "any";

export interface ValueTree {
  readonly [key: string]: ValueType | ValueTree;
}

function keys(byType: Partial<Record<ValueType, string>>): ValueTree {
  const entries = Object.entries(byType).flatMap(([type, names]) => names.split(/\s+/).map((name) => [name, type]));
  return Object.fromEntries(entries) as ValueTree;
}

/** For the chart 1.20, or else 1.21. */
export function chartKeys(minor: string): ValueTree {
  const isOlder = minor === "1.20";
  const runtimeClass = isOlder ? {} : keys({ text: "runtimeClassName" });
  const image = keys({ text: "digest name pullPolicy registry repository tag" });
  const pod = {
    ...keys({
      flag: "automountServiceAccountToken enableServiceLinks",
      list: "extraArgs extraEnv tolerations volumeMounts volumes",
      map: "affinity containerSecurityContext nodeSelector podAnnotations podLabels resources securityContext",
    }),
    ...runtimeClass,
    image,
    serviceAccount: keys({ text: "name", flag: "automountServiceAccountToken create", map: "annotations labels" }),
  };
  const deployment = {
    ...pod,
    ...keys({
      text: "featureGates",
      number: "replicaCount",
      list: "topologySpreadConstraints",
      map: "config deploymentAnnotations serviceAnnotations serviceLabels strategy",
    }),
    networkPolicy: keys({ flag: "enabled", list: "egress ingress" }),
    podDisruptionBudget: keys({
      flag: "enabled",
      text: "unhealthyPodEvictionPolicy",
      any: "maxUnavailable minAvailable",
    }),
  };
  const monitor = keys({
    text: `interval namespace prometheusInstance scrapeTimeout${isOlder ? " path" : ""}`,
    flag: "enabled honorLabels",
    map: "annotations endpointAdditionalProperties labels",
  });
  return {
    ...deployment,
    ...keys({
      text: `clusterResourceNamespace creator dns01RecursiveNameservers fullnameOverride http_proxy https_proxy
        imageNamespace imageRegistry nameOverride namespace no_proxy podDnsPolicy serviceIPFamilyPolicy`,
      flag: "disableAutoApproval dns01RecursiveNameserversOnly enableCertificateOwnerRef enabled installCRDs",
      number: "maxConcurrentChallenges",
      list: "approveSignerNames extraContainers extraObjects hostAliases serviceIPFamilies",
      map: "livenessProbe podDnsConfig",
    }),
    crds: keys({ flag: "enabled keep" }),
    ingressShim: keys({ text: "defaultIssuerGroup defaultIssuerKind defaultIssuerName" }),
    prometheus: {
      enabled: "flag",
      podmonitor: monitor,
      servicemonitor: { ...monitor, ...(isOlder && { targetPort: "any" }) },
    },
    global: {
      ...keys({
        text: "priorityClassName",
        flag: "hostUsers",
        number: "logLevel revisionHistoryLimit",
        list: "imagePullSecrets",
        map: "commonLabels nodeSelector",
      }),
      ...runtimeClass,
      leaderElection: keys({ text: "leaseDuration namespace renewDeadline retryPeriod" }),
      podSecurityPolicy: keys({ flag: "enabled useAppArmor" }),
      rbac: keys({ flag: "aggregateClusterRoles create" }),
    },
    webhook: {
      ...deployment,
      ...keys({
        text: "apiserverClientCertSubjects clientCAFile loadBalancerIP serviceIPFamilyPolicy serviceType",
        flag: "enableClientVerification hostNetwork",
        number: "securePort timeoutSeconds",
        list: "serviceIPFamilies",
        map: "livenessProbe readinessProbe url mutatingWebhookConfigurationAnnotations validatingWebhookConfigurationAnnotations",
      }),
      mutatingWebhookConfiguration: { namespaceSelector: "map" },
      validatingWebhookConfiguration: { namespaceSelector: "map" },
    },
    cainjector: { ...deployment, enabled: "flag" },
    startupapicheck: {
      ...pod,
      ...keys({ text: "timeout", flag: "enabled", number: "backoffLimit", map: "jobAnnotations" }),
      ...(!isOlder && { ttlSecondsAfterFinished: "any" }),
      rbac: { annotations: "map" },
    },
    acmesolver: { image, ...runtimeClass },
  };
}
