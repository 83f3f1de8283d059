// Each rule, on a config that breaks it and beside the nearest config that does not.
import { RULES } from "../../lib/core/codes";
import { check } from "../support/check";
import { DEDICATED, EXISTING, GKE, internalCertificate, KUBECONFIG, PRIVATE_CA, TWO_POOLS } from "../support/configs";

const gke = (extra) => ({ ...GKE, ...extra });
const cluster = (cluster) => gke({ cluster });
const network = (network, extra = {}) => gke({ network, ...extra });
const pool = (options) => gke({ nodePools: { general: {}, other: options } });
const shop = (options, extra = {}) => gke({ namespaces: { shop: options }, ...extra });
const certManager = (certManager, extra = {}) => gke({ nodePools: TWO_POOLS, certManager, ...extra });
const values = (values, extra = {}) => certManager({ values }, extra);
const autopilot = (certManager) => gke({ cluster: { mode: "autopilot" }, certManager });
const operator = (options, extra = {}) => ({
  ...EXISTING,
  certManager: { installer: "openshift-operator", ...options },
  ...extra,
});
const declared = (nodes, certManager = {}) => ({
  name: "demo",
  existingCluster: { kubeconfig: KUBECONFIG, nodes },
  certManager,
});

const PRIVATE = { endpoint: "private", authorizedNetworks: ["10.0.0.0/8"] };
const SHARED_VPC = { existing: { network: "shared", subnetwork: "gke", podRange: "pods" } };
const HTTP = { http01: { ingressClass: "nginx" } };
const DNS = { cloudDns: { zone: "acme-dev" } };
const acme = (solvers, server = "production") => ({ acme: { acme: { server, solvers } } });
const issued = (options, issuers = acme([DNS]), namespace = {}) =>
  shop(namespace, {
    issuers,
    certificates: { web: { namespace: "shop", issuer: Object.keys(issuers)[0], dnsNames: ["acme.dev"], ...options } },
  });

const HOST = "kubernetes.io/hostname";
const ZONE = "topology.kubernetes.io/zone";
const WEBHOOKS = { matchLabels: { "app.kubernetes.io/component": "webhook" } };
const apart = (topologyKey, labelSelector = WEBHOOKS as object) => ({
  affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [{ topologyKey, labelSelector }] } },
});
const spread = (extra) => ({
  topologySpreadConstraints: [
    { maxSkew: 1, topologyKey: HOST, whenUnsatisfiable: "DoNotSchedule", labelSelector: WEBHOOKS, ...extra },
  ],
});
const webhook = (replicas, scheduling) => certManager({ webhook: { replicas, scheduling } });
const onPlatform = (requests) =>
  certManager({ startupapicheck: { resources: { requests }, scheduling: { nodePool: "platform" } } });
const KEY = (region) => `projects/demo-project/locations/${region}/keyRings/r/cryptoKeys/k`;
const MIRROR = { imageRegistry: "europe-docker.pkg.dev/demo-project/mirror" };

// prettier-ignore
const CASES: [code: string, path: string, words: string, broken: object, valid: object][] = [
  ["unknown-key", "nodePools.other.machineTyp", "Did you mean `machineType`?", pool({ machineTyp: "e2-small" }), pool({ machineType: "e2-small" })],
  ["invalid-value", "name", "at most 40", gke({ name: "a".repeat(41) }), gke({ name: "a".repeat(40) })],
  ["invalid-value", "project", "required", { name: "a", location: "europe-west1" }, gke({ project: "acme.dev:legacy" })],
  ["invalid-value", `nodePools.${"p".repeat(41)}`, "at most 40", gke({ nodePools: { ["p".repeat(41)]: {} } }), gke({ nodePools: { ["p".repeat(40)]: {} } })],
  ["invalid-value", "namespaces.Shop", "lower-case", gke({ namespaces: { Shop: {} } }), gke({ namespaces: { constructor: {}, 1: {} } })],
  ["invalid-value", "namespaces.shop.labels.team", '"a b"', shop({ labels: { team: "a b" } }), shop({ annotations: { team: "a b" } })],
  ["invalid-value", "namespaces.shop.quota.memory", "64Mi", shop({ quota: { memory: "1GB" } }), shop({ quota: { memory: "1G", "count/jobs.batch": 5 } })],
  ["invalid-value", "namespaces.shop.quota", "request.cpu", shop({ quota: { "request.cpu": 1 } }), shop({ quota: { "requests.nvidia.com/gpu": 1 } })],
  ["invalid-value", "certManager.webhook.resources.requests", "Write 64Mi", certManager({ webhook: { resources: { requests: { memory: "64m" } } } }), certManager({ webhook: { resources: { limits: { memory: "16Mi" } } } })],
  ["invalid-value", "network.ranges.pods", "Write 10.4.0.0/14", network({ ranges: { pods: "10.5.0.0/14" } }), network({ ranges: { pods: "100.64.0.0/14" } })],
  ["invalid-value", "cluster.authorizedNetworks[0]", "8.8.8.8/32", cluster({ endpoint: "public", authorizedNetworks: ["8.8.8.8"] }), cluster({ endpoint: "public", authorizedNetworks: ["8.8.8.8/32"] })],
  ["invalid-value", "certManager.scheduling.tolerations[0]", "takes no value", certManager({ scheduling: { tolerations: [{ ...DEDICATED, operator: "Exists" }] } }), certManager({ scheduling: { tolerations: [{ key: "", operator: "Exists", effect: "" }] } })],
  ["invalid-value", "nodePools.other.taints", "dedicated:NoSchedule", pool({ taints: [DEDICATED, { ...DEDICATED, value: "x" }] }), pool({ taints: [DEDICATED, { ...DEDICATED, effect: "NoExecute" }] })],
  ["invalid-value", "certificates.web.duration", "Write 2160h", issued({ duration: "90d" }), issued({ duration: "1h30m" })],
  ["invalid-value", "certificates.web.commonName", "66 bytes", issued({ commonName: "é".repeat(33) }, PRIVATE_CA as never), issued({ commonName: "é".repeat(32) }, PRIVATE_CA as never)],
  ["invalid-value", "issuers.both", "exactly one of", gke({ issuers: { both: { selfSigned: {}, privateCa: {} } } }), gke({ issuers: { one: { selfSigned: {} } } })],
  ["invalid-value", "nodePools", "`existingCluster` uses one", { ...EXISTING, nodePools: {} }, EXISTING],
  ["invalid-value", "acknowledge.unknown-key", "cannot be acknowledged", gke({ acknowledge: { "unknown-key": "please" } }), { ...pool({ labels: { "k8s.io/a": "" } }), acknowledge: { "reserved-label": "GKE takes it now" } }],
  ["conflicting-settings", "nodePools.other.minNodes", "minNodes 5 is above maxNodes 2", pool({ minNodes: 5, maxNodes: 2 }), pool({ minNodes: 5 })],
  ["conflicting-settings", "nodePools", "Autopilot", gke({ cluster: { mode: "autopilot" }, nodePools: TWO_POOLS }), autopilot({})],
  ["conflicting-settings", "network.forwardDomains", "`nameservers`", network({ forwardDomains: ["corp"] }), network({ forwardDomains: ["corp"], nameservers: ["192.168.0.1"] })],
  ["unknown-reference", "certManager.scheduling.nodePool", "Did you mean `platform`?", certManager({ scheduling: { nodePool: "platfrom" } }), certManager({ scheduling: { nodePool: "platform" } })],
  ["unknown-reference", "certificates.web.issuer", '"acne"', issued({ issuer: "acne" }), issued({})],
  ["no-effect", "cluster.authorizedNetworks", "IAM guards", cluster({ authorizedNetworks: ["8.8.8.0/24"] }), cluster({})],
  ["text-not-carried", "namespaces.shop.annotations.a", "NFC", shop({ annotations: { a: "e\u0301" } }), shop({ annotations: { a: "\u00e9" } })],
  ["text-not-carried", "certManager.values.podAnnotations.a", "\\u007f", values({ podAnnotations: { a: "\u007f" } }), values({ podAnnotations: { a: "e\u0301\n" } })],

  ["authorized-networks", "cluster.endpoint", "shut out", cluster({ endpoint: "public" }), cluster({ endpoint: "dns" })],
  ["authorized-networks", "cluster.authorizedNetworks[0]", "8.8.8.0/24 is public", cluster({ endpoint: "private", authorizedNetworks: ["8.8.8.0/24"] }), gke({ cluster: PRIVATE, network: SHARED_VPC })],
  ["private-endpoint-unrouted", "cluster.endpoint", "Write `endpoint: dns`", cluster(PRIVATE), gke({ cluster: PRIVATE, network: SHARED_VPC })],
  ["conflicting-settings", "cluster.gatewayApi", "needs the Gateway API", gke({ cluster: { gatewayApi: false }, issuers: acme([{ http01: { gateway: "web" } }]) }), gke({ cluster: { gatewayApi: false }, issuers: acme([HTTP]) })],
  ["autopilot", "cluster.gatewayApi", "always has the Gateway API", cluster({ mode: "autopilot", gatewayApi: false }), cluster({ mode: "autopilot", gatewayApi: true })],
  ["acknowledgement-unused", "acknowledge.no-effect", "matches no finding", gke({ acknowledge: { "no-effect": "why" } }), gke({ cluster: { authorizedNetworks: ["8.8.8.0/24"] }, acknowledge: { "no-effect": "why" } })],
  ["authorized-networks-doubtful", "cluster.authorizedNetworks[0]", "example range", cluster({ endpoint: "public", authorizedNetworks: ["203.0.113.8/32"] }), cluster({ endpoint: "public", authorizedNetworks: ["203.0.112.0/24", "10.0.0.0/8"] })],
  ["range-overlap", "network.ranges.nodes", "default pods range 10.4.0.0/14", network({ ranges: { nodes: "10.7.252.0/22" } }), network({ ranges: { nodes: "10.3.252.0/22" } })],
  ["range-overlap", "network.reservedRanges[0]", "10.8.0.0/20", network({ reservedRanges: ["10.8.15.0/24"] }), network({ reservedRanges: ["10.8.16.0/24"] })],
  ["range-unusable", "network.ranges.services", "169.254.0.0/16", network({ ranges: { services: "169.254.0.0/20" } }), network({ ranges: { services: "240.0.0.0/20" } })],
  ["range-too-small", "network.ranges.pods", "Write a /21", network({ ranges: { pods: "10.4.0.0/22" } }, { nodePools: { a: { maxNodes: 4 } } }), network({ ranges: { pods: "10.4.0.0/22" } }, { nodePools: { a: { maxNodes: 15, maxPodsPerNode: 32 } } })],
  ["range-too-small", "network.ranges.nodes", "need 17", network({ ranges: { nodes: "10.0.0.0/28" } }, { nodePools: { a: { maxNodes: 12 } } }), network({ ranges: { nodes: "10.0.0.0/28" } }, { nodePools: { a: { maxNodes: 11 } } })],
  ["google-names-forwarded", "network.forwardDomains[0]", "europe-docker.pkg.dev", network({ nameservers: ["192.168.0.1"], forwardDomains: ["europe-docker.pkg.dev"] }), network({ nameservers: ["192.168.0.1"], forwardDomains: ["mypkg.dev"] })],
  ["needs-internet", "certManager.imageRegistry", "solver would be pulled from quay.io", network({ egress: "none" }, { certManager: { ...MIRROR, values: { acmesolver: { image: { repository: "" } } } } }), network({ egress: "none" }, { certManager: { values: { imageRegistry: "mirror.corp" } } })],
  ["needs-internet", "issuers.acme.acme.server", "letsencrypt.org", network({ egress: "none" }, { certManager: MIRROR, issuers: acme([DNS]) }), network({ egress: "none" }, { certManager: MIRROR, issuers: acme([DNS], "https://ca.corp.internal/dir") })],
  ["may-need-internet", "certManager.values", "come from a mirror", values({ image: { repository: "mirror.corp/controller" } }), certManager(MIRROR)],

  ["maintenance-window", "cluster.maintenance.hours", "`hours: 4`", cluster({ maintenance: { hours: 3 } }), cluster({ maintenance: { days: ["sun"], hours: 4 } })],
  ["wrong-region", "nodePools.other.zones[0]", "europe-west10-a", pool({ zones: ["europe-west10-a"] }), { ...pool({ zones: ["europe-west1-c"] }), location: "europe-west1-b" }],
  ["wrong-region", "cluster.controlPlane.keys.secrets", "us-east1", cluster({ controlPlane: { keys: { secrets: KEY("us-east1") } } }), cluster({ controlPlane: { keys: { secrets: KEY("europe-west1") } } })],
  ["own-keys", "cluster.controlPlane.keys", "clusterCa", cluster({ controlPlane: { keys: { serviceAccountSigning: [`${KEY("europe-west1")}/cryptoKeyVersions/1`] } } }), cluster({ controlPlane: { keys: {} } })],
  ["reserved-label", "nodePools.other.labels.app.kubernetes.io/name", "reserved", pool({ labels: { "app.kubernetes.io/name": "a" } }), pool({ labels: { "node-restriction.kubernetes.io/a": "b", "notkubernetes.io/a": "b" } })],
  ["reserved-taint", "nodePools.other.taints[0]", "nvidia.com/gpu", pool({ machineType: "g2-standard-4", taints: [{ key: "nvidia.com/gpu", effect: "NoSchedule" }] }), pool({ machineType: "g2-standard-4", taints: [DEDICATED] })],
  ["machine-mismatch", "nodePools.other.diskType", "hyperdisk-balanced", pool({ machineType: "c4a-standard-4", diskType: "pd-ssd" }), pool({ machineType: "z9-standard-4", diskType: "pd-ssd" })],
  ["machine-mismatch", "nodePools.other.gpu", "takes no GPU", pool({ gpu: { type: "nvidia-l4" } }), pool({ machineType: "g2-standard-4", gpu: { type: "nvidia-l4" } })],
  ["system-pods-unschedulable", "nodePools", "kube-dns", gke({ nodePools: { a: { taints: [DEDICATED] }, b: { machineType: "g2-standard-4" } }, certManager: { scheduling: { nodePool: "a" } } }), gke({ nodePools: { a: { taints: [{ key: "components.gke.io/gke-managed-components", value: "true", effect: "NoSchedule" }] } }, certManager: { scheduling: { nodePool: "a" } } })],
  ["system-pods-doubtful", "nodePools", "Arm", gke({ nodePools: { a: { machineType: "t2a-standard-4" } }, certManager: { scheduling: { nodePool: "a" } } }), gke({ nodePools: { a: { taints: [{ key: "a", effect: "PreferNoSchedule" }] } } })],
  ["generated-pool-name", "certManager.scheduling", "`nodePool: general`", certManager({ scheduling: { nodeSelector: { "cloud.google.com/gke-nodepool": "general" } } }), certManager({ scheduling: { nodePool: "general" } })],
  ["autopilot", "certManager.scheduling", "tolerate it too", autopilot({ scheduling: { nodeSelector: { role: "a" } } }), autopilot({ scheduling: { nodeSelector: { "cloud.google.com/gke-spot": "true", "cloud.google.com/compute-class": "mine" } } })],
  ["autopilot", "certManager.webhook.resources", "Write 500m", autopilot({ webhook: { scheduling: apart(HOST), resources: { requests: { cpu: "250m" } } } }), autopilot({ webhook: { scheduling: apart(HOST) } })],
  ["autopilot", "certManager.values.global.leaderElection.namespace", "kube-system", autopilot({ values: { global: { leaderElection: { namespace: "kube-system" } } } }), values({ global: { leaderElection: { namespace: "kube-system" } } })],
  ["autopilot", "location", "Write europe-west1.", { ...autopilot({}), location: "europe-west1-b" }, gke({ location: "europe-west1-b" })],
  ["autopilot-raises-requests", "certManager.webhook.resources", "Write 50m", autopilot({ webhook: { resources: { requests: { cpu: "10m" } } } }), { ...autopilot({ webhook: { resources: { requests: { cpu: "50m" } } } }), issuers: acme([HTTP]) }],

  ["unschedulable", "certManager.values.startupapicheck.tolerations", "startupapicheck would stay Pending", certManager({ scheduling: { nodePool: "platform" }, values: { startupapicheck: { tolerations: [] } } }), certManager({ scheduling: { nodePool: "platform" }, values: { startupapicheck: { tolerations: [{ operator: "Exists" }] } } })],
  ["unschedulable", "certManager.solver.scheduling", "solver would stay Pending", certManager({ solver: { scheduling: { nodeSelector: { a: "b" } } } }, { issuers: acme([HTTP]) }), certManager({ solver: { scheduling: { nodeSelector: { a: "b" } } } }, { issuers: acme([DNS]) })],
  ["unschedulable", "certManager.startupapicheck.scheduling", "leaves 1930m of cpu", onPlatform({ cpu: "1931m" }), onPlatform({ cpu: 1.93 })],
  ["unschedulable", "certManager.scheduling", "nvidia.com/gpu=present", { ...pool({ machineType: "n1-standard-4", gpu: { type: "nvidia-tesla-t4" }, labels: { a: "b" } }), certManager: { scheduling: { nodeSelector: { a: "b" } } } }, { ...pool({ machineType: "n1-standard-4", gpu: { type: "nvidia-tesla-t4" }, minNodes: 0 }), certManager: { scheduling: { nodePool: "other" } } }],
  ["unschedulable", "certManager.scheduling", "kubernetes.io/arch=arm64:NoSchedule", { ...pool({ machineType: "t2a-standard-4", labels: { a: "b" } }), certManager: { scheduling: { nodeSelector: { a: "b" } } } }, { ...pool({ machineType: "t2a-standard-4" }), certManager: { scheduling: { nodeSelector: { "kubernetes.io/arch": "arm64" } } } }],
  ["unschedulable", "certManager.scheduling", "us-east1-b", certManager({ scheduling: { nodeSelector: { [ZONE]: "us-east1-b" } } }), { ...pool({ zones: ["europe-west1-d"] }), certManager: { scheduling: { nodeSelector: { [ZONE]: "europe-west1-d" } } } }],
  ["unschedulable", "certManager.webhook.scheduling", "can have only 6", webhook(7, apart(HOST)), webhook(6, apart(HOST))],
  ["unschedulable", "certManager.webhook.scheduling", "can have only 3", webhook(4, apart(ZONE)), webhook(3, apart(ZONE))],
  ["unschedulable", "certManager.webhook.scheduling", "places only 6 of 7", webhook(7, spread({})), webhook(7, spread({ nodeTaintsPolicy: "Honor" }))],
  ["unschedulable", "certManager.scheduling", "keeps them apart on 8 nodes", certManager({ scheduling: apart(HOST, { matchLabels: { "app.kubernetes.io/instance": "cert-manager" } }) }), certManager({ scheduling: apart(HOST) })],
  ["unschedulable", "certManager.scheduling", "together they request", gke({ nodePools: { a: { machineType: "e2-medium", maxNodes: 1 } }, certManager: { controller: { resources: { requests: { cpu: "450m" } } } } }), gke({ nodePools: { a: { machineType: "e2-micro", maxNodes: 1 } } })],
  ["unschedulable", "certManager.scheduling", "Join a node to `workers`", declared({ masters: { count: 1, taints: [DEDICATED] }, workers: { count: 0 } }), declared({ masters: { count: 1, taints: [DEDICATED] }, workers: { count: 1 } })],
  ["placement-unproved", "certManager.scheduling", "may lack the label", certManager({ scheduling: { nodeSelector: { "cloud.google.com/new-label": "a" } } }), { ...pool({ machineType: "z9-huge" }), certManager: { scheduling: { nodePool: "other" }, webhook: { resources: { requests: { cpu: 999 } } } } }],
  ["placement-unproved", "certManager.scheduling", "not proved", declared(undefined), EXISTING],
  ["node-pool-not-selectable", "certManager.scheduling.nodePool", "also run on b", declared({ a: { count: 1 }, b: { count: 1 } }, { scheduling: { nodePool: "a" } }), declared({ a: { count: 1 }, b: { count: 1, taints: [DEDICATED] } }, { scheduling: { nodePool: "a" } })],

  ["reserved-namespace", "namespaces.default", "exists already", gke({ namespaces: { default: {} } }), gke({ namespaces: { "kube-prometheus": {} } })],
  ["group-not-applied", "namespaces.shop.access.edit[0]", "gke-security-groups@acme.dev", shop({ access: { edit: ["group:a@acme.dev"] } }), shop({ access: { edit: ["group:a@acme.dev"] } }, { cluster: { securityGroup: "gke-security-groups@acme.dev" } })],
  ["needs-workload-identity", "issuers.acme.acme.solvers[0].cloudDns", "GKE", { ...EXISTING, issuers: acme([DNS]) }, { ...EXISTING, issuers: acme([HTTP]) }],
  ["needs-workload-identity", "namespaces.a.serviceAccounts.b.roles", "GKE", { ...EXISTING, namespaces: { a: { serviceAccounts: { b: { roles: [] } } } } }, { ...EXISTING, namespaces: { a: { serviceAccounts: { b: {} } } } }],
  ["pod-not-admitted", "certManager", "defaultResources.limits.cpu", gke({ namespaces: { "cert-manager": { quota: { "limits.cpu": 4 } } } }), gke({ namespaces: { "cert-manager": { quota: { "limits.cpu": 4 }, defaultResources: { limits: { cpu: "500m" } } } } })],
  ["pod-not-admitted", "certManager", "above its limit of 64Mi", gke({ namespaces: { "cert-manager": { defaultResources: { limits: { memory: "64Mi" } } } } }), gke({ namespaces: { "cert-manager": { defaultResources: { limits: { memory: "96Mi" } } } } })],
  ["pod-not-admitted", "certificates.web.namespace", "Raise that to 100m", issued({}, acme([HTTP]), { quota: { "limits.cpu": "50m" } }), issued({}, acme([DNS]), { quota: { pods: 0 } })],

  ["unsupported-version", "certManager.version", "1.20 and 1.21", certManager({ version: "v1.19.6" }), certManager({ version: "1.20.3" })],
  ["version-skew", "certManager.version", "not 1.32", cluster({ version: "1.32" }), cluster({ version: "1.33.5-gke.100" })],
  ["chart-not-found", "certManager.chart", "nowhere", certManager({ chart: "./nowhere" }), certManager({ chart: "oci://mirror.corp/cert-manager" })],
  ["value-unknown", "certManager.values.global.affinity", "`scheduling.affinity`", values({ global: { affinity: {} } }), values({ global: { logLevel: 4 } })],
  ["value-unknown", "certManager.values.webhook.replicas", "replicaCount", values({ webhook: { replicas: 2 } }), values({ webhook: { replicaCount: 2 } })],
  ["value-unknown", "certManager.values.runtimeClassName", "chart 1.20", certManager({ version: "v1.20.3", values: { runtimeClassName: "a" } }), values({ runtimeClassName: "a" })],
  ["value-harmful", "certManager.values.installCRDs", "every Certificate", values({ installCRDs: true }), values({ installCRDs: false })],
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
  ["prerequisite-unproved", "issuers.acme.acme.solvers[0].http01.gateway", "CRDs", { ...EXISTING, issuers: acme([{ http01: { gateway: "web" } }]) }, gke({ issuers: acme([{ http01: { gateway: "web" } }]) })],

  ["secret-shared", "certificates.b.secretName", "the certificate `a`", shop({}, { issuers: PRIVATE_CA, certificates: { a: internalCertificate("a"), b: { ...internalCertificate("b"), secretName: "a" } } }), shop({}, { issuers: PRIVATE_CA, certificates: { a: internalCertificate("a"), b: { ...internalCertificate("b", "default"), secretName: "a" } } })],
  ["secret-shared", "certificates.web.secretName", "the issuer `internal`", issued({ namespace: "cert-manager", secretName: "internal-root-ca" }, PRIVATE_CA as never), issued({ secretName: "internal-root-ca" }, PRIVATE_CA as never)],
  ["renewal-loop", "certificates.web.renewBefore", "1440m", issued({ duration: "24h", renewBefore: "1440m" }), issued({ duration: "24h", renewBefore: "1439m" })],
  ["renewal-loop", "certificates.web.renewBefore", "2160h", issued({ duration: "8760h", renewBefore: "2400h" }), issued({ duration: "8760h", renewBefore: "2400h" }, PRIVATE_CA as never)],
  ["no-solver", "certificates.web.dnsNames[0]", "covers notacme.dev", issued({ dnsNames: ["notacme.dev"] }, acme([{ ...DNS, dnsZones: ["acme.dev"] }])), issued({ dnsNames: ["A.b.acme.dev"] }, acme([{ ...DNS, dnsZones: ["acme.dev."] }]))],
  ["no-solver", "certificates.web.dnsNames[0]", "wildcard *.acme.dev", issued({ dnsNames: ["*.acme.dev"] }, acme([HTTP, { ...DNS, dnsZones: ["other.dev"] }])), issued({ dnsNames: ["*.acme.dev"] }, acme([{ ...HTTP, dnsZones: ["acme.dev"] }, DNS]))],
  ["name-refused", "certificates.web.dnsNames[0]", "shop.internal", issued({ dnsNames: ["shop.internal"] }), issued({ dnsNames: ["shop.internal"] }, acme([DNS], "https://ca.corp/dir"))],
  ["name-refused", "certificates.web.dnsNames[1]", "beside *.acme.dev", issued({ dnsNames: ["*.acme.dev", "www.acme.dev"] }), issued({ dnsNames: ["*.acme.dev", "acme.dev", "a.b.acme.dev", "a.xn--p1ai"] })],
  ["name-refused", "certificates.web.commonName", "among `dnsNames`", issued({ commonName: "www.acme.dev" }), issued({ commonName: "acme.dev" })],
  ["name-doubtful", "certificates.web.dnsNames[0]", "example.com", issued({ dnsNames: ["a.example.com"] }), issued({ dnsNames: ["myexample.com"] })],
  ["gke-ingress-solver", "issuers.acme.acme.solvers[0].http01.ingressClass", "address of its own", gke({ issuers: acme([{ http01: { ingressClass: "gce" } }]) }), gke({ issuers: acme([HTTP]) })],
  ["wrong-namespace", "certificates.web.namespace", "Did you mean `shop`?", issued({ namespace: "shpo" }), issued({ namespace: "default" })],
  ["wrong-namespace", "issuers.corp.ca.secretName", "writes it in `shop`", issued({}, { ...PRIVATE_CA, corp: { ca: { secretName: "web" } } } as never), issued({ namespace: "cert-manager" }, { ...PRIVATE_CA, corp: { ca: { secretName: "web" } } } as never)],
];

describe.each(CASES)("%s at %s (%s)", (code, path, words, broken, valid) => {
  test("is found, with its line", () => {
    const found = check(broken).findings;
    expect(found).toContainEqual(
      expect.objectContaining({ code, path, message: expect.stringContaining(words), line: expect.any(Number) }),
    );
  });

  test("is not found in a valid config", () => {
    expect(check(valid).findings).toEqual([]);
  });
});

test("every rule has a case here, or a test beside the code that a file cannot reach", () => {
  // prettier-ignore
  const elsewhere = ["unreadable-file", "limit-exceeded", "duplicate-key", "duplicate-name", "token-not-allowed", "provider-ca", "provider-missing", "provider-version", "provider-outdated", "state-shared", "token-in-state", "manifest-before-cluster", "two-installs", "release-too-large"];
  expect(new Set([...CASES.map(([code]) => code), ...elsewhere])).toEqual(new Set(Object.keys(RULES)));
});

test("faults of every kind are reported at once", () => {
  const config = certManager(
    { scheduling: { nodeSelector: { a: "b" } }, verison: "v1.21.1" },
    { network: { ranges: { nodes: "10.4.0.0/22" } }, namespaces: { Shop: {} } },
  );
  expect(
    check(config)
      .errors.map(({ code }) => code)
      .sort(),
  ).toEqual(["invalid-value", "range-overlap", "unknown-key", "unschedulable"]);
});

test("a refusal gives each pool's reason and a fix", () => {
  const { errors, placement } = check(
    certManager({ webhook: { scheduling: { nodeSelector: { "example.com/role": "platform" } } } }),
  );
  expect(errors.map(({ message }) => message.split("\n"))).toEqual([
    [
      "webhook would stay Pending: no node pool fits.",
      "  general:  lacks the label example.com/role=platform",
      "  platform: has the taint dedicated=platform:NoSchedule, which the pod does not tolerate",
      "  To run it on `platform`, write: scheduling: { nodePool: platform }",
    ],
  ]);
  expect(placement).toEqual({
    controller: ["general"],
    webhook: [],
    cainjector: ["general"],
    startupapicheck: ["general"],
  });
});
