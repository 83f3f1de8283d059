import { readdirSync, readFileSync } from "node:fs";
import * as path from "node:path";
import fc from "fast-check";
import { parse } from "yaml";
import { RULES } from "../../../lib/core/findings/codes";
import { check } from "../../support/check";
import { DEDICATED, EVERY_KEY, EXISTING, ROOT, TWO_POOLS } from "../../support/configs";
import { testRules } from "../../support/rule-cases";
import { autopilot, certManager, gke, HTTP, issued, network, pool } from "../../support/rule-configs";

// prettier-ignore
testRules([
  ["invalid-value", "name", "at most 40", gke({ name: "a".repeat(41) }), gke({ name: "a".repeat(40) })],
  ["invalid-value", "project", "required", { name: "a", location: "europe-west1" }, gke({ project: "acme.dev:legacy" })],
  ["invalid-value", "nodePools", "`existingCluster` uses one", { ...EXISTING, nodePools: {} }, EXISTING],
  ["invalid-value", "acknowledge.unknown-key", "cannot be acknowledged", gke({ acknowledge: { "unknown-key": "please" } }), { ...pool({ labels: { "k8s.io/a": "" } }), acknowledge: { "reserved-label": "GKE takes it now" } }],
  ["conflicting-settings", "nodePools", "Autopilot", gke({ cluster: { mode: "autopilot" }, nodePools: TWO_POOLS }), autopilot({})],
  ["acknowledgement-unused", "acknowledge.no-effect", "matches no finding", gke({ acknowledge: { "no-effect": "why" } }), gke({ cluster: { authorizedNetworks: ["8.8.8.0/24"] }, acknowledge: { "no-effect": "why" } })],
  ["system-pods-unschedulable", "nodePools", "kube-dns", gke({ nodePools: { a: { taints: [DEDICATED] }, b: { machineType: "g2-standard-4" } }, certManager: { scheduling: { nodePool: "a" } } }), gke({ nodePools: { a: { taints: [{ key: "components.gke.io/gke-managed-components", value: "true", effect: "NoSchedule" }] } }, certManager: { scheduling: { nodePool: "a" } } })],
  ["system-pods-doubtful", "nodePools", "Arm", gke({ nodePools: { a: { machineType: "t2a-standard-4" } }, certManager: { scheduling: { nodePool: "a" } } }), gke({ nodePools: { a: { taints: [{ key: "a", effect: "PreferNoSchedule" }] } } })],
  ["autopilot", "location", "Write europe-west1.", { ...autopilot({}), location: "europe-west1-b" }, gke({ location: "europe-west1-b" })],
]);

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

test("each rule's code is in some test", () => {
  const folder = path.join(ROOT, "test", "unit");
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".test.ts"));
  const text = files.map((name) => readFileSync(path.join(folder, name), "utf8")).join("");
  expect(Object.keys(RULES).filter((code) => !text.includes(code))).toEqual([]);
});

describe("beside a value of the wrong type", () => {
  const overlap = { ranges: { nodes: "10.4.0.0/22" } };
  const found = (config) => check(config).findings.map(({ code, path }) => `${code} ${path}`);

  test.each([
    ["a number", { nodePools: { a: { maxNodes: "many" } } }, "nodePools.a.maxNodes"],
    ["a choice", { cluster: { releaseChannel: "slow" } }, "cluster.releaseChannel"],
    ["a map", { namespaces: { shop: "yes" } }, "namespaces.shop"],
    ["a missing key", { issuers: { a: { acme: { solvers: [HTTP] } } } }, "issuers.a.acme.server"],
    ["two kinds", { issuers: { a: { selfSigned: {}, privateCa: {} } } }, "issuers.a"],
  ])("the other rules still run: %s", (_, broken, path) => {
    expect(found(network(overlap, broken)).sort()).toEqual([
      `invalid-value ${path}`,
      "range-overlap network.ranges.nodes",
    ]);
  });

  test("nothing is reported that only follows from it", () => {
    const pools = { nodePools: { a: {}, b: "large" }, certManager: { scheduling: { nodePool: "b" } } };
    expect(found(gke(pools))).toEqual(["invalid-value nodePools.b"]);
    expect(found({ name: "a", existingCluster: { kubeconfig: "here" } })).toEqual([
      "invalid-value existingCluster.kubeconfig",
    ]);
    expect(found(issued({}, { a: { acme: 1 } } as never))).toEqual(["invalid-value issuers.a.acme"]);
  });

  test("wherever it is, it is the only error, and nothing throws", () => {
    const config = parse(readFileSync(EVERY_KEY, "utf8"));
    const places = (value, at = []) =>
      Object.entries(typeof value === "object" ? value : {}).flatMap(([key, inner]) => [
        [...at, key],
        ...places(inner, [...at, key]),
      ]);
    const cases = fc.tuple(fc.constantFrom(...places(config)), fc.constantFrom<unknown>([[1]], "?! ?", -1.5));
    for (const [place, wrong] of fc.sample(cases, { seed: 1, numRuns: 100, unbiased: true })) {
      const broken = structuredClone(config);
      place.slice(0, -1).reduce((value, key) => value[key], broken)[place.at(-1)] = wrong;
      const elsewhere = check(broken).errors.filter(({ path }) => !path.startsWith(place[0]));
      expect([place, wrong, elsewhere]).toEqual([place, wrong, []]);
    }
  });
});
