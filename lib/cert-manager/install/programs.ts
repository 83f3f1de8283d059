// The flags, feature gates and settings that cert-manager's programs know. Any other makes one exit as it starts.
import type { Path } from "../../core/findings/findings";
import { knownItems, type Unknown, UNKNOWN, viewOf } from "../../core/findings/view";
import { valueAt } from "../../core/key-paths";
import { holdsToken, isRecord } from "../../core/terraform/tokens";

const words = (text: string): string[] => text.trim().split(/\s+/);
const each = (start: string, ends: string): string =>
  words(ends)
    .map((end) => `${start}-${end}`)
    .join(" ");

const EVERY_PROGRAM = `config enable-profiling feature-gates kubeconfig log-flush-frequency logging-format profiler-address v vmodule
  ${each("metrics", "listen-address tls-cert-file tls-cipher-suites tls-min-version tls-private-key-file")}
  ${each("metrics-dynamic-serving", "ca-secret-name ca-secret-namespace dns-names leaf-duration")}
  add_dir_header alsologtostderr log_backtrace_at log_dir log_file log_file_max_size logtostderr one_output skip_headers
  skip_log_headers stderrthreshold`;
const LEADER = `leader-elect namespace ${each("leader-election", "lease-duration namespace renew-deadline retry-period")}`;

export const FLAGS = {
  controller: words(`${EVERY_PROGRAM} ${LEADER}
    ${each("acme-http01-solver", "image nameservers run-as-non-root runtime-class-name extra-labels")}
    ${each("acme-http01-solver-resource", "limits-cpu limits-memory request-cpu request-memory")}
    ${each("certificate-request", "minimum-backoff-duration maximum-backoff-duration")} ${each("default-issuer", "group kind name")}
    ${each("dns01", "check-retry-period recursive-nameservers recursive-nameservers-only")}
    ${each("enable", "certificate-owner-ref gateway-api gateway-api-listenerset")}
    ${each("internal-healthz", "leader-election-timeout listen-address")}
    ${each("max", "certificate-bundle-size certificate-chain-length certificate-size concurrent-challenges private-key-size")}
    auto-certificate-annotations cluster-issuer-ambient-credentials cluster-resource-namespace concurrent-workers controllers
    copied-annotation-prefixes extra-certificate-annotations gateway-api-extra-protocols issuer-ambient-credentials
    kube-api-burst kube-api-qps master`),
  webhook:
    words(`${EVERY_PROGRAM} ${each("dynamic-serving", "ca-secret-name ca-secret-namespace dns-names leaf-duration")}
    ${each("tls", "cert-file cipher-suites min-version private-key-file")}
    api-server-host client-ca-path client-subject-names enable-client-verification healthz-port secure-port`),
  cainjector: words(`${EVERY_PROGRAM} ${LEADER} enable-certificates-data-source ignore-namespaces
    ${each("enable", "apiservices-injectable customresourcedefinitions-injectable")}
    ${each("enable", "mutatingwebhookconfigurations-injectable validatingwebhookconfigurations-injectable")}`),
};

const WEBHOOK_GATES = `AllAlpha AllBeta AdditionalCertificateOutputFormats DisallowInsecureCSRUsageDefinition LiteralCertificateSubject
  NameConstraints OtherNames`;

export const FEATURE_GATES = {
  controller: words(`${WEBHOOK_GATES} ACMEHTTP01IngressPathTypeExact ACMEUseARI DefaultPrivateKeyRotationPolicyAlways
    ExperimentalCertificateSigningRequestControllers ExperimentalGatewayAPISupport ListenerSets SecretsFilteredCaching
    ServerSideApply StableCertificateRequestName UseCertificateRequestBasicConstraints UseDomainQualifiedFinalizer ValidateCAA`),
  webhook: words(WEBHOOK_GATES),
  cainjector: words("AllAlpha AllBeta CAInjectorMerging ServerSideApply"),
};

export const CONTROLLER_CONFIG = words(`apiVersion kind acmeDNS01Config acmeHTTP01Config apiServerHost
  certificateRequestMaximumBackoffDuration certificateRequestMinimumBackoffDuration clusterIssuerAmbientCredentials
  clusterResourceNamespace controllers copiedAnnotationPrefixes enableCertificateOwnerRef enableGatewayAPI
  enableGatewayAPIListenerSet enablePprof featureGates gatewayAPI healthzListenAddress ingressShimConfig
  issuerAmbientCredentials kubeConfig kubernetesAPIBurst kubernetesAPIQPS leaderElectionConfig logging maxConcurrentChallenges
  metricsListenAddress metricsTLSConfig namespace numberOfConcurrentWorkers pemSizeLimitsConfig pprofAddress`);

/** Without one of these, no certificate of a ClusterIssuer is issued. */
export const VITAL_CONTROLLERS = words(
  `clusterissuers ${each("certificates", "issuing key-manager readiness request-manager trigger")}`,
);

const NEW_IN_1_21 =
  words(`acme-http01-solver-runtime-class-name acme-http01-solver-extra-labels gateway-api-extra-protocols
  certificate-request-maximum-backoff-duration ignore-namespaces ACMEUseARI gatewayAPI certificateRequestMaximumBackoffDuration`);

export const knownIn = (minor: string, names: readonly string[]): readonly string[] =>
  minor === "1.20" ? names.filter((name) => !NEW_IN_1_21.includes(name)) : names;

/** A setting, and where in a workload's values it is written. Its value is as text. */
export interface Given {
  readonly path: Path;
  readonly value: string;
}

/** The flags among `extraArgs` that can be seen. One without a value has "true". */
export function flagsIn(values: unknown): (Given & { name: string })[] {
  const args = valueAt(viewOf(values), ["extraArgs"]);
  const list = Array.isArray(args) ? (args as (string | Unknown)[]) : [];
  return knownItems(list).flatMap(([index, arg]) => {
    const [, name, value] = /^--([^=]+)(?:=(.*))?$/s.exec(arg) ?? [];
    const next = list[index + 1];
    if (name === undefined || (value === undefined && next === UNKNOWN)) return [];
    return {
      name,
      path: ["extraArgs", index],
      value: value ?? (typeof next === "string" && !next.startsWith("-") ? next : "true"),
    };
  });
}

/** Each place that gives one setting: the flag, and the paths of values that mean the same. */
export function givenAs(values: unknown, flag: string, ...paths: string[]): Given[] {
  const asText = (value: unknown): string =>
    isRecord(value)
      ? Object.entries(value)
          .map((pair) => pair.join("="))
          .join()
      : String(value);
  const written = paths
    .map((text) => text.split("."))
    .flatMap((path) => {
      const value = valueAt(values, path);
      return value === undefined || value === null || value === "" || holdsToken(value)
        ? []
        : { path, value: asText(value) };
    });
  return [...written, ...flagsIn(values).filter(({ name }) => name === flag)];
}

export const isOn = ({ value }: Given): boolean => /^(1|t|true)$/i.test(value);
