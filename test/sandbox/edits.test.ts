// An edit ends where a fresh deploy of the new file would, or stops at plan and says what to do.
import { TerraformStack } from "cdktf";
import { GKE, internalCertificate, KUBECONFIG, PRIVATE_CA } from "../support/configs";
import { converge, getJson, namesOf, realChanges, refusalOf, uidsOf, useRig } from "../support/sandbox";

const CLUSTER = "projects/demo-project/locations/europe-west1/clusters/demo";
const acme = (server, http01: object = { gateway: "shop/web" }) => ({ acme: { server, solvers: [{ http01 }] } });
const KEEP = "to_keep_a_namespace_that_issuers_or_certificates_use_write_it_under_namespaces";
const CLOUD_DNS = { acme: { server: "staging", solvers: [{ cloudDns: { zone: "acme-dev" } }] } };
const INGRESS = { ingressClass: "nginx" };
const GPU = { machineType: "n1-standard-4", gpu: { type: "nvidia-tesla-t4" } };

describe.each(["terraform", "tofu"])("a new cluster on %s", (engine) => {
  const the = useRig({ engine });
  const first = {
    ...GKE,
    cluster: {
      endpoint: "public",
      authorizedNetworks: ["198.51.100.0/24"],
      securityGroup: "gke-security-groups@acme.dev",
    },
    namespaces: { shop: {} },
    issuers: { ...PRIVATE_CA, public: acme("staging"), dns: CLOUD_DNS },
    certificates: {
      web: internalCertificate("web"),
      site: { namespace: "shop", issuer: "public", dnsNames: ["acme.dev"] },
    },
  };
  const issuers = (change) => ({ ...first, issuers: { ...first.issuers, ...change } });
  const cluster = () => the.rig.sandbox.google.store.get(CLUSTER);
  const pool = (key) =>
    the.rig.sandbox.google.store
      .list(`${CLUSTER}/nodePools`)
      .find(({ config }) => config.labels["cdktf-gke-platform/node-pool"] === key);
  let latest: Record<string, unknown> = first;
  const edit = (change) => converge(the.rig, (latest = { ...latest, ...change }));

  test("deploys", () => converge(the.rig, first));

  const { namespaces, certificates } = first;
  test.each([
    [
      "taking it as existing",
      { name: "demo", existingCluster: { gke: GKE }, namespaces, issuers: first.issuers, certificates },
      "This state built the cluster",
    ],
    ["naming a first pool", { ...first, nodePools: { batch: {} } }, "Write `general: {}` under `nodePools` too"],
    [
      "renaming a private CA",
      { ...first, issuers: { corporate: { privateCa: {} }, public: acme("staging") }, certificates: {} },
      "to_drop_or_rename_a_private_CA_first_deploy_it_with_deletionProtection_false",
    ],
    [
      "moving a private CA's root",
      { ...first, certManager: { values: { clusterResourceNamespace: "shop" } } },
      "to_drop_or_rename_a_private_CA",
    ],
    [
      "giving a root another name",
      issuers({ internal: { privateCa: { commonName: "Other" } } }),
      "signed by the private CA internal. cert-manager would not reissue them for the private CA Other",
    ],
    ["going from staging to production", issuers({ public: acme("production") }), "add the new one under another name"],
    [
      "dropping the last Gateway solver",
      issuers({ public: acme("staging", INGRESS) }),
      "`gatewayApi: false` to turn it off",
    ],
    ["leaving only GPU pools", { ...first, nodePools: { general: GPU } }, "Keep one such pool"],
  ])("%s stops at plan", async (_, config, advice) => {
    expect(await refusalOf(the.rig, config)).toContain(advice);
  });

  test("another endpoint, no Google groups, no Gateway API and other issuers take one deploy", async () => {
    await edit({
      cluster: { gatewayApi: false },
      nodePools: { general: { zones: ["europe-west1-b"] }, a: GPU, b: { machineType: "n1-standard-4" }, c: {} },
      issuers: { ...PRIVATE_CA, production: acme("production", INGRESS) },
      certificates: { ...certificates, site: { ...certificates.site, issuer: "production" } },
    });
    expect(cluster().authenticatorGroupsConfig).toEqual({});
    expect(cluster().networkConfig.gatewayApiConfig.channel).toBe("CHANNEL_DISABLED");
    expect(cluster().controlPlaneEndpointsConfig.ipEndpointsConfig.enabled).toBe(false);
    expect((await getJson(the.rig, "certificate/site", "-n", "shop")).spec.issuerRef.name).toBe("production");
  });

  test("pools lose their zones, swap their GPUs, change their architecture and are dropped", async () => {
    await edit({
      cluster: {},
      nodePools: { general: {}, a: { machineType: "n1-standard-4" }, b: GPU, c: { machineType: "t2a-standard-4" } },
    });
    const taints = ["a", "b", "c"].map((key) => pool(key).config.taints.map((taint) => taint.key));
    expect(taints).toEqual([[], ["nvidia.com/gpu"], ["kubernetes.io/arch"]]);
    expect(pool("general").locations.toSorted()).toEqual(cluster().locations);

    await the.rig.load({ ...latest, nodePools: { a: { machineType: "n1-standard-4" }, b: GPU } });
    expect(realChanges(await the.rig.plan())).toEqual(
      ["c", "general"].map((key) => `destroy google_container_node_pool.cluster_pool-${key}`),
    );
  });

  test("another installer keeps cert-manager's namespace, even once that is unprotected", async () => {
    const kept = () => uidsOf(the.rig, "namespaces,clusterissuers,certificates", "-A");
    const before = await kept();
    await edit({ namespaces: { shop: {}, "cert-manager": { deletionProtection: false } } });
    const certManager = { installer: "none" };
    expect(await refusalOf(the.rig, { ...latest, namespaces, certManager })).toContain(
      `${KEEP}_namespaces_cert-manager`,
    );
    await edit({ namespaces: { shop: {}, "cert-manager": {} }, certManager });
    expect([await kept(), await namesOf(the.rig, "deployments", "-A")]).toEqual([before, []]);
  });

  test("a stack from which the cluster is gone altogether stops at plan", async () => {
    expect(await refusalOf(the.rig, (app) => new TerraformStack(app, "demo"))).toContain(
      "to_remove_a_cluster_first_deploy_it_with_deletionProtection_false",
    );
  });
});

describe.each(["terraform", "tofu"])("an existing cluster on %s", (engine) => {
  const the = useRig({ engine });
  const first = {
    name: "demo",
    existingCluster: { kubeconfig: KUBECONFIG },
    namespaces: { shop: {} },
    issuers: PRIVATE_CA,
    certificates: { web: internalCertificate("web") },
  };
  const elsewhere = { existingCluster: { kubeconfig: { ...KUBECONFIG, context: "other" } } };

  test("a new name changes nothing", async () => {
    await converge(the.rig, first);
    expect(await (await the.rig.load({ ...first, name: "renamed" })).plan()).toEqual([]);
  });

  test("a namespace that could not be created does not block the last good config", async () => {
    await the.rig.kubectl("create", "namespace", "taken");
    await the.rig.load({ ...first, namespaces: { shop: {}, taken: {} } });
    expect(await the.rig.failure("apply", "-auto-approve")).toContain("already exists");
    expect(await (await the.rig.load(first)).plan()).toEqual([]);
  });

  test("dropping a namespace that a certificate still uses stops at plan, and not with the advice to unprotect it", async () => {
    const errors = await refusalOf(the.rig, { ...first, namespaces: {} });
    expect([errors.includes(`${KEEP}_namespaces_shop`), errors.includes("deletionProtection_false")]).toEqual([
      true,
      false,
    ]);
  });

  test("building a cluster in its place stops at plan", async () => {
    expect(await refusalOf(the.rig, { ...first, ...GKE, existingCluster: undefined })).toContain(
      "This state deployed to an existing cluster",
    );
  });

  test("a private CA can be dropped once that is allowed, and its root stays", async () => {
    await the.rig.kubectl("create", "secret", "generic", "internal-root-ca", "-n", "cert-manager");
    await the.rig.deploy({ ...first, issuers: { internal: { privateCa: {}, deletionProtection: false } } });
    await converge(the.rig, { ...first, deletionProtection: false, issuers: {}, certificates: {} });
    expect(await namesOf(the.rig, "secrets", "-n", "cert-manager")).toContain("internal-root-ca");
  });

  test("another context stops a plan, and a destroy too", async () => {
    await the.rig.load({ ...first, ...elsewhere, deletionProtection: false });
    for (const command of [["plan"], ["destroy", "-auto-approve"]]) {
      expect(await the.rig.failure(...command)).toContain("reaches another cluster");
    }
  });

  test("the command in that advice lets the state move on", async () => {
    const [, address] = /terraform state rm ([\w.-]+)/.exec(await the.rig.failure("plan"));
    await the.rig.sandbox.engine.run(the.rig.stack, "state rm", address);
    await the.rig.apply();
    expect(await the.rig.plan()).toEqual([]);
  });
});
