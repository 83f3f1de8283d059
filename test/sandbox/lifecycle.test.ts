import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import * as path from "node:path";
import { unzipSync } from "fflate";
import { runCdktf } from "../../harness/cdktf-cli";
import { landedPods } from "../../lib/tools/sandbox/pods";
import { GKE, internalCertificate, PRIVATE_CA, TWO_POOLS } from "../support/configs";
import { namesOf, summarize, useRig } from "../support/sandbox";

describe.each([
  ["terraform", { endpoint: "public", authorizedNetworks: ["198.51.100.0/24"] }],
  ["tofu", { endpoint: "dns" }],
])("a cluster's life on %s, through %j", (engine, cluster) => {
  const the = useRig({ engine, unhurried: true });
  const first = {
    ...GKE,
    cluster,
    nodePools: TWO_POOLS,
    namespaces: { shop: {}, tools: {} },
    certManager: { scheduling: { nodePool: "platform" } },
    issuers: PRIVATE_CA,
    certificates: { web: internalCertificate("web") },
  };
  const withPlatform = (change) => ({
    ...first,
    nodePools: { ...TWO_POOLS, platform: { ...TWO_POOLS.platform, ...change } },
  });
  const latest = withPlatform({ machineType: "e2-standard-4", maxNodes: 5, spot: true });
  const calls = [];
  const writes = () => calls.splice(0).filter((call) => !/ GET |getIamPolicy/.test(call));
  const poolsOfPods = async () => [
    ...new Set(
      (await landedPods(the.rig.cluster)).filter(({ status }) => status === "Running").map(({ pool }) => pool),
    ),
  ];

  test("one cdktf deploy puts all four workloads on their pool, and issuers and certificates in the cluster", async () => {
    const { sandbox } = await the.rig.load(first);
    sandbox.google.intercept = (call, proceed) => (calls.push(call), proceed());
    await runCdktf(sandbox, "deploy", the.rig.outdir);

    const pods = await landedPods(the.rig.cluster);
    expect(pods.map(({ workload }) => workload).join()).toBe(
      "controller,controller,webhook,webhook,webhook,cainjector,cainjector,startupapicheck",
    );
    expect(new Set(pods.map(({ pool }) => pool))).toEqual(new Set(["platform"]));
    expect(await namesOf(the.rig, "clusterissuers,certificates", "-A")).toEqual([
      "internal",
      "internal-root-ca",
      "web",
    ]);
    expect(sandbox.google.store.names().filter((name) => name.endsWith("default-pool"))).toEqual([]);
    expect([...sandbox.google.refusedHosts]).toEqual(["openidconnect.googleapis.com"]);
  });

  test("the next plan is empty", async () => {
    expect(await the.rig.plan()).toEqual([]);
  });

  test("the token is in no file, the saved plan and the logs included", async () => {
    const { workspace, google } = the.rig.sandbox;
    // A saved plan is a zip archive.
    for (const [name, bytes] of Object.entries(unzipSync(readFileSync(path.join(the.rig.stack.folder, "plan"))))) {
      if (!name.endsWith("/")) writeFileSync(workspace.path("unpacked", name), bytes);
    }
    const files = readdirSync(workspace.folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && !/terraform-provider|\/etcd\//.test(path.join(entry.parentPath, entry.name)))
      .map((entry) => path.join(entry.parentPath, entry.name));
    expect(files.map((file) => path.basename(file))).toEqual(
      expect.arrayContaining([path.basename(the.rig.stack.stateFile), "tfplan", "cdktf.log"]),
    );
    expect(files.filter((file) => readFileSync(file).includes(google.token))).toEqual([]);
  });

  test("a destroy stops before anything is deleted, and names the setting", async () => {
    writes();
    expect(await the.rig.failure("destroy", "-auto-approve")).toMatch(
      /to_(destroy_the_cluster|delete_a_namespace)_first_deploy_it_with_deletionProtection_false/,
    );
    expect(writes()).toEqual([]);
    expect(await namesOf(the.rig, "certificates", "-n", "shop")).toEqual(["web"]);
  });

  test.each([
    [
      "location",
      { location: "europe-west4" },
      "Changing location from europe-west1 to europe-west4 would replace the cluster",
    ],
    [
      "the pod range, unprotected",
      { deletionProtection: false, network: { ranges: { pods: "10.16.0.0/14" } } },
      "Changing network.ranges.pods from 10.4.0.0/14",
    ],
    [
      "the node range, to a smaller one",
      { network: { ranges: { nodes: "10.0.0.0/23" } } },
      "network.ranges.nodes has shrunk",
    ],
  ])("a change of %s stops at plan, by name", async (_, change, message) => {
    const output = await (await the.rig.load({ ...first, ...change })).failure("plan");
    expect(output).toContain(message);
    expect(output).not.toMatch(/localhost|\.invalid/);
  });

  test("a replacement from any other cause stops too", async () => {
    await the.rig.load({ ...first, deletionProtection: false });
    const address = `google_container_cluster.${Object.keys(the.rig.stack.config.resource.google_container_cluster)[0]}`;
    const output = await the.rig.failure("plan", `-replace=${address}`);
    expect(output).toContain("would create the cluster or its subnet anew");
    expect(output).not.toMatch(/localhost|\.invalid/);
  });

  test("a change that GKE makes in place replaces nothing", async () => {
    await the.rig.load(withPlatform({ machineType: "e2-standard-4", maxNodes: 5 }));
    expect(summarize(await the.rig.plan())).toEqual(["update google_container_node_pool.cluster_pool-platform"]);
  });

  test("a pool that needs new nodes gets its successor first, from a plan saved in another folder, whose token has expired", async () => {
    await the.rig.load(latest);
    expect(summarize(await the.rig.plan())).toEqual(["replace google_container_node_pool.cluster_pool-platform"]);
    const plan = path.join(the.rig.stack.folder, "plan");
    the.rig.sandbox.google.expireToken();
    writes();
    await (await the.rig.load(latest)).apply(plan);
    expect(writes().map((call) => call.split(" ")[1])).toEqual(["POST", "DELETE"]);
    expect(await poolsOfPods()).toEqual(["platform"]);
    expect(await the.rig.plan()).toEqual([]);
  });

  test("without protection, a destroy still stops until that is deployed", async () => {
    await the.rig.load({ ...latest, deletionProtection: false });
    writes();
    expect(await the.rig.failure("destroy", "-auto-approve")).toContain("Deploy with deletionProtection: false first");
    expect(writes()).toEqual([]);
  });

  test("then a destroy is clean, and in order", async () => {
    const { sandbox } = the.rig;
    await the.rig.apply();
    await runCdktf(sandbox, "destroy", the.rig.outdir);

    const log = readFileSync(sandbox.workspace.logOf("cdktf"), "utf8");
    const order = [
      "helm_release.cert-manager_certificates",
      "helm_release.cert-manager_issuer",
      "helm_release.cert-manager_release",
      "kubernetes_namespace_v1.namespaces_cert-manager",
      "google_container_node_pool",
      "google_container_cluster",
      "google_compute_network",
    ];
    const at = (prefix, event) => [...log.matchAll(new RegExp(`${prefix}.*: ${event}`, "g"))].map(({ index }) => index);
    for (const [index, next] of order.slice(1).entries()) {
      expect([next, at(order[index], "Destruction complete").at(-1) < at(next, "Destroying")[0]]).toEqual([next, true]);
    }
    expect(sandbox.google.store.names().filter((name) => !/\/(services\/.*|policy|identityPool)$/.test(name))).toEqual(
      [],
    );
    expect(sandbox.google.store.has("projects/demo-project/services/container.googleapis.com")).toBe(true);
  });
});
