import { existsSync, readdirSync, readFileSync } from "node:fs";
import * as path from "node:path";
import { cli, fileWith, folderWith, run } from "../../../support/cli";
import { EXISTING, GKE, ROOT } from "../../../support/configs";

const BROKEN =
  "name: demo\nproject: demo-project\nlocation: europe-west1\nnodePools:\n  a: { minNodes: 5, maxNodes: 2 }\n";

describe("check", () => {
  test("prints the placement, exits 0, and writes nothing", async () => {
    const cwd = folderWith({ "platform.yaml": GKE });
    const { status, stdout } = await cli(["check"], { cwd });
    expect([status, stdout, readdirSync(cwd)]).toEqual([
      0,
      expect.stringMatching(/^webhook +general$/m),
      ["platform.yaml"],
    ]);
  });

  test.each([
    [BROKEN, { code: "conflicting-settings", path: "nodePools.a.minNodes", line: 5 }],
    ["a: [", { code: "unreadable-file", path: "", line: 1 }],
  ])("--json prints one object for %j", async (text, finding) => {
    const { status, stdout } = await cli(["check", fileWith(text), "--json"]);
    expect([status, JSON.parse(stdout)]).toMatchObject([
      1,
      { findings: [{ severity: "error", ...finding }], placement: {} },
    ]);
  });

  test("takes a folder, and refuses two stacks of one name", async () => {
    const folder = folderWith({
      "a.yaml": GKE,
      "b.yml": EXISTING,
      "c.json": { ...GKE, name: "other" },
      "notes.md": "",
      "package.json": {},
    });
    const { findings, placement } = JSON.parse((await cli(["check", folder, "--json"])).stdout);
    expect(findings).toMatchObject([{ code: "duplicate-name", file: path.join(folder, "b.yml") }]);
    expect(Object.keys(placement)).toHaveLength(3);
  });

  test("refuses a second install of cert-manager on a cluster that another file builds", async () => {
    const second = { name: "add-ons", existingCluster: { gke: GKE, nodes: { all: { count: 1 } } } };
    const verdict = async (b) =>
      JSON.parse((await cli(["check", folderWith({ "a.yaml": GKE, "b.yaml": b }), "--json"])).stdout).findings;
    expect(await verdict(second)).toMatchObject([{ code: "two-installs", path: "certManager" }]);
    expect(await verdict({ ...second, certManager: { installer: "none" } })).toEqual([]);
  });

  test("annotates the line in GitHub Actions", async () => {
    const { stdout } = await cli(["check", "a,b.yaml"], {
      cwd: folderWith({ "a,b.yaml": BROKEN }),
      env: { GITHUB_ACTIONS: "true" },
    });
    expect(stdout).toMatch(
      /^::error file=a%2Cb.yaml,line=5,title=conflicting-settings::nodePools.a.minNodes: minNodes 5/m,
    );
  });

  test("says that a file is missing", async () => {
    expect(await cli(["check", "nowhere.yaml"])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("nowhere.yaml:1 There is no such file"),
      stderr: "",
    });
  });
});

test.each([[["check", "--jsno"]], [["deploy"]], [["sandbox", "--engine", "pulumi"]], [[]]])(
  "%j is wrong usage",
  async (args) => {
    expect(await cli(args)).toMatchObject({ status: 2, stdout: "" });
  },
);

describe("cdktf synth", () => {
  const synth = (PLATFORM_CONFIG, outdir = folderWith()) =>
    run(
      process.execPath,
      [require.resolve("cdktf-cli/bundle/bin/cdktf"), "synth", "--output", path.relative(ROOT, outdir)],
      {
        env: { PLATFORM_CONFIG, PATH: `${path.dirname(process.execPath)}:/bin`, HOME: folderWith() },
      },
    );

  test("writes one stack for each file of a folder, with no Terraform", async () => {
    const outdir = folderWith();
    expect((await synth(folderWith({ "a.yaml": GKE, "b.yaml": { ...EXISTING, name: "other" } }), outdir)).status).toBe(
      0,
    );
    expect(readdirSync(path.join(outdir, "stacks"))).toEqual(["demo", "other"]);
  });

  test("refuses two configs of a folder that would share their state", async () => {
    const state = (name, prefix) => ({ ...GKE, name, state: { bucket: "acme", prefix } });
    const folder = folderWith({
      "a.yaml": state("a", undefined),
      "b.yaml": state("b", "/a/"),
      "c.yaml": state("c", "a/c"),
    });
    const { status, stdout, stderr } = await synth(folder);
    expect([status, (stdout + stderr).match(/\w\.yaml:\d+ .*state-shared/g)]).toEqual([
      1,
      expect.arrayContaining([
        expect.stringMatching(/^b\.yaml:7 state\.prefix: The stack `a` keeps its state in gs:\/\/acme\/a too/),
      ]),
    ]);
    expect(stdout + stderr).not.toContain("c.yaml");
  });

  test("refuses what `check` refuses, in the same words and with no stack trace", async () => {
    const file = fileWith(BROKEN);
    const { status, stdout, stderr } = await synth(file);
    expect([status, stdout + stderr]).toEqual([
      1,
      expect.stringContaining((await cli(["check", file])).stdout.split("\n")[0]),
    ]);
    expect(stdout + stderr).not.toMatch(/^\s+at /m);
  });
});

test("images lists five sources and targets, also for a config that still needs them mirrored", async () => {
  const { stdout } = await cli(["images", "examples/air-gapped.yaml"]);
  expect(stdout.trim().split("\n")).toHaveLength(5);
  expect(stdout).toContain(
    "quay.io/jetstack/cert-manager-acmesolver:v1.21.3 europe-docker.pkg.dev/my-project/mirror/cert-manager-acmesolver:v1.21.3\n",
  );
  expect(await cli(["images", fileWith({ ...GKE, network: { egress: "none" } })])).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("imageRegistry"),
  });
});

test("init depends on its own copy of the package, and overwrites nothing", async () => {
  const taken = folderWith({ "main.ts": "mine" });
  expect(await cli(["init", taken])).toMatchObject({ status: 1, stderr: expect.stringContaining("main.ts already") });
  expect(readdirSync(taken)).toEqual(["main.ts"]);

  const app = path.join(folderWith(), "new app");
  expect((await cli(["init", app])).status).toBe(0);
  const { dependencies } = JSON.parse(readFileSync(path.join(app, "package.json"), "utf8"));
  expect(existsSync(path.join(app, dependencies["cdktf-gke-platform"].replace(/^file:/, "")))).toBe(true);
});

test("sandbox without a conda client synthesizes, and then says what to install", async () => {
  const TMPDIR = folderWith();
  const { status, stderr } = await cli(["sandbox", path.join(ROOT, "platform.yaml")], {
    env: { PATH: "", XDG_CACHE_HOME: folderWith(), TMPDIR },
  });
  expect([status, stderr, readdirSync(TMPDIR)]).toEqual([
    1,
    expect.stringMatching(/the stack platform has \d+ resources[^]*no micromamba, mamba or conda/),
    [],
  ]);
});
