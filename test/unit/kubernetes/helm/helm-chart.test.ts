import { parse } from "yaml";
import { CertManager, findingsOf, GkeCluster, HelmChart, Namespace } from "../../../../lib";
import { only, ownStack, synthStack } from "../../../support/check";
import { DEDICATED, GKE, TWO_POOLS } from "../../../support/configs";

const CHART = { chart: "oci://registry.example.com/charts/app", version: "1.2.3" };

function platform(pools: object = { general: {} }, options = {}, namespaceOptions = {}) {
  const stack = ownStack();
  const cluster = new GkeCluster(stack, "cluster", { ...GKE, ...options });
  const added = Object.entries(pools).map(([key, each]) => cluster.addNodePool(key, each));
  const namespace = new Namespace(stack, "tools", { cluster, name: "tools", ...namespaceOptions });
  const chart = (name, props = {}) => new HelmChart(stack, name, { ...CHART, name, namespace, ...props });
  const found = () =>
    findingsOf(stack).map(({ construct, code, path }) => `${construct} ${code} ${path.join(".")}`.trim());
  return { stack, cluster, pools: added, chart, found };
}

test("scheduling and pull secrets go to each place that the chart takes them, under the user's values", () => {
  const { stack, chart, pools } = platform(TWO_POOLS);
  const app = chart("app", {
    scheduling: { nodePool: pools[1] },
    schedulingAt: ["server", "jobs.cleanup"],
    imagePullSecrets: ["mirror"],
    values: { server: { nodeSelector: { "kubernetes.io/os": null } }, motd: "${not.a.reference}" },
  });
  const release = only(synthStack(stack), "helm_release");
  const { nodeSelector, tolerations } = pools[1];
  const pod = { tolerations, imagePullSecrets: [{ name: "mirror" }] };
  expect(release).toMatchObject({ ...CHART, name: "app", namespace: "tools", atomic: true });
  expect(parse(release.values[0])).toMatchObject({
    server: { ...pod, nodeSelector: { ...nodeSelector, "kubernetes.io/os": null } },
    jobs: { cleanup: { ...pod, nodeSelector: { ...nodeSelector, "kubernetes.io/os": "linux" } } },
  });
  expect(release.values[0]).not.toContain('"${not.a.reference}');
  expect([tolerations, app.placement]).toEqual([[{ ...DEDICATED, operator: "Equal" }], { app: ["platform"] }]);
});

test.each([
  ["a remote chart with no version", { version: undefined }, "invalid-value chart"],
  ["a chart that is not on disk", { chart: "./nowhere" }, "chart-not-found chart"],
  ["a pool that does not exist", { scheduling: { nodePool: "none" } }, "unknown-reference scheduling.nodePool"],
  ["values that select no node", { values: { nodeSelector: { a: "b" } } }, "unschedulable values.nodeSelector"],
  ["more pods than the quota admits", { workloads: { web: { replicas: 6 } } }, "pod-not-admitted"],
  ["a public image in an air gap", { images: ["nginx:1.29"] }, "needs-internet images"],
])("synth refuses %s", (_, props, expected) => {
  const { chart, found } = platform(undefined, { network: { egress: "none" } }, { quota: { pods: 5 } });
  chart("fine", { images: [] });
  chart("app", { images: [], ...props });
  expect(found()).toEqual([`own/app ${expected}`]);
});

test("the nodes are granted its images before it is installed", () => {
  const { stack, chart } = platform();
  chart("app", { images: ["europe-docker.pkg.dev/demo-project/apps/web:1"] });
  const terraform = synthStack(stack);
  expect(only(terraform, "google_artifact_registry_repository_iam_member").repository).toBe("apps");
  expect(only(terraform, "helm_release").depends_on).toContainEqual(
    expect.stringContaining("artifact_registry_repository"),
  );
});

test("one proof covers all the charts of a cluster", () => {
  const { stack, cluster, chart, found } = platform({ general: { machineType: "e2-standard-4", maxNodes: 1 } });
  const workloads = { web: { resources: { requests: { cpu: 1.9 } } } };
  chart("a", { workloads });
  chart("b", { workloads });
  expect(found()).toEqual([]);
  new CertManager(stack, "cert-manager", { cluster });
  expect(found()).toEqual(["a", "b", "cert-manager"].map((id) => `own/${id} unschedulable scheduling`));
});

describe("a change made on a pool's resource", () => {
  const taint = { key: "late", value: "yes", effect: "NO_SCHEDULE" };

  test.each([
    ["an override", ({ resource }) => resource.addOverride("node_config.taint", [taint])],
    ["a setter", ({ resource }) => resource.nodeConfig.putTaint([taint])],
  ])("is seen where %s adds a taint", (_, change) => {
    const { chart, pools, found } = platform({ general: {}, web: { labels: { a: "b" } } });
    change(pools[1]);
    chart("by-label", { scheduling: { nodeSelector: { a: "b" } } });
    chart("by-pool", { scheduling: { nodePool: "web" } });
    expect(found()).toEqual(["own/by-label unschedulable scheduling"]);
  });

  test("leaves placement unproved where synth cannot follow it", () => {
    const { chart, pools, found } = platform();
    pools[0].resource.addOverride("node_config.taint", "${var.taints}");
    chart("app");
    expect(found()).toEqual(["own/app placement-unproved scheduling"]);
  });
});
