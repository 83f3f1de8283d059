import { Testing } from "cdktf";
import { parse, stringify } from "yaml";
import { inspect } from "../../../lib/tools/cli/targets";
import { all, check, objectsOf, synth } from "../../support/check";
import { folderWith } from "../../support/cli";
import { GKE, TWO_POOLS } from "../../support/configs";
import { testRules } from "../../support/rule-cases";
import { gke, MIRROR } from "../../support/rule-configs";

const CHART = { chart: "oci://registry.acme.dev/charts/a", version: "1.0.0", namespace: "default" };
const chart = (options, extra = {}) => gke({ charts: { a: { ...CHART, ...options } }, ...extra });
const AIR_GAP = { network: { egress: "none" }, certManager: MIRROR };
const object = (apiVersion, kind, name, rest = {}, namespace = undefined) => ({
  apiVersion,
  kind,
  metadata: { name, namespace },
  ...rest,
});
const objects = (entries, extra = {}) => gke({ objects: entries, ...extra });
const PRIORITY = object("scheduling.k8s.io/v1", "PriorityClass", "high", { value: 1 });
const CRD = object("apiextensions.k8s.io/v1", "CustomResourceDefinition", "ws.a.dev", {
  spec: { group: "a.dev", names: { kind: "W" } },
});
const WIDGET = object("a.dev/v1", "W", "one");
const inTools = object("v1", "ConfigMap", "a", {}, "tools");

// prettier-ignore
testRules([
  ["unknown-reference", "charts.a.after[0]", "no chart \"b\"", chart({ after: ["b"] }), gke({ charts: { a: { ...CHART, after: ["b"] }, b: CHART } })],
  ["conflicting-settings", "charts.b.after[0]", "a after b after a", gke({ charts: { a: { ...CHART, after: ["b"] }, b: { ...CHART, after: ["a"] } } }), chart({ after: [] })],
  ["conflicting-settings", "charts.cert-manager", "`certManager`", gke({ charts: { "cert-manager": CHART } }), chart({})],
  ["wrong-namespace", "charts.a.namespace", "no namespace \"tools\"", chart({ namespace: "tools" }), chart({ namespace: "tools" }, { objects: { a: [object("v1", "Namespace", "tools")] } })],
  ["unschedulable", "charts.a.scheduling", "would stay Pending", chart({ scheduling: { nodeSelector: { a: "b" } } }), chart({ scheduling: { nodePool: "general" } }, { namespaces: { tools: { quota: { "limits.cpu": 1 } } } })],
  ["may-need-internet", "charts.a", "cannot see which images", chart({}, AIR_GAP), chart({ images: ["registry.corp.internal/a:1"] }, AIR_GAP)],
  ["needs-internet", "charts.a.values.server.image", "quay.io/acme/a", chart({ values: { server: { image: { registry: "quay.io", repository: "acme/a" } } } }, AIR_GAP), chart({ values: { image: "quay.io/acme/a" } })],
  ["kind-not-served", "objects.a[1]", "entry of its own", objects({ a: [CRD, WIDGET] }), objects({ a: [CRD], b: [WIDGET] })],
  ["secret-in-state", "objects.a[0]", "`secrets`", objects({ a: [object("v1", "Secret", "a", { stringData: { a: "b" } })] }), objects({ a: [object("v1", "Secret", "a", { data: { "tls.crt": "" } })] })],
  ["duplicate-name", "objects.b[0]", "entry `a`", objects({ a: [PRIORITY], b: [PRIORITY] }), objects({ a: [PRIORITY], b: [] })],
  ["wrong-namespace", "objects.a", "no namespace \"tools\"", objects({ a: [inTools] }), objects({ a: [inTools] }, { namespaces: { tools: {} } })],
  ["invalid-value", "objects.a[0].kind", "is required", objects({ a: [{ ...PRIORITY, kind: undefined }] }), objects({ a: [PRIORITY] })],
  ["unreadable-file", "objects.a", "no such file", objects({ a: "/missing.yaml" }), objects({ a: [] })],
]);

test("passive objects come first, then cert-manager, the charts in their order, definitions and the rest", () => {
  const operator = [CRD, object("apps/v1", "Deployment", "operator")];
  const { resource } = synth(
    gke({
      charts: { a: { ...CHART, after: ["b"] }, b: CHART },
      objects: { use: [WIDGET], operator, priority: [PRIORITY] },
    }),
  );
  const order = ["objects_priority", "cert-manager", "charts_b", "charts_a", "objects_operator", "objects_use"];
  const ids = order.map((start) => Object.keys(resource.helm_release).find((id) => id.startsWith(`${start}_release`)));
  for (const [index, id] of ids.slice(1).entries())
    expect(resource.helm_release[id].depends_on).toContain(`helm_release.${ids[index]}`);
});

test("a route among the objects turns the Gateway API on, and waits for it", () => {
  const { resource } = synth(objects({ a: [object("gateway.networking.k8s.io/v1", "HTTPRoute", "a")] }));
  expect(JSON.stringify(resource.google_container_cluster)).toContain("CHANNEL_STANDARD");
  expect(
    Object.entries<{ depends_on: string[] }>(resource.helm_release)
      .find(([id]) => id.startsWith("objects_a"))[1]
      .depends_on.join(),
  ).toContain("wait-for-gateway-api");
});

test("dropping an entry cannot delete a CRD, and with it other people's objects", () => {
  const { "CustomResourceDefinition/ws.a.dev": crd, "PriorityClass/high": priority } = objectsOf(
    synth(objects({ a: [CRD, PRIORITY] })),
  );
  expect([crd.metadata.annotations, priority.metadata.annotations]).toEqual([
    { "helm.sh/resource-policy": "keep" },
    undefined,
  ]);
});

describe("a file of manifests", () => {
  const read = (text) =>
    inspect(`${folderWith({ "platform.yaml": objects({ a: "more/a.yaml" }), "more/a.yaml": text })}/platform.yaml`)[0];
  const MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata: { name: 7 }\n";

  test("is read as kubectl reads it, with a byte-order mark, CRLF, empty documents and a List", () => {
    const list = JSON.stringify({ apiVersion: "v1", kind: "List", items: [PRIORITY] });
    const text = `\ufeff---\n# Only a comment.\n---\n${MAP}immutable: yes\nx-mode: 0644\ndata: { a: "\${TfToken[A.1]} \${b}", c: "no" }\n---\n${list}\n`;
    const { findings, stack } = read(text.replaceAll("\n", "\r\n"));
    expect(findings).toEqual([]);
    expect(objectsOf(JSON.parse(Testing.synth(stack)))).toEqual({
      "ConfigMap/7": {
        ...object("v1", "ConfigMap", "7"),
        immutable: true,
        "x-mode": 420,
        data: { a: "${TfToken[A.1]} ${b}", c: "no" },
      },
      "PriorityClass/high": PRIORITY,
    });
  });

  test.each([
    [`${MAP}---\napiVersion: v1\nmetadata: { name: b }\n`, "a.yaml:5 kind: `kind` is required"],
    [`${MAP}data:\n  a: b\n  a: c\n`, 'a.yaml:6 data.a: The key "a" is here twice'],
    [`${MAP}\tdata: {}\n`, "a.yaml:4: This is not valid YAML"],
    ["# Nothing yet.\n", "holds no object"],
    [`${MAP}data: ${"[".repeat(100)}`, "nests more than 64"],
  ])("with a fault names its line (%#)", (text, words) => {
    expect(read(text).findings.map(({ message }) => message)).toEqual([expect.stringContaining(words)]);
  });
});

test("a chart's name in a repository is no path, and its values mean what they do to Helm", () => {
  const text = `${stringify(GKE)}charts:\n  a: { chart: a, repository: https://charts.acme.dev, version: 1.10, namespace: default, values: { rbac: no, mode: 0400 } }\n`;
  const release = all(synth(text), "helm_release").find(({ name }) => name === "a");
  expect([release.chart, release.version, parse(release.values[0])]).toEqual(["a", "1.10", { rbac: false, mode: 256 }]);
});

test("check shows where a chart's workloads can run", () => {
  expect(
    check(chart({ scheduling: { nodePool: "platform" }, workloads: { api: {} } }, { nodePools: TWO_POOLS })).placement[
      "a/api"
    ],
  ).toEqual(["platform"]);
});
