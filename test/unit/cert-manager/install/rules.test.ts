import { FEATURE_GATES, FLAGS } from "../../../../lib/cert-manager/install/programs";
import { run } from "../../../support/cli";
import { DEDICATED, EXISTING, PRIVATE_CA } from "../../../support/configs";
import { testRules } from "../../../support/rule-cases";
import {
  acme,
  apart,
  autopilot,
  certManager,
  cluster,
  gke,
  HOST,
  HTTP,
  MIRROR,
  network,
  operator,
  values,
} from "../../../support/rule-configs";
import { describeWith } from "../../../support/sandbox";

const home = (options, extra = {}) => gke({ namespaces: { "cert-manager": options }, ...extra });
const sized = (cpu, replicas = undefined) => ({ replicas, resources: { requests: { cpu } } });
const SIZED = {
  certManager: {
    controller: sized("500m"),
    webhook: sized("10m", 2),
    cainjector: sized("10m", 1),
    startupapicheck: sized("0"),
  },
};

describeWith(["CERT_MANAGER_BIN"], "cert-manager's own programs", () => {
  test.each(["controller", "webhook"])("the %s lists the flags and the gates that we know", async (name) => {
    const { stdout, stderr } = await run(`${process.env.CERT_MANAGER_BIN}/${name}`, ["--help"]);
    const listed = (pattern) => [...(stdout + stderr).matchAll(pattern)].map(([, each]) => each);
    // It hides its old and its internal flags, and the gates that can no longer be turned off.
    const hidden = /_|^internal-|^(help|(also)?logtostderr|stderrthreshold)$/;
    const shown = (flags) => flags.filter((flag) => !hidden.test(flag)).sort();
    expect(shown(listed(/^ +(?:-\w, )?--([-\w]+)/gm))).toEqual(shown(FLAGS[name]));
    expect(FEATURE_GATES[name]).toEqual(expect.arrayContaining([...listed(/(\w+)=true\|false/g), "AllBeta"]));
  });
});

// prettier-ignore
testRules([
  ["invalid-value", "certManager.webhook.resources.requests", "Write 64Mi", certManager({ webhook: { resources: { requests: { memory: "64m" } } } }), certManager({ webhook: { resources: { limits: { memory: "16Mi" } } } })],
  ["text-not-carried", "certManager.values.podAnnotations.a", "\\u007f", values({ podAnnotations: { a: "\u007f" } }), values({ podAnnotations: { a: "e\u0301\n" } })],
  ["needs-internet", "certManager.imageRegistry", "solver would be pulled from quay.io", network({ egress: "none" }, { certManager: { ...MIRROR, values: { acmesolver: { image: { repository: "" } } } } }), network({ egress: "none" }, { certManager: { values: { imageRegistry: "mirror.corp" } } })],
  ["may-need-internet", "certManager.values", "come from a mirror", values({ image: { repository: "mirror.corp/controller" } }), certManager(MIRROR)],
  ["generated-pool-name", "certManager.scheduling", "`nodePool: general`", certManager({ scheduling: { nodeSelector: { "cloud.google.com/gke-nodepool": "general" } } }), certManager({ scheduling: { nodePool: "general" } })],
  ["autopilot", "certManager.scheduling", "tolerate it too", autopilot({ scheduling: { nodeSelector: { role: "a" } } }), autopilot({ scheduling: { nodeSelector: { "cloud.google.com/gke-spot": "true", "cloud.google.com/compute-class": "mine" } } })],
  ["autopilot", "certManager.webhook.resources", "Write 500m", autopilot({ webhook: { scheduling: apart(HOST), resources: { requests: { cpu: "250m" } } } }), autopilot({ webhook: { scheduling: apart(HOST) } })],
  ["autopilot", "certManager.values.global.leaderElection.namespace", "kube-system", autopilot({ values: { global: { leaderElection: { namespace: "kube-system" } } } }), values({ global: { leaderElection: { namespace: "kube-system" } } })],
  ["autopilot-raises-requests", "certManager.webhook.resources", "Write 50m", autopilot({ webhook: { resources: { requests: { cpu: "10m" } } } }), { ...autopilot({ webhook: { resources: { requests: { cpu: "50m" } } } }), issuers: acme([HTTP]) }],
  ["pod-not-admitted", "certManager", "defaultResources.limits.cpu", gke({ namespaces: { "cert-manager": { quota: { "limits.cpu": 4 } } } }), gke({ namespaces: { "cert-manager": { quota: { "limits.cpu": 4 }, defaultResources: { limits: { cpu: "500m" } } } } })],
  ["pod-not-admitted", "certManager", "above its limit of 64Mi", gke({ namespaces: { "cert-manager": { defaultResources: { limits: { memory: "64Mi" } } } } }), gke({ namespaces: { "cert-manager": { defaultResources: { limits: { memory: "96Mi" } } } } })],
  ["unsupported-version", "certManager.version", "1.20 and 1.21", certManager({ version: "v1.19.6" }), certManager({ version: "1.20.3" })],
  ["version-skew", "certManager.version", "not 1.32", cluster({ version: "1.32" }), cluster({ version: "1.33.5-gke.100" })],
  ["chart-not-found", "certManager.chart", "nowhere", certManager({ chart: "./nowhere" }), certManager({ chart: "oci://mirror.corp/cert-manager" })],
  ["value-unknown", "certManager.values.global.affinity", "`scheduling.affinity`", values({ global: { affinity: {} } }), values({ global: { logLevel: 4 } })],
  ["value-unknown", "certManager.values.webhook.replicas", "replicaCount", values({ webhook: { replicas: 2 } }), values({ webhook: { replicaCount: 2 } })],
  ["value-unknown", "certManager.values.runtimeClassName", "chart 1.20", certManager({ version: "v1.20.3", values: { runtimeClassName: "a" } }), values({ runtimeClassName: "a" })],
  ["value-harmful", "certManager.values.installCRDs", "beside `crds.enabled`", values({ installCRDs: true, crds: { enabled: true } }), values({ installCRDs: true })],
  ["value-unknown", "certManager.values.webhook.image.pulPolicy", "Did you mean `pullPolicy`", values({ webhook: { image: { pulPolicy: "Always" } } }), values({ webhook: { livenessProbe: { anything: 1 } } })],
  ["value-unknown", "certManager.values.startupapicheck.timeout", "text, in quotes", values({ startupapicheck: { timeout: 60 } }), values({ startupapicheck: { timeout: "60s" } })],
  ["no-effect", "certManager.values.global.loglevel", "Did you mean `logLevel`", values({ global: { loglevel: 4 } }), values({ global: { domain: "acme.dev" } })],
  ["value-harmful", "certManager.values.webhook.extraArgs[1]", "no flag \"--leader-elect\"", values({ webhook: { extraArgs: ["--v=4", "--leader-elect"] } }), values({ cainjector: { extraArgs: ["--v", "4", "--leader-elect"] } })],
  ["value-harmful", "certManager.values.config.featureGates", "1.20 has no feature gate ACMEUseARI", certManager({ version: "v1.20.3", values: { config: { featureGates: { ACMEUseARI: true } } } }), values({ config: { featureGates: { ACMEUseARI: true } } })],
  ["value-harmful", "certManager.values.featureGates", "ServerSideApply=true", values({ featureGates: "ServerSideApply" }), values({ featureGates: "ServerSideApply=true, OtherNames=false" })],
  ["value-harmful", "certManager.values.config.enableGatewayApi", "Did you mean `enableGatewayAPI`", values({ config: { enableGatewayApi: true } }), values({ config: { kubernetesAPIQPS: 20 } })],
  ["value-harmful", "certManager.values.extraArgs[0]", "Write 9.9.9.9:53", values({ extraArgs: ["--dns01-recursive-nameservers", "1.1.1.1:53,9.9.9.9"] }), values({ dns01RecursiveNameservers: "[::1]:53,https://dns.acme.dev/query" })],
  ["value-harmful", "certManager.values.webhook.automountServiceAccountToken", "no token", values({ webhook: { automountServiceAccountToken: false } }), values({ automountServiceAccountToken: true, serviceAccount: { automountServiceAccountToken: false }, webhook: { automountServiceAccountToken: false, volumeMounts: [{ name: "token" }] } })],
  ["value-harmful", "certManager.values.extraArgs[0]", "ignore every ClusterIssuer", values({ extraArgs: ["--namespace=shop"] }, { issuers: PRIVATE_CA }), values({ extraArgs: ["--namespace=shop"] })],
  ["value-harmful", "certManager.values.extraArgs[0]", "turns off clusterissuers", values({ extraArgs: ["--controllers=*,-clusterissuers"] }, { issuers: PRIVATE_CA }), values({ extraArgs: ["--controllers=-ingress-shim"] }, { issuers: PRIVATE_CA })],
  ["value-harmful", "certManager.values.config.enableCertificateOwnerRef", "root key", values({ config: { enableCertificateOwnerRef: true } }, { issuers: PRIVATE_CA }), values({ extraArgs: ["--enable-certificate-owner-ref=false"] }, { issuers: PRIVATE_CA })],
  ["prerequisite-unproved", "certManager.values.disableAutoApproval", "approver-policy", values({ disableAutoApproval: true }, { issuers: PRIVATE_CA }), values({ disableAutoApproval: true }, { issuers: PRIVATE_CA, charts: { "approver-policy": { chart: "oci://a.dev/b", version: "1.0.0", namespace: "cert-manager" } } })],
  ["value-harmful", "certManager.values.global.priorityClassName", "under `objects`", values({ global: { priorityClassName: "high" } }), values({ global: { priorityClassName: "high" } }, { objects: { a: [{ apiVersion: "scheduling.k8s.io/v1", kind: "PriorityClass", metadata: { name: "high" } }] } })],
  ["duplicate-name", "certManager", "service account `cert-manager-webhook`", home({ serviceAccounts: { "cert-manager-webhook": {} } }), home({ serviceAccounts: { "cert-manager-webhook": {} } }, { certManager: { values: { webhook: { serviceAccount: { create: false, name: "cert-manager-webhook" } } } } })],
  ["pod-not-admitted", "namespaces.cert-manager.quota.secrets", "Raise secrets to 12", home({ quota: { secrets: 11 } }, { issuers: PRIVATE_CA }), home({ quota: { secrets: 12 } }, { issuers: PRIVATE_CA })],
  ["pod-not-admitted", "certManager", "in an upgrade: its quota has requests.cpu: 1030m. Raise that to 1530m", home({ quota: { "requests.cpu": "1030m" } }, SIZED), home({ quota: { "requests.cpu": "1530m" } }, SIZED)],
  ["value-harmful", "certManager.values.crds.keep", "every Certificate", values({ crds: { keep: false } }), { ...EXISTING, certManager: { values: { crds: { enabled: false } } } }],
  ["value-harmful", "certManager.values.global.nodeSelector", "mixes", values({ global: { nodeSelector: { a: "b" } } }), values({ global: { nodeSelector: {} } })],
  ["value-harmful", "certManager.values.startupapicheck.enabled", "before the webhook", values({ startupapicheck: { enabled: false } }, { issuers: PRIVATE_CA }), values({ startupapicheck: { enabled: false } })],
  ["disruption-budget", "certManager.values.webhook.podDisruptionBudget", "allows no eviction", values({ webhook: { podDisruptionBudget: { minAvailable: "70%" } } }), values({ webhook: { podDisruptionBudget: { minAvailable: 2 } } })],
  ["disruption-budget", "certManager.values.podDisruptionBudget", "maxUnavailable: 0", values({ podDisruptionBudget: { maxUnavailable: 0 } }), certManager({ controller: { replicas: 1 } })],
  ["webhook-unreachable", "certManager.values.webhook.securePort", "not 10260", values({ webhook: { securePort: 10260 } }), { ...EXISTING, certManager: { values: { webhook: { securePort: 10260, hostNetwork: true } } } }],
  ["webhook-unreachable", "certManager.values.webhook.networkPolicy", "`https`", values({ webhook: { networkPolicy: { enabled: true, ingress: [] } } }), values({ webhook: { networkPolicy: { enabled: true } } })],
  ["operator-unsupported", "certManager.scheduling.affinity", "only `nodeSelector` and `tolerations`", operator({ scheduling: apart(HOST) }), operator({ scheduling: { tolerations: [DEDICATED] } })],
  ["operator-unsupported", "certManager.imageRegistry", "no setting", operator(MIRROR), operator({}, { issuers: acme([HTTP]) })],
  ["operator-unsupported", "certManager.webhook.replicas", "1.18", operator({ operatorVersion: "1.17", webhook: { replicas: 2 } }), operator({ operatorVersion: "1.18", webhook: { replicas: 2 } })],
  ["operator-unsupported", "certManager.webhook.resources.limits.cpu", "above zero", operator({ webhook: { resources: { limits: { cpu: 0 } } } }), operator({ webhook: { resources: { limits: { cpu: 1 } } } })],
]);
