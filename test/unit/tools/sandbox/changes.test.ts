// Plans in the user's words. test/sandbox/running.test.ts has the same with real plans.
import fc from "fast-check";
import { REPAIR_ANNOTATION } from "../../../../lib/kubernetes/cluster/drift-watch";
import { describeChanges } from "../../../../lib/tools/sandbox/changes/describe";
import { changesIn } from "../../../../lib/tools/sandbox/terraform/plan";

function statementsOf(type, before, after, change = {}, rest = {}) {
  const plan = {
    resource_changes: [
      { address: `${type}.a`, type, change: { actions: ["update"], before, after, ...change }, ...rest },
    ],
  };
  return describeChanges(changesIn(JSON.stringify(plan))).flatMap(({ statements }) => statements);
}
const said = (...args: Parameters<typeof statementsOf>) =>
  statementsOf(...args)
    .map(({ what }) => what)
    .join("\n");
const chart = (values) => ({ name: "web", chart: "web", values: [JSON.stringify(values)] });
const objects = (...list) => ({
  chart: "assets/cluster_objects-chart_1/2",
  values: [JSON.stringify({ objects: list })],
});

// Each of these puts a secret where people put them.
const PLACES = [
  (secret) => ["helm_release", chart({ auth: { rootPassword: secret } })],
  (secret) => ["helm_release", chart({ secrets: { db: secret } })],
  (secret) => ["helm_release", chart({ env: [{ name: "API_TOKEN", value: secret }] })],
  (secret) => [
    "helm_release",
    chart({
      env: [
        { name: "A", value: "a" },
        { name: "DB_PASS", value: secret },
      ],
    }),
  ],
  (secret) => ["helm_release", chart({ database: `postgres://app:${secret}@db/app` })],
  (secret) => ["helm_release", chart({ args: [`--password=${secret}`] })],
  (secret) => ["helm_release", chart({ config: `user: a\nlogin: ${secret}` })],
  (secret) => ["helm_release", { name: "web", set: [{ name: "a.apiKey", value: secret }] }],
  (secret) => ["helm_release", objects({ kind: "Secret", metadata: { name: "a" }, stringData: { a: secret } })],
  (secret) => [
    "helm_release",
    objects({ kind: "ConfigMap", metadata: { name: "a" }, data: { "smtp.password": secret } }),
  ],
  (secret) => ["kubernetes_manifest", { manifest: { kind: "Secret", data: { a: secret } } }],
  (secret) => ["kubernetes_secret_v1", { metadata: [{ name: "a", namespace: "b" }], binary_data: { a: secret } }],
  (secret) => ["kubernetes_namespace_v1", { metadata: [{ name: "a", annotations: { "acme.dev/token": secret } }] }],
  (secret) => [
    "tls_private_key",
    { anything: secret },
    { before_sensitive: { anything: true }, after_sensitive: { anything: true } },
  ],
];

test.each(PLACES.map((place) => [JSON.stringify(place("S")[1]), place] as const))(
  "a secret in %s is seen to change, and is never shown",
  (_, place) => {
    const secret = fc.stringMatching(/^zq[a-zA-Z0-9_!-]{4,30}$/);
    fc.assert(
      fc.property(fc.uniqueArray(secret, { minLength: 2, maxLength: 2 }), ([old, next]) => {
        const [type, before, marks] = place(old);
        expect(said(type, before, place(next)[1], marks)).toMatch(/^(?![^]*zq).*: .*(changes|hidden)/);
      }),
      { seed: 1, numRuns: 30 },
    );
  },
);

test("plain values are shown, with what a long list gains and loses", () => {
  const hosts = Array.from({ length: 30 }, (_, index) => `host-${index}.example.com`);
  const values = (tag, key, list) =>
    chart({ image: { tag }, tls: { secretName: tag }, hosts: list, tolerations: [{ key, effect: "NoSchedule" }] });
  expect(
    said("helm_release", values("v1", "a", hosts), values("v2", "b", [...hosts.slice(1), "new.example.com"])),
  ).toBe(
    "charts.web: values.image.tag v1 -> v2, values.tls.secretName v1 -> v2, values.hosts [host-0.example.com, ...] -> [new.example.com, ...], " +
      "values.tolerations [{key: a, effect: NoSchedule}] -> [{key: b, effect: NoSchedule}]",
  );
});

test("a value cannot start a line of its own in a log", () => {
  expect(
    said(
      "kubernetes_namespace_v1",
      { metadata: [{ name: "a" }] },
      { metadata: [{ name: "a", labels: { a: "\n::error::x" } }] },
    ),
  ).toBe('namespaces.a: labels.a none -> "\\n::error::x"');
});

test("what a failed deploy has left is told as that", () => {
  expect(said("helm_release", { ...chart({}), status: "failed" }, { ...chart({}), status: "deployed" })).toBe(
    "charts.web: an earlier deploy failed to update it",
  );
  expect(
    said("random_id", {}, {}, { actions: ["delete", "create"] }, { action_reason: "replace_because_tainted" }),
  ).toBe("random_id.a: an earlier deploy failed to create it");
});

test("a release of objects is said to restore them only if its stamp changes", () => {
  const stamped = (stamp, rest = {}) => {
    const release = objects({ kind: "Certificate", metadata: { name: "a" } });
    return {
      ...release,
      values: [...release.values, JSON.stringify({ watch: { annotations: { [REPAIR_ANNOTATION]: stamp } }, ...rest })],
    };
  };
  expect([stamped("2"), stamped("1", { adopt: [] })].map((after) => said("helm_release", stamped("1"), after))).toEqual(
    [
      "certificate a: what was changed or deleted in the cluster is restored",
      "certificate a: only its Helm release changes",
    ],
  );
});
