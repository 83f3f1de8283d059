// The values that the chart knows at the top level and one level down. A test holds these to the chart's own schema.
const words = (text: string): string[] => text.trim().split(/\s+/);

const EVERY_POD = `affinity automountServiceAccountToken containerSecurityContext enableServiceLinks extraArgs extraEnv image
  nodeSelector podAnnotations podLabels resources runtimeClassName securityContext serviceAccount tolerations volumeMounts volumes`;
const EVERY_DEPLOYMENT = `${EVERY_POD} config deploymentAnnotations featureGates networkPolicy podDisruptionBudget replicaCount
  serviceAnnotations serviceLabels strategy topologySpreadConstraints`;

const KEYS: Readonly<Record<string, string[]>> = {
  "": words(`${EVERY_DEPLOYMENT} acmesolver approveSignerNames cainjector clusterResourceNamespace crds creator
    disableAutoApproval dns01RecursiveNameservers dns01RecursiveNameserversOnly enableCertificateOwnerRef enabled
    extraContainers extraObjects fullnameOverride global hostAliases http_proxy https_proxy imageNamespace imageRegistry
    ingressShim installCRDs livenessProbe maxConcurrentChallenges nameOverride namespace no_proxy podDnsConfig podDnsPolicy
    prometheus serviceIPFamilies serviceIPFamilyPolicy startupapicheck webhook`),
  global: words(`commonLabels hostUsers imagePullSecrets leaderElection logLevel nodeSelector podSecurityPolicy
    priorityClassName rbac revisionHistoryLimit runtimeClassName`),
  webhook: words(`${EVERY_DEPLOYMENT} apiserverClientCertSubjects clientCAFile enableClientVerification hostNetwork
    livenessProbe loadBalancerIP mutatingWebhookConfiguration mutatingWebhookConfigurationAnnotations readinessProbe
    securePort serviceIPFamilies serviceIPFamilyPolicy serviceType timeoutSeconds url validatingWebhookConfiguration
    validatingWebhookConfigurationAnnotations`),
  cainjector: words(`${EVERY_DEPLOYMENT} enabled`),
  startupapicheck: words(`${EVERY_POD} backoffLimit enabled jobAnnotations rbac timeout ttlSecondsAfterFinished`),
  acmesolver: words("image runtimeClassName"),
  crds: words("enabled keep"),
};
const NEW_IN_1_21 = words("runtimeClassName ttlSecondsAfterFinished");

/** By the key that they sit under; "" is the top level. */
export function chartKeys(minor: string): [string, string[]][] {
  const has = (key: string): boolean => minor !== "1.20" || !NEW_IN_1_21.includes(key);
  return Object.entries(KEYS).map<[string, string[]]>(([section, keys]) => [section, keys.filter(has)]);
}
