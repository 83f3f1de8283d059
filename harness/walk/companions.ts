// Where the walk writes each key, and what else that key needs in order to be valid.
import type { Config } from "./configs";
import { TEST_CHART } from "./issuing-samples";

const NEW_CLUSTER = { project: "acme-prod", location: "europe-west1", existingCluster: undefined };
const NO_NEW_CLUSTER = {
  project: undefined,
  location: undefined,
  network: undefined,
  cluster: undefined,
  nodePools: undefined,
};
const TOLERATION = "certManager.scheduling.tolerations.0";

const TARGETS = ["bucket", "secret", "topic", "subscription", "project"];

const SOLVER_KINDS = ["cloudDns", "dns01", "http01"];
const ROUTE_KINDS = ["ingressClass", "gateway", "ingress", "gatewayHTTPRoute"];

/** For keys that exclude each other: each removes the others. */
const exclusive = (key: string, kinds: readonly string[]): Record<string, Config> =>
  Object.fromEntries(
    kinds.map((kind) => [
      `${key}.${kind}`,
      Object.fromEntries(kinds.filter((each) => each !== kind).map((each) => [placeOf(`${key}.${each}`), undefined])),
    ]),
  );

/** The name that stands for each `*`, by what comes before and after it. The first match counts. */
const ENTRY_NAMES: readonly (readonly [RegExp, string])[] = [
  [/(?<=^nodePools\.)\*/, "extra"],
  [/(?<=exclusions\.)\*/, "sale"],
  [/(?<=\.nodes\.)\*/, "infra"],

  [/\*(?=\.existing)/, "theirs"],
  [/(?<=^namespaces\.)\*/, "team"],
  [/(?<=secrets\.)\*\.\*/, "login.token"],
  [/(?<=^gateways\.)\*/, "edge"],
  [/(?<=^charts\.)\*/, "web"],
  [/(?<=workloads\.)\*/, "api"],
  [/\*(?=\.(vault|venafi)$)/, "$1"],

  [/(?<=^certificates\.|serviceAccounts\.)\*/, "api"],
  [/\*(?=\.acme)/, "public"],
  [/\*(?=\.(selfSigned|name$|namespace$))/, "own"],
  [/\*(?=\.ca\b)/, "given"],
  [/(?<=^issuers\.)\*/, "corporate"],
];

/** Where in a config the walk writes a key. */
export function placeOf(key: string): string {
  return ENTRY_NAMES.reduce((path, [pattern, name]) => path.replace(pattern, name), key).replaceAll("[]", ".0");
}

/** What else must be written or removed for a key to be valid, by the start of the key. */
const COMPANIONS: Readonly<Record<string, Config>> = {
  project: NEW_CLUSTER,
  location: NEW_CLUSTER,
  existingCluster: NO_NEW_CLUSTER,
  "existingCluster.gke": { "existingCluster.kubeconfig": undefined },
  "existingCluster.kubeconfig": { "existingCluster.gke": undefined },
  "existingCluster.nodes": { "existingCluster.nodes.workers": { count: 3 } },
  "existingCluster.egress": { "certManager.imageRegistry": "registry.corp.internal/mirror" },
  "network.egress": {
    "network.natAddresses": undefined,
    "certManager.imageRegistry": "europe-docker.pkg.dev/acme-prod/mirror",
  },
  "network.forwardDomains": { "network.nameservers": ["192.168.0.53"] },
  "cluster.endpoint": { "cluster.authorizedNetworks": ["10.200.0.0/16"] },
  "network.natAddresses": { "network.egress": undefined },
  "network.existing.podRange": { "network.ranges.pods": "/14", "network.existing.project": undefined },
  "cluster.mode": { nodePools: undefined },
  "cluster.confidentialNodes": { nodePools: { general: { machineType: "n2d-standard-4" } } },
  "cluster.dns": { "cluster.dns.provider": "cloud-dns" },
  "cluster.dns.scope": { "cluster.dns.domain": "prod.internal" },
  "cluster.autoProvisioning.limits": { "cluster.autoProvisioning.enabled": false },
  "cluster.autoProvisioning.enabled": { "cluster.autoProvisioning.limits": { cpu: 400, memory: "800Gi" } },
  "cluster.notifications.topic": { project: "acme-prod" },
  "cluster.backup.namespaces": { "cluster.backup.applications": undefined },
  "cluster.backup.applications": { "cluster.backup.namespaces": undefined },
  "cluster.telemetry.metrics": { "cluster.telemetry.managedPrometheus": undefined },
  "nodePools.*.localSsds": { "nodePools.extra.machineType": "n1-standard-4" },
  ...exclusive("namespaces.*.serviceAccounts.*.grants[]", TARGETS),
  ...exclusive("namespaces.*.secrets.*.*", ["file", "secretManager"]),
  nodePools: { "nodePools.general": {} },
  "nodePools.*.gpu": { "nodePools.extra.machineType": "n1-standard-4" },
  "nodePools.*.gpu.partition": {
    "nodePools.extra.machineType": "a2-highgpu-1g",
    "nodePools.extra.gpu.type": "nvidia-tesla-a100",
    "nodePools.extra.gpu.count": undefined,
    "nodePools.extra.localSsds": undefined,
  },
  "certManager.scheduling.nodePool": {
    "existingCluster.nodes": {
      workers: { count: 3, labels: { role: "a" } },
      infra: { count: 2, labels: { role: "b" } },
    },
  },
  "certManager.scheduling.tolerations[].operator": { [`${TOLERATION}.key`]: "a", [`${TOLERATION}.value`]: undefined },
  "certManager.scheduling.tolerations[].value": { [`${TOLERATION}.key`]: "a", [`${TOLERATION}.operator`]: undefined },
  "certManager.scheduling.tolerations[].effect": { [`${TOLERATION}.tolerationSeconds`]: undefined },
  "certManager.scheduling.tolerations[].tolerationSeconds": { [`${TOLERATION}.effect`]: "NoExecute" },
  issuers: { certificates: undefined },
  ...exclusive("issuers.*.acme.solvers[]", SOLVER_KINDS),
  ...exclusive("issuers.*.acme.solvers[].http01", ROUTE_KINDS),
  "issuers.*.name": { "issuers.own.selfSigned": {} },
  "issuers.*.namespace": { "issuers.own.selfSigned": {} },
  "issuers.*.acme.skipTLSVerify": { "issuers.public.acme.caBundle": undefined },
  "issuers.*.acme.enableDurationFeature": { "issuers.public.acme.server": "https://ca.corp.internal/acme" },
  ...exclusive("certificates.*", ["renewBefore", "renewBeforePercentage"]),
  "certificates.*.literalSubject": { "certificates.api.commonName": undefined, "certificates.api.subject": undefined },
  "certificates.*.commonName": { "certificates.api.literalSubject": undefined },
  "certificates.*.subject": { "certificates.api.literalSubject": undefined },
  "certificates.*.nameConstraints": { "certificates.api.isCA": true },
  "certificates.*.isCA": { "certificates.api.nameConstraints": undefined },
  "certificates.*.privateKey.algorithm": { "certificates.api.signatureAlgorithm": undefined },
  "gateways.*.certificates": {
    "certificates.far": { namespace: "default", issuer: "internal", dnsNames: ["far.internal"] },
  },
  "charts.*.repository": { "charts.web.version": "1.0.0" },
  "charts.*.after": { "charts.base": { chart: TEST_CHART, namespace: "default" } },
  certificates: { "namespaces.shop": {}, "issuers.internal": { privateCa: {} }, "issuers.own": { selfSigned: {} } },
  "certificates.*.privateKey.size": { "certificates.api.privateKey.algorithm": undefined },
};

export function companionsOf(key: string): Config {
  const applies = (start: string): boolean => `${key}.`.startsWith(`${start}.`);
  return Object.assign(
    {},
    ...Object.keys(COMPANIONS)
      .filter(applies)
      .map((start) => COMPANIONS[start]),
  ) as Config;
}
