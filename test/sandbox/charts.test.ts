import { withRig } from "../../harness/rig";
import { TEST_CHART } from "../../harness/walk/issuing-samples";
import { releaseFaults } from "../../lib/tools/sandbox/release-checks";
import { cli, fileWith } from "../support/cli";
import { DEDICATED, KUBECONFIG } from "../support/configs";
import { describeWith, getJson, namesOf, useRig } from "../support/sandbox";

const nodes = { workers: { count: 3 }, tools: { count: 1, labels: { role: "tools" }, taints: [DEDICATED] } };
const BASE = {
  name: "demo",
  existingCluster: { kubeconfig: KUBECONFIG, nodes },
  certManager: { installer: "none" },
  namespaces: { tools: {} },
};
const WEB = { chart: TEST_CHART, namespace: "tools", scheduling: { nodePool: "tools" }, schedulingAt: ["server"] };
const CRD = {
  apiVersion: "apiextensions.k8s.io/v1",
  kind: "CustomResourceDefinition",
  metadata: { name: "widgets.acme.dev" },
  spec: {
    ...{ group: "acme.dev", scope: "Namespaced", names: { kind: "Widget", plural: "widgets" } },
    versions: [
      {
        name: "v1",
        served: true,
        storage: true,
        schema: { openAPIV3Schema: { type: "object", properties: { size: { type: "integer" } } } },
      },
    ],
  },
};
const widget = (fields) => ({
  apiVersion: "acme.dev/v1",
  kind: "Widget",
  metadata: { name: "one", namespace: "tools" },
  ...fields,
});

describe("after a deploy", () => {
  const the = useRig();
  const faultsOf = async (extra) => (
    await the.rig.deploy({ ...BASE, ...extra }),
    releaseFaults(the.rig.sandbox, the.rig.stacks)
  );

  test("a chart that takes its scheduling, and objects that their CRD keeps whole, have no fault", async () => {
    const motd = "${var.x} {{ .Values }}";
    expect(
      await faultsOf({
        charts: { web: { ...WEB, values: { motd } } },
        objects: { use: [widget({ size: 1 })], crds: [CRD] },
      }),
    ).toEqual([]);
    const [{ spec, metadata }] = (await getJson(the.rig, "pods", "-n", "tools")).items;
    expect([spec.nodeName, metadata.annotations.motd, await the.rig.plan()]).toEqual(["tools-0", motd, []]);
  });

  test("a hook's pod that ignores it, and a field that the CRD drops, are named", async () => {
    expect(
      await faultsOf({
        charts: { web: { ...WEB, values: { job: true } } },
        objects: { use: [widget({ sise: 1 })], crds: [CRD] },
      }),
    ).toEqual([
      expect.stringMatching(
        /^The pod tools\/web-migrate-\w+ of the Job web-migrate.*lacks the selector role=tools and the toleration of dedicated/,
      ),
      expect.stringMatching(/the Widget one, in the objects use: unknown field "sise"/),
    ]);
  });

  test("so is an image that nodes without the internet cannot pull, and a dropped entry leaves its CRD", async () => {
    const existingCluster = { ...BASE.existingCluster, egress: "none" };
    expect(await faultsOf({ existingCluster, charts: { web: { ...WEB, values: { image: "nginx" } } } })).toEqual([
      expect.stringContaining("runs nginx, which nodes"),
    ]);
    expect(await namesOf(the.rig, "widgets", "-A")).toEqual([]);
  });
});

test("an object that is kept when it is dropped can be let go", () =>
  withRig({}, async (rig) => {
    const annotations = { "helm.sh/resource-policy": "delete" };
    await rig.deploy({ ...BASE, objects: { crds: [CRD] } });
    await rig.deploy({ ...BASE, objects: { crds: [{ ...CRD, metadata: { ...CRD.metadata, annotations } }] } });
    expect(await namesOf(rig, "crds")).toEqual([CRD.metadata.name]);
    await rig.deploy(BASE);
    expect(await namesOf(rig, "crds")).not.toContain(CRD.metadata.name);
  }));

describe("gke-platform sandbox", () => {
  const remote = { ...WEB, chart: "oci://registry.corp.internal/web", version: "1.0.0" };

  test("fails on a pod that ignores the scheduling, of a chart that is given by path", async () => {
    const file = fileWith({ ...BASE, charts: { web: { ...remote, schedulingAt: undefined } } });
    const { status, stderr } = await cli(["sandbox", file, "--chart", `web=${TEST_CHART}`]);
    expect([status, stderr]).toEqual([
      1,
      expect.stringMatching(/The pod tools\/web-\S+ of the Deployment web, in the chart web, ignores/),
    ]);
  });

  test("leaves out a remote chart with what comes after it, and says so", async () => {
    const file = fileWith({ ...BASE, charts: { web: remote }, objects: { use: [widget({})] } });
    const { status, stderr } = await cli(["sandbox", file]);
    expect([status, stderr]).toEqual([
      0,
      expect.stringMatching(/the chart web is remote[^]*helm_release.objects_use\S+ +it depends on helm_release/),
    ]);
    expect(await cli(["sandbox", file, "--chart", `wbe=${TEST_CHART}`])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("Did you mean `web`?"),
    });
  });
});

describeWith(["TRUST_MANAGER_CHART"], "the example with trust-manager's real chart", () => {
  test("runs it on the platform's pool, and its Bundle is kept whole", async () => {
    const flags = ["--chart", `trust-manager=${process.env.TRUST_MANAGER_CHART}`];
    const { status, stdout } = await cli([
      "sandbox",
      "examples/trust-manager.yaml",
      ...flags,
      "--",
      "kubectl",
      "get",
      "bundles,pods",
      "-A",
      "-o",
      "wide",
    ]);
    expect([status, stdout]).toEqual([
      0,
      expect.stringMatching(/internal-roots[^]*pod\/trust-manager-.* Running .* gke-platform-/),
    ]);
  });
});
