import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import * as path from "node:path";
import fc from "fast-check";
import { parse, parseAllDocuments } from "yaml";
import { inspect } from "../../../../lib/tools/cli/targets";
import { cli, folderWith } from "../../../support/cli";
import { EVERY_KEY, GKE, ROOT } from "../../../support/configs";

const BASE = "project: demo-project\nlocation: europe-west1\n";
const prod = (text = "", bases = "base.yaml") => `extends: ${bases}\nname: prod\n${text}`;

function read(files, target = "prod.yaml") {
  const folder = folderWith(files);
  const reports = inspect(path.join(folder, target));
  const found = reports.flatMap(({ findings }) => findings);
  const places = found.map(({ file, line, code }) => `${path.relative(folder, file)}:${line} ${code}`);
  return { folder, reports, places, merged: reports[0].merged as any, message: found[0]?.message }; // eslint-disable-line @typescript-eslint/no-explicit-any
}

describe("the merge", () => {
  const base = `${BASE}nodePools:\n  a: { maxNodes: 5, networkTags: [x, y] }\n  b: {}\n`;

  test.each([
    ["maps merge", "a: { spot: true }", { a: { maxNodes: 5, networkTags: ["x", "y"], spot: true }, b: {} }],
    [
      "lists and values replace",
      "a: { maxNodes: 9, networkTags: [z] }",
      { a: { maxNodes: 9, networkTags: ["z"] }, b: {} },
    ],
    ["an empty entry changes nothing", "a:", { a: { maxNodes: 5, networkTags: ["x", "y"] }, b: {} }],
    ...["!reset", "!reset null", "!reset {}", "!reset []"].map((tag) => [`${tag} drops`, `a: ${tag}`, { b: {} }]),
    [
      "!reset of what no base has does nothing",
      "a: { zones: !reset , networkTags: !reset [] }",
      { a: { maxNodes: 5 }, b: {} },
    ],
    ["!override replaces a map", "a: !override { spot: true }", { a: { spot: true }, b: {} }],
  ])("%s", (_, line, expected) => {
    const { merged, places } = read({ "base.yaml": base, "prod.yaml": prod(`nodePools:\n  ${line}\n`) });
    expect([merged.nodePools, places]).toEqual([expected, []]);
  });

  test("later bases win, and one that two of them share counts once", () => {
    const { merged } = read({
      "base.yaml": `${BASE}labels: { a: base, b: base, c: base }`,
      "one.yaml": "extends: base.yaml\nlabels: { a: one, b: one }",
      "two.yaml": "extends: ./base.yaml\nlabels: { b: two }",
      "prod.yaml": prod("", "[one.yaml, two.yaml]"),
    });
    expect(merged.labels).toEqual({ a: "one", b: "two", c: "base" });
  });

  test("a config that is dealt out over files in any way is the same config", () => {
    const whole = parse(readFileSync(EVERY_KEY, "utf8").replace("~/.docker", "/docker"));
    const leaves = (value, at = []) =>
      value?.constructor === Object && Object.keys(value).length > 0
        ? Object.entries(value).flatMap(([key, inner]) => leaves(inner, [...at, key]))
        : [[at, value]];
    const all = leaves(whole);
    const expected = read({ "prod.yaml": whole }).merged;
    for (const deal of fc.sample(fc.array(fc.nat(2), { minLength: all.length, maxLength: all.length }), {
      seed: 1,
      numRuns: 5,
    })) {
      const parts = [{}, { extends: "a.json" }, { extends: "b.yaml" }];
      for (const [index, [at, value]] of all.entries()) {
        at.slice(0, -1).reduce((map, key) => (map[key] ??= {}), parts[deal[index]])[at.at(-1)] = value;
      }
      expect(read({ "a.json": parts[0], "b.yaml": parts[1], "prod.yaml": parts[2] }).merged).toEqual(expected);
    }
  });

  test("a path starts from the file that it is written in", () => {
    const { folder, merged } = read(
      {
        "shared/base.yaml": "existingCluster: { kubeconfig: { path: config, context: a } }",
        "envs/prod.yaml": prod(
          "certManager: { imagePullSecrets: [{ name: a, dockerConfigFile: docker.json }] }",
          "../shared/base.yaml",
        ),
      },
      "envs/prod.yaml",
    );
    expect(merged.existingCluster.kubeconfig.path).toBe(path.join(folder, "shared/config"));
    expect(merged.certManager.imagePullSecrets[0].dockerConfigFile).toBe(path.join(folder, "envs/docker.json"));
  });
});

describe("a finding", () => {
  test.each([
    [
      "in the base",
      "nodePools:\n  a:\n    zones: [us-east1-b]",
      "nodePools:\n  a: { spot: true }",
      "base.yaml:5 wrong-region",
    ],
    [
      "in the file that replaced the value",
      "nodePools:\n  a:\n    zones: [europe-west1-b, europe-west1-c]",
      "nodePools:\n  a:\n\n    zones: us-east1-b",
      "prod.yaml:6 wrong-region",
    ],
    [
      "for a missing key, at the last map that lacks it",
      "nodePools:\n  a:\n    gpu: { count: 1 }\n    machineType: g2-standard-4",
      "nodePools:\n  a: {}",
      "base.yaml:5 invalid-value",
    ],
    ["for a key that was reset, at the reset", "", "\nproject: !reset", "prod.yaml:4 invalid-value"],
    ["of a key twice", "labels: { a: b, a: c }", "", "base.yaml:3 duplicate-key"],
    ["of broken YAML", "labels: {\n\ta", "", "base.yaml:4 unreadable-file"],
  ])("is %s", (_, base, own, place) => {
    expect(read({ "base.yaml": BASE + base, "prod.yaml": prod(own) }).places).toEqual([place]);
  });

  test("in a base says which stack it breaks, and leaves the others alone", async () => {
    const cwd = folderWith({
      "base.yaml": `${BASE}nodePools:\n  a: { minNodes: 2, maxNodes: 4 }`,
      "dev.yaml": "extends: base.yaml\nname: dev\nnodePools: { a: { maxNodes: 1 } }",
      "prod.yaml": prod(),
    });
    const { status, stdout } = await cli(["check", "."], { cwd });
    expect(stdout).toMatch(/^base.yaml:4 nodePools.a.minNodes: .*\n {2}This is in the stack dev, from dev.yaml/);
    expect([status, stdout]).toEqual([1, expect.stringContaining("prod.yaml: 0 errors")]);
    const { findings } = JSON.parse((await cli(["check", ".", "--json"], { cwd })).stdout);
    expect(findings).toMatchObject([{ file: "base.yaml", line: 4, stack: "dev" }]);
  });
});

const padding = (mebibytes) => `#${"x".repeat(mebibytes * 2 ** 20)}\n`;
const expanding = `x-a: &a "${"x".repeat(2 ** 20)}"\nx-b: [${Array(9).fill("*a")}]\n`;
const longChain = Object.fromEntries(
  Array.from({ length: 70 }, (_, index) => [`${index}.yaml`, `extends: ${index + 1}.yaml`]),
);

test.each([
  ["a missing base", { "prod.yaml": prod() }, "prod.yaml:1 extends-broken", "There is no file"],
  ["a folder", { "prod.yaml": prod("", "sub"), "sub/a": "" }, "sub:1 unreadable-file", "cannot be read"],
  ["itself", { "prod.yaml": prod("", "prod.yaml") }, "prod.yaml:1 extends-broken", "circle"],
  [
    "a circle",
    { "prod.yaml": prod(), "base.yaml": "\nextends: [prod.yaml]" },
    "base.yaml:2 extends-broken",
    "base.yaml extends",
  ],
  ["a map", { "prod.yaml": prod("", "{ file: base.yaml }") }, "prod.yaml:1 invalid-value", "the path of a file"],
  ["a list as a base", { "prod.yaml": prod(), "base.yaml": "[1]" }, "prod.yaml:1 extends-broken", "no map of keys"],
  [
    "!reset with a value",
    { "prod.yaml": prod("labels: !reset { a: b }"), "base.yaml": BASE },
    "prod.yaml:3 unreadable-file",
    "!override",
  ],
  [
    "!reset in a list",
    { "prod.yaml": prod("cluster: { nodeRoles: [!reset ] }"), "base.yaml": BASE },
    "prod.yaml:3 unreadable-file",
    "entries to keep",
  ],
  [
    "too many bytes together",
    { "prod.yaml": prod(padding(5)), "base.yaml": padding(5) },
    "prod.yaml:1 limit-exceeded",
    "8 MiB",
  ],
  [
    "too many aliases together",
    { "prod.yaml": prod(expanding), "base.yaml": expanding },
    "prod.yaml:1 limit-exceeded",
    "16 MiB",
  ],
  ["too many files", { ...longChain, "prod.yaml": prod("", "0.yaml") }, "62.yaml:1 limit-exceeded", "64 files"],
])("%s is one clear error", (_, files, place, words) => {
  expect(read(files)).toMatchObject({ places: [place], message: expect.stringContaining(words) });
});

describe("a folder", () => {
  const names = ({ reports }) => reports.map(({ file }) => path.basename(file));

  test("has a stack for each file, but for a nameless one that another extends", () => {
    const files = {
      "base.yaml": BASE,
      "empty.yaml": "",
      "prod.yaml": prod("", "[empty.yaml, base.yaml]"),
      "eu.yaml": "extends: prod.yaml\nname: eu",
    };
    expect(names(read(files, "."))).toEqual(["eu.yaml", "prod.yaml"]);
    expect(read({ ...files, "stray.yaml": BASE }, ".").places).toEqual(["stray.yaml:1 invalid-value"]);
  });

  test("does not pass nameless files that extend only each other", () => {
    expect(read({ "a.yaml": "extends: b.yaml", "b.yaml": "extends: a.yaml" }, ".").places).toContain(
      "b.yaml:1 extends-broken",
    );
  });

  test("finds a circle through a linked folder", () => {
    const folder = folderWith({ "prod.yaml": prod("", "again/prod.yaml") });
    symlinkSync(".", path.join(folder, "again"));
    expect(inspect(path.join(folder, "prod.yaml"))[0].findings).toMatchObject([{ code: "extends-broken" }]);
  });

  test("refuses two stacks that build one cluster, or one VPC", () => {
    const files = {
      "base.yaml": `${BASE}cluster: { name: main }\ncertManager: { enabled: false }`,
      "a.yaml": "extends: base.yaml\nname: a",
      "prod.yaml": prod(),
    };
    expect(read(files, ".")).toMatchObject({
      places: ["base.yaml:3 duplicate-name"],
      message: expect.stringContaining("the cluster"),
    });
    expect(read({ ...files, "prod.yaml": prod("location: us-east1") }, ".").message).toContain("the VPC");
    expect(read({ ...files, "prod.yaml": prod("project: other-project") }, ".").places).toEqual([]);
  });
});

test("`check --print` gives a file that means the same, with the findings apart", async () => {
  const cwd = folderWith({
    "base.yaml": `${BASE}cluster: { version: 1.30, authorizedNetworks: 8.8.8.0/24 }`,
    "prod.yaml": prod(),
  });
  const { status, stdout, stderr } = await cli(["check", "prod.yaml", "--print"], { cwd });
  expect(parse(stdout)).toEqual({
    ...GKE,
    name: "prod",
    cluster: { version: "1.30", authorizedNetworks: ["8.8.8.0/24"] },
  });
  expect([status, stderr]).toEqual([0, expect.stringContaining("base.yaml:3 warning")]);
});

test("examples/estate is a base and three short environments, with no finding", async () => {
  const { status, stdout, stderr } = await cli(["check", "examples/estate", "--print"]);
  expect([status, stderr]).toEqual([0, ""]);
  expect(parseAllDocuments(stdout).map((document) => document.get("name"))).toEqual(["dev", "prod", "staging"]);
  const folder = path.join(ROOT, "examples", "estate");
  for (const name of readdirSync(folder).filter((each) => each !== "base.yaml")) {
    expect(readFileSync(path.join(folder, name), "utf8").trim().split("\n").length).toBeLessThan(20);
  }
});
