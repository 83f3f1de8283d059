import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { TerraformVariable } from "cdktf";
import { acknowledge, Certificate, CertManager, GkeCluster, KubeconfigCluster, Namespace } from "../../../lib";
import { minorOf, SUPPORTED_VERSIONS } from "../../../lib/cert-manager/components";
import { chartKeys } from "../../../lib/cert-manager/install/chart-keys";
import { mapValues } from "../../../lib/core/terraform/tokens";
import { all, chartValues, check, objectsOf, only, ownStack, synth, synthStack } from "../../support/check";
import { folderWith } from "../../support/cli";
import {
  DEDICATED,
  EXISTING,
  GKE,
  internalCertificate,
  KUBECONFIG,
  PRIVATE_CA,
  TWO_POOLS,
} from "../../support/configs";
import { describeWith } from "../../support/sandbox";

const workloadsOf = (values) => [values, values.webhook, values.cainjector, values.startupapicheck];
const acme = (...solvers) => ({ acme: { acme: { server: "staging", solvers } } });
const HTTP = { http01: { ingressClass: "nginx" } };

function onGke() {
  const stack = ownStack();
  const cluster = new GkeCluster(stack, "cluster", GKE);
  cluster.addNodePool("general");
  return { stack, cluster };
}

test("cert-manager alone, with an issuer and a certificate", () => {
  const stack = ownStack();
  const cluster = new KubeconfigCluster(stack, "cluster", KUBECONFIG);
  const issuer = new CertManager(stack, "cert-manager", { cluster }).addIssuer("internal", { privateCa: {} });
  new Certificate(stack, "web", {
    name: "web",
    namespace: new Namespace(stack, "shop", { cluster, name: "shop" }),
    issuer,
    dnsNames: ["web.internal"],
  });
  const terraform = synthStack(stack);
  const values = chartValues(terraform);
  expect(values).toMatchObject({
    crds: { enabled: true, keep: true },
    global: { leaderElection: { namespace: "cert-manager" } },
  });
  expect(
    workloadsOf(values).map((each) => [
      each.replicaCount,
      each.podDisruptionBudget?.maxUnavailable,
      Boolean(each.resources.requests.cpu),
    ]),
  ).toEqual([
    [2, 1, true],
    [3, 1, true],
    [2, 1, true],
    [undefined, undefined, true],
  ]);
  expect(objectsOf(terraform)["Certificate/internal-root-ca"].spec).toMatchObject({
    isCA: true,
    privateKey: { rotationPolicy: "Never" },
  });
  expect(all(terraform, "helm_release").filter((release) => "set" in release)).toEqual([]);
  expect(terraform).toMatchSnapshot();
});

test("`nodePool` gives all five workloads the selector and every toleration, GKE's own included", () => {
  const nodePools = { general: {}, arm: { machineType: "t2a-standard-4", taints: [DEDICATED] } };
  const terraform = synth({ ...GKE, nodePools, certManager: { scheduling: { nodePool: "arm" } }, issuers: acme(HTTP) });
  const solver = objectsOf(terraform)["ClusterIssuer/acme"].spec.acme.solvers[0].http01.ingress.podTemplate.spec;
  for (const { nodeSelector, tolerations } of [...workloadsOf(chartValues(terraform)), solver]) {
    expect(nodeSelector).toEqual({ "kubernetes.io/os": "linux", "cdktf-gke-platform/node-pool": "arm" });
    expect(tolerations.map(({ key, value }) => `${key}=${value}`)).toEqual([
      "dedicated=platform",
      "kubernetes.io/arch=arm64",
    ]);
  }
});

test("a workload's own scheduling replaces the shared one whole, and raw values come last", () => {
  const certManager = {
    scheduling: { nodePool: "platform" },
    webhook: { replicas: 5, scheduling: {} },
    values: { webhook: { replicaCount: 4 } },
  };
  const { webhook, tolerations } = chartValues(synth({ ...GKE, nodePools: TWO_POOLS, certManager }));
  expect([webhook.tolerations, webhook.replicaCount, tolerations.length]).toEqual([[], 4, 1]);
});

test("beside a custom compute class the chart's own selector on the OS is removed", () => {
  const nodeSelector = { "cloud.google.com/compute-class": "mine" };
  const values = chartValues(
    synth({ ...GKE, cluster: { mode: "autopilot" }, certManager: { scheduling: { nodeSelector } } }),
  );
  expect(values.nodeSelector).toEqual({ ...nodeSelector, "kubernetes.io/os": null });
});

test("`imageRegistry` moves five images, and the nodes may read them first", () => {
  const terraform = synth({ ...GKE, certManager: { imageRegistry: "europe-docker.pkg.dev/other-project/mirror/" } });
  const values = chartValues(terraform);
  expect([...workloadsOf(values), values.acmesolver].map(({ image }) => image.repository)).toEqual(
    ["controller", "webhook", "cainjector", "startupapicheck", "acmesolver"].map(
      (name) => `europe-docker.pkg.dev/other-project/mirror/cert-manager-${name}`,
    ),
  );
  expect(only(terraform, "google_artifact_registry_repository_iam_member")).toMatchObject({
    project: "other-project",
    repository: "mirror",
    role: "roles/artifactregistry.reader",
  });
  expect(only(terraform, "helm_release").depends_on).toContainEqual(expect.stringContaining("artifact_registry"));
});

test("a pull secret is write-only, and reaches the solver's namespace and its pod", () => {
  const certManager = { imagePullSecrets: [{ name: "mirror", dockerConfigFile: '~/a "b" ${c}.json' }] };
  const certificates = { web: { namespace: "shop", issuer: "acme", dnsNames: ["acme.dev"] } };
  const terraform = synth({
    ...EXISTING,
    certManager,
    namespaces: { shop: {}, other: {} },
    issuers: acme(HTTP),
    certificates,
  });
  const [, local] = / file\(local\.(.+?)\)/.exec(
    all(terraform, "kubernetes_secret_v1")[0].data_wo[".dockerconfigjson"],
  );
  expect(terraform.locals[local]).toBe('${pathexpand("~/a \\"b\\" \\u0024{c}.json")}');
  expect(all(terraform, "kubernetes_secret_v1").map(({ metadata, data }) => [metadata.namespace, data])).toEqual([
    ["cert-manager", undefined],
    ["shop", undefined],
  ]);
  expect(
    objectsOf(terraform)["ClusterIssuer/acme"].spec.acme.solvers[0].http01.ingress.podTemplate.spec.imagePullSecrets,
  ).toEqual([{ name: "mirror" }]);
});

test("Cloud DNS names its zone, checks through public resolvers, and follows a renamed service account", () => {
  const zone = { cloudDns: { zone: "acme-dev" } };
  const terraform = synth({
    ...GKE,
    certManager: { values: { fullnameOverride: "certs" } },
    issuers: acme(zone, { ...zone, dnsZones: ["a.dev"] }),
  });
  expect(objectsOf(terraform)["ClusterIssuer/acme"].spec.acme.solvers[0].dns01).toEqual({
    cloudDNS: { project: "demo-project", hostedZoneName: "acme-dev" },
  });
  expect(chartValues(terraform).dns01RecursiveNameserversOnly).toBe(true);
  expect(only(terraform, "google_dns_managed_zone_iam_member").managed_zone).toBe("acme-dev");
  expect(only(terraform, "google_service_account_iam_member").member).toContain("[cert-manager/certs]");
});

test.each([
  [{ issuers: acme({ http01: { gateway: "shop/web" } }) }],
  [{ certManager: { values: { config: { enableGatewayAPI: true } } } }],
])("Gateway support comes with the Gateway CRDs: %j", (config) => {
  const terraform = synth({ ...GKE, ...config });
  expect(chartValues(terraform).config.enableGatewayAPI).toBe(true);
  expect(only(terraform, "google_container_cluster").gateway_api_config).toEqual({ channel: "CHANNEL_STANDARD" });
});

test("an isolated cert-manager namespace lets the control plane reach the webhook", () => {
  const policies = all(
    synth({ ...GKE, namespaces: { "cert-manager": { isolation: true } } }),
    "kubernetes_network_policy_v1",
  );
  expect(policies.find(({ metadata }) => metadata.name === "allow-webhook").spec.ingress).toEqual([
    { ports: [{ port: "https", protocol: "TCP" }] },
  ]);
});

test("an edit to a local chart shows in the release", () => {
  const chart = folderWith({ "Chart.yaml": "version: v1.20.3\n", "values.yaml": "a: 1" });
  const release = () => only(synth({ ...EXISTING, certManager: { chart } }), "helm_release");
  const before = release();
  writeFileSync(`${chart}/values.yaml`, "a: 2");
  expect(before).toMatchObject({ version: "v1.20.3", chart: expect.stringMatching(/^assets\//) });
  expect(release().chart).not.toBe(before.chart);
});

test("10,000 certificates in one namespace fit, and growth moves none to another release", () => {
  const releases = (count) => {
    const certificates = Object.fromEntries(
      Array.from({ length: count }, (_, index) => [`site-${index}`, internalCertificate(`site-${index}`)]),
    );
    const { stack, errors } = check({ ...EXISTING, namespaces: { shop: {} }, issuers: PRIVATE_CA, certificates });
    expect([errors, Object.keys(stack.toTerraform().resource.helm_release).length]).toEqual([[], 10]);
    return Array.from({ length: 100 }, (_, index) => stack.certificates.get(`site-${index}`).release.friendlyUniqueId);
  };
  expect(releases(10_000)).toEqual(releases(100));
});

describe("in TypeScript", () => {
  test("a finding has its construct's path, and can be acknowledged", () => {
    const { stack, cluster } = onGke();
    const certManager = new CertManager(stack, "certs", {
      cluster,
      webhook: { scheduling: { nodeSelector: { a: "b" } } },
    });
    expect(() => synthStack(stack)).toThrow("[own/certs] webhook.scheduling: webhook would stay Pending");
    expect(() => acknowledge(stack, "invalid-value", "please")).toThrow("cannot be acknowledged");
    acknowledge(certManager, "unschedulable", "another stack adds that pool");
    expect(synthStack(stack).resource.helm_release).toBeDefined();
  });

  test("a rule skips a value that is a token, but a protection flag cannot be one", () => {
    const { stack, cluster } = onGke();
    const { stringValue, booleanValue } = new TerraformVariable(stack, "value", {});
    cluster.addNodePool("other", { labels: { role: stringValue } });
    expect(
      new CertManager(stack, "certs", { cluster, scheduling: { nodeSelector: { role: "a" } } }).placement.webhook,
    ).toEqual(["other"]);
    expect(synthStack(stack).resource.helm_release).toBeDefined();
    expect(
      () => new Namespace(stack, "shop", { cluster, name: "shop", deletionProtection: booleanValue as never }),
    ).toThrow(/deletionProtection.*token-not-allowed/);
  });

  test("a pool that is added later is found, and one of another cluster is not", () => {
    const { stack, cluster } = onGke();
    const foreign = new GkeCluster(stack, "foreign", { ...GKE, name: "foreign" }).addNodePool("general");
    const certManager = new CertManager(stack, "certs", {
      cluster,
      scheduling: { nodePool: "later" },
      webhook: { scheduling: { nodePool: foreign } },
    });
    cluster.addNodePool("later", { taints: [DEDICATED] });
    expect(certManager.placement).toMatchObject({ controller: ["later"], webhook: [] });
  });

  test("a second install on one cluster is refused", () => {
    const { stack, cluster } = onGke();
    const { namespace } = new CertManager(stack, "first", { cluster });
    new CertManager(stack, "second", { cluster, namespace });
    expect(() => synthStack(stack)).toThrow("two-installs");
  });

  test("an Issuer serves its own namespace alone, and gets no ambient credentials", () => {
    const { stack, cluster } = onGke();
    const namespace = new Namespace(stack, "shop", { cluster, name: "shop" });
    const issuer = new CertManager(stack, "certs", { cluster }).addIssuer("team", {
      ...acme({ cloudDns: { zone: "z" } }).acme,
      namespace,
    });
    new Certificate(stack, "web", { name: "web", namespace: "default", issuer, dnsNames: ["acme.dev"] });
    expect(() => synthStack(stack)).toThrow(/needs-workload-identity[^]*serves only `shop`/);
  });

  test("other objects wait for cert-manager and for their namespace", () => {
    const { stack, cluster } = onGke();
    new Namespace(stack, "shop", { cluster, name: "shop" });
    new CertManager(stack, "certs", { cluster }).addObjects("mine", [
      { apiVersion: "a/v1", kind: "Thing", metadata: { name: "a", namespace: "shop" } },
    ]);
    const release = all(synthStack(stack), "helm_release").find(({ name }) => name.includes("mine"));
    expect(release.depends_on.join()).toMatch(/helm_release\.certs.*kubernetes_namespace_v1\.shop/);
  });
});

describeWith(["CERT_MANAGER_SCHEMAS"], "the official charts' values", () => {
  test.each(Object.keys(SUPPORTED_VERSIONS))("are the ones that the rules know, for %s", (minor) => {
    const folder = process.env.CERT_MANAGER_SCHEMAS;
    const release = readdirSync(folder).find((name) => minorOf(name) === minor);
    const { $defs } = JSON.parse(readFileSync(`${folder}/${release}/values.schema.json`, "utf8"));
    const TYPES = { string: "text", boolean: "flag", number: "number", array: "list", object: "map" };
    const treeOf = ({ $ref }) => {
      const { properties, type } = $defs[$ref.split("/").at(-1)];
      return properties ? mapValues<never, unknown>(properties, treeOf) : (TYPES[type] ?? "any");
    };
    expect(chartKeys(minor)).toEqual(treeOf({ $ref: "helm-values" }));
  });
});
