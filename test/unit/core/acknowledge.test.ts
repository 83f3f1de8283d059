import { acknowledge, CertManager, KubeconfigCluster } from "../../../lib";
import { findingsOf } from "../../../lib/core/findings/rules";
import { check, ownStack, synthStack } from "../../support/check";
import { GKE, KUBECONFIG } from "../../support/configs";

const MONITOR = "certManager.values.prometheus.servicemonitor";
const KEEP = "certManager.values.crds.keep";
const values = { crds: { keep: false }, prometheus: { servicemonitor: { enabled: true } } };
const open = (...entries) =>
  check({ ...GKE, certManager: { values }, acknowledge: Object.fromEntries(entries.map((each) => [each, "a reason"])) })
    .findings;

test.each([
  [["value-harmful"], [KEEP]],
  [["value-harmful@certManager.values.prometheus"], [KEEP]],
  [[`value-harmful@${MONITOR}`], [KEEP]],
  [["value-harmful@certManager.values"], [KEEP]],
  [[`value-harmful@${KEEP}`], [MONITOR]],
  [["value-harmful", `value-harmful@${KEEP}`], []],
  [["value-harmful@certManager.values.prom"], [KEEP, MONITOR, "acknowledge.value-harmful@certManager.values.prom"]],
])("with %j, what stays is %j", (entries, paths) => {
  expect(open(...entries).map(({ path }) => path)).toEqual(paths);
});

test("a finding that loses data says which entry it needs", () => {
  expect(open("value-harmful")[0].message).toContain(`only \`value-harmful@${KEEP}\` does`);
});

test("an entry that matches nothing is a warning on its own line, with the path that it may have meant", () => {
  const file = `name: demo\nproject: demo-project\nlocation: europe-west1\ncluster: { authorizedNetworks: [8.8.8.0/24] }\nacknowledge:\n  unschedulable: why\n  no-effect@cluster.endpoint: why\n`;
  expect(check(file).findings.slice(1)).toMatchObject([
    { code: "acknowledgement-unused", severity: "warning", line: 6, message: expect.stringMatching(/Remove it\.$/) },
    { line: 7, message: expect.stringContaining("or write `no-effect@cluster.authorizedNetworks`") },
  ]);
});

test.each([
  ["value-harmful@", "has no path"],
  ["value-harmfull@certManager", "Did you mean `value-harmful`?"],
  ["unknown-key@certManager", "cannot be acknowledged"],
])("%s is refused", (entry, words) => {
  expect(open(entry).at(-1)).toMatchObject({ code: "invalid-value", message: expect.stringContaining(words) });
});

test("in TypeScript, the path is into the props of the construct that reports it", () => {
  const stack = ownStack();
  const cluster = new KubeconfigCluster(stack, "cluster", { ...KUBECONFIG, nodes: { all: { count: 3 } } });
  const certManager = new CertManager(stack, "certs", { cluster, values: { crds: { keep: false } } });
  acknowledge(stack, "value-harmful", "too wide");
  expect(() => synthStack(stack)).toThrow("only `value-harmful@values.crds.keep` does");
  acknowledge(certManager, "value-harmful@values.crds.keep", "this cluster is thrown away each night");
  acknowledge(cluster, "value-harmful", "the wrong scope");
  expect(synthStack(stack).resource.helm_release).toBeDefined();
  expect(findingsOf(cluster).map(({ code }) => code)).toEqual(["acknowledgement-unused"]);
});
