import { isError } from "../../../lib/core/findings/findings";
import { asSet } from "../../../lib/core/terraform/tokens";
import { POOL_LABEL } from "../../../lib/google/catalog/node-facts";
import { check } from "../../support/check";
import { EXISTING, GKE } from "../../support/configs";

// prettier-ignore
test.each([
  ["conflicting-settings cluster.asFound", { ...GKE, adopt: { cluster: true } }],
  ["conflicting-settings nodePools.general.asFound", { ...GKE, nodePools: { general: {} }, adopt: { nodePools: { general: "a" } } }],
  ["conflicting-settings adopt.cluster", { ...EXISTING, adopt: { cluster: true } }],
  ["conflicting-settings certManager.installer", { ...EXISTING, certManager: { installer: "none" }, adopt: { certManager: true } }],
  ["unknown-reference adopt.namespaces[0]", { ...EXISTING, namespaces: { shop: {} }, adopt: { namespaces: ["shpo"] } }],
  ["override-has-key nodePools.a.overrides.node_config.machine_type", { ...GKE, nodePools: { a: { asFound: true, machineType: "e2-medium", overrides: { node_config: { machine_type: "e2-small" } } } } }],
  ["unschedulable certManager.scheduling", { ...GKE, nodePools: { a: { asFound: true } }, certManager: { scheduling: { nodePool: "a" } } }],
])("%s", (expected, config) => {
  expect(asSet(check(config).findings.filter(isError).map(({ code, path }) => `${code} ${path}`))).toEqual([expected]);
});

test("a pool that is as found can be named once it has our label", () => {
  const nodePools = { a: { asFound: true, labels: { [POOL_LABEL]: "a" } } };
  expect(check({ ...GKE, nodePools, certManager: { scheduling: { nodePool: "a" } } }).placement.webhook).toEqual(["a"]);
});
