// Moving in: a cluster from plain provider resources, a cert-manager from `helm install`, and objects from kubectl.
import { readFileSync } from "node:fs";
import { mergeValues } from "../../lib/kubernetes/helm/values";
import { outlineChart } from "../../lib/tools/sandbox/charts";
import { poll } from "../../lib/tools/sandbox/loopback";
import { cli, fileWith } from "../support/cli";
import { DEDICATED } from "../support/configs";
import {
  disturbing,
  GKE_NAME,
  identities,
  imported,
  prepareProject,
  rawStack,
  recordGkeWrites,
} from "../support/moving-in";
import { converge, namesOf, refusalOf, useRig } from "../support/sandbox";

const TOLERATION = { key: "dedicated", operator: "Equal", value: "platform", effect: "NoSchedule" };
const ON_PLATFORM = { nodeSelector: { role: "platform" }, tolerations: [TOLERATION] };
const VALUES = {
  crds: { enabled: true },
  replicaCount: 2,
  podAnnotations: { note: "${not} a template" },
  ...ON_PLATFORM,
  webhook: ON_PLATFORM,
  cainjector: ON_PLATFORM,
  startupapicheck: ON_PLATFORM,
};

const object = (kind, place, spec, metadata = {}) => {
  const [name, namespace] = place.split("/").reverse();
  return {
    apiVersion: /Issuer|Certificate/.test(kind) ? "cert-manager.io/v1" : "v1",
    kind,
    metadata: { name, namespace, ...metadata },
    spec,
  };
};
const certificate = (place, issuerRef, metadata = {}, spec = {}) =>
  object(
    "Certificate",
    place,
    { secretName: `${place.split("/")[1]}-tls`, dnsNames: ["www.acme.dev", "acme.dev"], issuerRef, ...spec },
    metadata,
  );
const LETSENCRYPT = { name: "letsencrypt", kind: "ClusterIssuer" };
const OBJECTS = [
  object("Namespace", "shop", undefined, {
    labels: { team: "shop", "pod-security.kubernetes.io/warn": "restricted" },
    annotations: { owner: "shop@acme.dev" },
  }),
  object("Namespace", "strict", undefined, { labels: { "pod-security.kubernetes.io/enforce": "restricted" } }),
  object("Namespace", "apps", undefined, { labels: { "kustomize.toolkit.fluxcd.io/name": "apps" } }),
  object("ResourceQuota", "shop/compute", { hard: { "requests.cpu": "2500m", pods: "20" } }),
  object("ClusterIssuer", "letsencrypt", {
    acme: {
      server: "https://acme-v02.api.letsencrypt.org/directory",
      privateKeySecretRef: { name: "account-key" },
      solvers: [
        { selector: {}, http01: { ingress: { class: "nginx" } } },
        { selector: { dnsZones: ["z.acme.dev", "a.acme.dev"] }, dns01: { cloudDNS: { project: "demo-project" } } },
      ],
    },
  }),
  object("Issuer", "shop/own", { selfSigned: {} }),
  object("ClusterIssuer", "of-argo", { selfSigned: {} }, { annotations: { "argocd.argoproj.io/tracking-id": "a" } }),
  certificate("shop/web", LETSENCRYPT),
  certificate("apps/web", { ...LETSENCRYPT, group: "cert-manager.io" }),
  certificate("shop/root", { name: "own" }, {}, { isCA: true, commonName: "root" }),
  certificate("strict/api", { name: "of-argo", kind: "ClusterIssuer" }),
  certificate("shop/of-helm", LETSENCRYPT, { annotations: { "meta.helm.sh/release-name": "shop" } }),
  certificate("shop/store", LETSENCRYPT, {}, { keystores: { jks: { create: true, password: "hunter2" } } }),
];

describe.each(["terraform", "tofu"] as const)("with %s", (engine) => {
  const the = useRig({ engine, chart: process.env.CERT_MANAGER_CHART });
  let before, gkeContext, first;
  const helm = (...args) => the.rig.sandbox.tool("helm", [...args, "--namespace=security"], the.rig.cluster);
  // Helm 3 and Helm 4 differ in the empty lines between objects.
  const manifest = async () => (await helm("get", "manifest", "certs")).replace(/\n+/g, "\n");
  const withoutMarks = (config) => ({ ...config, adopt: undefined });

  beforeAll(async () => {
    const { rig } = the;
    const cluster = { name: "legacy", location: "europe-west1-b" };
    const nodes = {
      machine_type: "e2-standard-4",
      labels: { role: "platform" },
      taint: [{ key: "dedicated", value: "platform", effect: "NO_SCHEDULE" }],
    };
    prepareProject(rig);
    await rig.deploy(
      rawStack({
        "resource.google_container_cluster.a": { ...cluster, initial_node_count: 2, description: "By hand" },
        "resource.google_container_node_pool.a": {
          ...cluster,
          name: "platform",
          cluster: "${google_container_cluster.a.name}",
          initial_node_count: 1,
          autoscaling: { min_node_count: 1, max_node_count: 4 },
          node_config: nodes,
        },
      }),
    );
    rig.loseState();
    const chart = process.env.CERT_MANAGER_CHART ?? outlineChart(rig.sandbox.workspace, "v1.21.1");
    await helm("install", "certs", chart, "--create-namespace", "--wait", `--values=${fileWith(VALUES)}`);
    await rig.kubectl("apply", `--filename=${fileWith({ apiVersion: "v1", kind: "List", items: OBJECTS })}`);
    await poll(() => rig.kubectl("get", "serviceaccount", "default", "--namespace=apps"), 10);
    before = { identities: await identities(rig), manifest: await manifest() };
    gkeContext = fileWith(
      readFileSync(rig.cluster.controlPlane.kubeconfig, "utf8").replaceAll(
        '"sandbox"',
        `"gke_${GKE_NAME.replaceAll("/", "_")}"`,
      ),
    );
  });

  async function expectUndisturbed(config) {
    expect({ identities: await identities(the.rig), manifest: await manifest() }).toEqual(before);
    expect(await (await the.rig.load(withoutMarks(config))).plan()).toEqual([]);
  }

  test("the config is short, says what is left alone, and has no credential", async () => {
    const { text, config, stderr } = await imported(the.rig, [], gkeContext);
    expect(config).toMatchObject({
      existingCluster: {
        gke: { name: "legacy" },
        nodes: { "default-pool": { count: 2 }, platform: { count: 1, taints: [DEDICATED] } },
      },
      namespaces: {
        apps: { existing: true },
        shop: { podSecurity: "none", quotaName: "compute" },
        strict: { podSecurity: "restricted" },
      },
      issuers: {
        letsencrypt: { acme: { server: "production", accountSecretName: "account-key" } },
        "of-argo": { existing: {} },
      },
    });
    expect(config.certManager).toEqual({
      ...{ asFound: true, releaseName: "certs", namespace: "security", version: "v1.21.1", scheduling: ON_PLATFORM },
      values: { crds: VALUES.crds, replicaCount: 2, podAnnotations: VALUES.podAnnotations },
    });
    first = config;
    expect(config.adopt.certificates).toEqual(["web", "root", "shop.web", "api"]);
    expect(stderr.replace(/ {2,}/g, " ").split("\n").slice(1, -1).sort()).toEqual([
      " Certificate shop/of-helm it belongs to the Helm release shop",
      " Certificate shop/store spec.keystores.jks.password holds a credential",
      " ClusterIssuer of-argo it belongs to Argo CD",
      " Namespace apps it belongs to Flux",
    ]);
    expect([text + stderr, (await cli(["check", fileWith(text)])).status]).toEqual([
      expect.not.stringContaining("hunter2"),
      0,
    ]);
  });

  test("without the marks nothing is taken over, however often it is tried, and the error names import", async () => {
    const refusal = async (adopt) =>
      (await the.rig.load({ ...first, adopt: { ...first.adopt, ...adopt } })).failure("apply", "-auto-approve");
    expect(await refusal({ namespaces: ["security"] })).toMatch(
      /has these namespaces already: shop, strict\..*gke-platform import/,
    );
    for (let round = 0; round < 2; round++) {
      expect(await refusal({ certManager: false })).toMatch(
        /Helm release certs that this state did not install.*gke-platform import/,
      );
    }
    expect(await refusal({ certificates: [] })).toMatch(/The Certificate \S+ exists already.*gke-platform import/);
    expect(await identities(the.rig)).toEqual(before.identities);
  });

  test("a release that fails as it takes an object over does not delete it", async () => {
    const policy = { apiVersion: "admissionregistration.k8s.io/v1", metadata: { name: "frozen" } };
    const rule = {
      apiGroups: ["cert-manager.io"],
      apiVersions: ["*"],
      operations: ["UPDATE"],
      resources: ["certificates"],
    };
    const items = [
      {
        ...policy,
        kind: "ValidatingAdmissionPolicy",
        spec: { matchConstraints: { resourceRules: [rule] }, validations: [{ expression: "false" }] },
      },
      {
        ...policy,
        kind: "ValidatingAdmissionPolicyBinding",
        spec: { policyName: "frozen", validationActions: ["Deny"] },
      },
    ];
    const file = `--filename=${fileWith({ apiVersion: "v1", kind: "List", items })}`;
    const isFrozen = () =>
      the.rig.kubectl("label", "certificate", "web", "a=b", "--namespace=shop", "--dry-run=server").then(
        () => false,
        () => true,
      );

    await the.rig.load(first);
    await the.rig.kubectl("create", file);
    await poll(isFrozen, 20);
    expect(await the.rig.failure("apply", "-auto-approve")).toContain("frozen");
    await the.rig.kubectl("delete", file);
    await poll(async () => !(await isFrozen()), 20);
    // Helm takes this deploy for an upgrade that has nothing to send. The next one finds the objects, and takes them.
    await the.rig.apply();
    expect(await identities(the.rig)).toEqual(before.identities);
  });

  test("the deploy disturbs nothing, the marks can go, and the guards hold", async () => {
    await converge(the.rig, first);
    await expectUndisturbed(first);
    const [namespaces, certificates] = [
      { ...first.namespaces, strict: undefined },
      { ...first.certificates, api: undefined },
    ];
    expect(await refusalOf(the.rig, { ...withoutMarks(first), namespaces, certificates })).toContain(
      "to_delete_a_namespace",
    );
    await the.rig.kubectl("delete", "certificate", "root", "--namespace=shop");
    await converge(the.rig, withoutMarks(first));
    expect(await namesOf(the.rig, "certificates", "--namespace=shop")).toContain("root");
    before.identities = await identities(the.rig);
  });

  test("cert-manager alone can be handed back", async () => {
    const { rig } = the;
    await rig.sandbox.engine.run(
      rig.stack,
      "state rm",
      /^helm_release\.cert-manager_release\S*/m.exec(await rig.sandbox.engine.run(rig.stack, "state list"))[0],
    );
    await converge(rig, { ...withoutMarks(first), certManager: { installer: "none", namespace: "security" } });
    expect({ identities: await identities(rig), manifest: await manifest() }).toEqual(before);
  });

  test("once all is handed back as the manual says, --gke takes the cluster too, in one deploy", async () => {
    const { rig } = the;
    await rig.sandbox.engine.run(
      rig.stack,
      "state rm",
      ...(await rig.sandbox.engine.run(rig.stack, "state list")).trim().split("\n"),
    );
    rig.loseState();
    const { text, config } = await imported(rig, ["--gke", GKE_NAME]);
    expect(text).toMatch(/# Workload Identity gives.*\n +workload_identity_config: null/);
    const writes = recordGkeWrites(rig);
    await converge(rig, config);
    expect(disturbing(writes)).toEqual([]);
    await expectUndisturbed(config);

    // The provider would make this change in place.
    writes.length = 0;
    await converge(rig, mergeValues(withoutMarks(config), { nodePools: { platform: { gvnic: true } } }));
    expect(writes.map(({ line, body }) => `${line} ${body.nodePool?.name.slice(0, 9) ?? ""}`.trim())).toEqual([
      "container POST CLUSTER/nodePools platform-",
      "container DELETE CLUSTER/nodePools/platform",
    ]);
    expect(await refusalOf(rig, { ...withoutMarks(config), location: "europe-west1-c" })).toContain("Change it back");
  });
});
