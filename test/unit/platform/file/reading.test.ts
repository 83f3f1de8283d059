import fc from "fast-check";
import { readFileSync } from "node:fs";
import { parse, stringify } from "yaml";
import { configsIn } from "../../../../lib/platform/file/config-file";
import { check } from "../../../support/check";
import { fileWith } from "../../../support/cli";
import { EVERY_KEY, GKE } from "../../../support/configs";

const HEAD = "name: demo\nproject: demo-project\nlocation: europe-west1\n";

function read(text) {
  const [{ props, findings }] = configsIn(fileWith(text));
  expect(findings).toEqual([]);
  return props;
}

describe("a file as people save it", () => {
  const clean = `${HEAD}namespaces:\n  shop:\n    annotations:\n      note: |\n        one\n        two\n`;
  const expected = { ...GKE, namespaces: { shop: { annotations: { note: "one\ntwo\n" } } } };

  test.each([
    ["plain", clean],
    ["with a byte-order mark", `\ufeff${clean}`],
    ["with CRLF", clean.replaceAll("\n", "\r\n")],
    ["with CR", clean.replaceAll("\n", "\r")],
    ["with comments and document markers", `# a\n---\n${clean}# b\n---\n`],
    ["as JSON with tabs and $schema", JSON.stringify({ $schema: "x", ...expected }, null, "\t")],
  ])("%s", (_, text) => {
    expect(read(text)).toEqual(expected);
  });
});

test.each([
  ["cluster: { version: 1.30 }", { cluster: { version: "1.30" } }],
  [
    "namespaces: { 007: { labels: { a: 1.10, b: true, c: 0x1F, d: , e: 1e3 } } }",
    { namespaces: { "007": { labels: { a: "1.10", b: "true", c: "0x1F", d: "", e: "1e3" } } } },
  ],
  [
    "namespaces:\n  tools:\nissuers:\n  a:\n    privateCa:\nstate:\ncertManager:",
    { namespaces: { tools: {} }, issuers: { a: { privateCa: {} } }, certManager: {} },
  ],
  [
    "nodePools: { a: { spot: yes, maxNodes: '4', taints: [{ key: k, value: 1, effect: NO_SCHEDULE }] } }",
    { nodePools: { a: { spot: true, maxNodes: 4, taints: [{ key: "k", value: "1", effect: "NoSchedule" }] } } },
  ],
  [
    "cluster: { releaseChannel: STABLE, maintenance: { days: [SAT, Sunday, thurs], start: 02:00 } }",
    { cluster: { releaseChannel: "stable", maintenance: { days: ["sat", "sun", "thu"], start: "02:00" } } },
  ],
  ["network: { nameservers: 192.168.0.1 }", { network: { nameservers: ["192.168.0.1"] } }],
  [
    "x-a: &a { spot: true, maxNodes: 2 }\nx-b: &b { maxNodes: 9, minNodes: 0 }\nnodePools: { p: { minNodes: 2, <<: [*a, *b] }, q: *a }",
    { nodePools: { p: { spot: true, maxNodes: 2, minNodes: 2 }, q: { spot: true, maxNodes: 2 } } },
  ],
  [
    "certManager: { values: { maxConcurrentChallenges: 5, podAnnotations: { a: true, b: }, image: { tag: 1.20 }, nodeSelector: { c: null } } }",
    {
      certManager: {
        values: {
          maxConcurrentChallenges: 5,
          podAnnotations: { a: "true", b: "" },
          image: { tag: "1.20" },
          nodeSelector: { c: null },
        },
      },
    },
  ],
])("%j is read as it is meant", (text, expected) => {
  expect(read(HEAD + text)).toEqual({ ...GKE, ...expected });
});

const bomb = Array.from(
  { length: 12 },
  (_, level) => `x-${level}: &a${level} [${level ? Array(9).fill(`*a${level - 1}`) : "a"}]`,
).join("\n");

test.each([
  ["duplicate-key", 6, '"shop" is here twice', `${HEAD}namespaces:\n  shop: {}\n  "shop": {}`],
  ["unknown-key", 4, "Did you mean `nodePools`?", `${HEAD}node_pools: {}`],
  ["unknown-key", 4, "\\u00a0", `${HEAD}\u00a0\u00a0state: {}`],
  ["invalid-value", 6, "Write a number", `${HEAD}nodePools:\n  a:\n    maxNodes: many`],
  ["invalid-value", 4, "null is not valid here. Write text", `${HEAD}namespaces: { a: { labels: { team: null } } }`],
  ["invalid-value", 1, "Write a map", "- name: demo"],
  ["unreadable-file", 4, 'quote it: "*.acme.dev"', `${HEAD}certificates: { a: { dnsNames: [*.acme.dev] } }`],
  ["unreadable-file", 5, "Indent with spaces", `${HEAD}cluster:\n\tmode: autopilot`],
  ["unreadable-file", 4, "Write a plain space", `${HEAD}deletionProtection:\u00a0true\nstate: {}`],
  ["unreadable-file", 4, "second document", `${HEAD}---\n${HEAD}`],
  ["unreadable-file", 4, "inside its own anchor", `${HEAD}x-a: &a [*a]`],
  ["unreadable-file", 4, 'starts with "!"', `${HEAD}state: !secret x`],
  ["unreadable-file", 1, "empty", "# nothing\n"],
  ["unreadable-file", 1, "not UTF-8", Buffer.from(`\ufeff${HEAD}`, "utf16le")],
  ["limit-exceeded", 1, "8 MiB", `#${"x".repeat(8 * 2 ** 20)}`],
  ["limit-exceeded", 4, "64 levels", `${HEAD}x-a: ${"[".repeat(1e6)}`],
  ["limit-exceeded", 4, "64 levels", `${HEAD}x-a:\n${"- ".repeat(1e6)}`.replace("x-a:\n", "? ")],
  ["limit-exceeded", 4, "10000 entries", `${HEAD}x-a: [${"a,".repeat(10_001)}]`],
  ["limit-exceeded", 10, "Aliases expand", HEAD + bomb],
])("%s on line %d: %s", (code, line, words, text) => {
  expect(check(text).errors).toEqual([
    expect.objectContaining({ code, line, message: expect.stringContaining(words) }),
  ]);
});

test("a finding in merged or default settings gets the nearest line", () => {
  const text = `${HEAD}x-pool: &pool\n  minNodes: 9\n  maxNodes: 2\nnodePools:\n  a: { <<: *pool }\nnetwork:\n  egress: none\n`;
  expect(check(text).errors.map(({ line, path }) => [line, path])).toEqual([
    [1, "certManager.imageRegistry"],
    [5, "nodePools.a.minNodes"],
  ]);
});

describe("no input yields a stack trace", () => {
  const source = readFileSync(EVERY_KEY, "utf8");
  const paths = (value, path = []) =>
    typeof value === "object"
      ? Object.keys(value).flatMap((key) => [[...path, key], ...paths(value[key], [...path, key])])
      : [];
  const odd = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom(
      "",
      "/",
      "a b",
      "*",
      "constructor",
      "Default",
      "${TfToken[TOKEN.0]}",
      "#{TfToken[TOKEN.1]}",
      -1.8881545897087626e289,
      0,
      -1,
      1e21,
      0.5,
      [],
      {},
      [null],
      null,
    ),
  );
  /** It must also synthesize, if it is accepted. */
  function judge(text) {
    const { findings, errors, stack } = check(text);
    for (const { line, message } of findings)
      expect([line > 0, message]).toEqual([true, expect.not.stringMatching(/\[object |\bNaN\b/)]);
    if (errors.length === 0) expect(stack.toTerraform().resource).toBeDefined();
  }

  test("with any value or key replaced", () => {
    const edit = fc.tuple(fc.constantFrom(...paths(parse(source))), odd, fc.boolean());
    fc.assert(
      fc.property(edit, ([path, value, asKey]) => {
        const config = parse(source);
        const parent = path.slice(0, -1).reduce((each, key) => each[key], config);
        if (asKey && typeof value === "string") Object.assign(parent, { [value]: parent[path.at(-1)] });
        else parent[path.at(-1)] = value;
        judge(stringify(config));
      }),
      { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 50) },
    );
  });

  test("with any stretch of the text replaced", () => {
    const junk = fc.string({ unit: fc.constantFrom(..."{}[]:,&*!|>'\"%@`#?-\n\t a1\0"), maxLength: 5 });
    fc.assert(
      fc.property(fc.nat(source.length), fc.nat(40), junk, (at, length, text) =>
        judge(source.slice(0, at) + text + source.slice(at + length)),
      ),
      { seed: 2, numRuns: Number(process.env.FUZZ_RUNS ?? 50) },
    );
  });
});
