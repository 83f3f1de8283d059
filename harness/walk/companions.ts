// Where the walk writes each key, and what else that key needs in order to be valid.
import type { Config } from "./configs";

const NEW_CLUSTER = { project: "acme-prod", location: "europe-west1", existingCluster: undefined };
const NO_NEW_CLUSTER = {
  project: undefined,
  location: undefined,
  network: undefined,
  cluster: undefined,
  nodePools: undefined,
};
const TOLERATION = "certManager.scheduling.tolerations.0";
const SOLVER = "issuers.public.acme.solvers.0";
const TARGETS = ["bucket", "secret", "topic", "subscription", "project"];

const withoutTargets = (kept: string): Config =>
  Object.fromEntries(
    TARGETS.filter((each) => each !== kept).map((each) => [
      `namespaces.team.serviceAccounts.api.grants.0.${each}`,
      undefined,
    ]),
  );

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
  "cluster.backup.namespaces": { "cluster.backup.applications": undefined },
  "cluster.backup.applications": { "cluster.backup.namespaces": undefined },
  "cluster.telemetry.metrics": { "cluster.telemetry.managedPrometheus": undefined },
  "nodePools.*.localSsds": { "nodePools.extra.machineType": "n1-standard-4" },
  ...Object.fromEntries(
    TARGETS.map((target) => [`namespaces.*.serviceAccounts.*.grants[].${target}`, withoutTargets(target)]),
  ),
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
  "issuers.*.acme.solvers[].cloudDns": { [`${SOLVER}.http01`]: undefined },
  "issuers.*.acme.solvers[].http01": { [`${SOLVER}.cloudDns`]: undefined },
  "issuers.*.acme.solvers[].http01.gateway": { [`${SOLVER}.http01.ingressClass`]: undefined },
  "issuers.*.acme.solvers[].http01.ingressClass": { [`${SOLVER}.http01.gateway`]: undefined },
  certificates: { "namespaces.shop": {}, "issuers.internal": { privateCa: {} }, "issuers.own": { selfSigned: {} } },
  "certificates.*.privateKey.size": { "certificates.api.privateKey.algorithm": undefined },
};

/** The name that stands for each `*`, by what comes before and after it. The first match counts. */
const ENTRY_NAMES: readonly (readonly [RegExp, string])[] = [
  [/(?<=^nodePools\.)\*/, "extra"],
  [/(?<=exclusions\.)\*/, "sale"],
  [/(?<=\.nodes\.)\*/, "infra"],
  [/(?<=^namespaces\.)\*/, "team"],
  [/(?<=^certificates\.|serviceAccounts\.)\*/, "api"],
  [/\*(?=\.acme)/, "public"],
  [/\*(?=\.selfSigned)/, "own"],
  [/\*(?=\.ca\b)/, "given"],
  [/(?<=^issuers\.)\*/, "corporate"],
];

/** Where in a config the walk writes a key. */
export function placeOf(key: string): string {
  return ENTRY_NAMES.reduce((path, [pattern, name]) => path.replace(pattern, name), key).replaceAll("[]", ".0");
}

export function companionsOf(key: string): Config {
  const applies = (start: string): boolean => `${key}.`.startsWith(`${start}.`);
  return Object.assign(
    {},
    ...Object.keys(COMPANIONS)
      .filter(applies)
      .map((start) => COMPANIONS[start]),
  ) as Config;
}
