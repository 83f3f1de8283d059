// The commands in a cdktf app, where the user names no config.
import { existsSync, readFileSync } from "node:fs";
import { COMMIT, newApp, succeed } from "../../../support/app";
import { cli, CLI, folderWith, run } from "../../../support/cli";
import { GKE } from "../../../support/configs";

const BROKEN = { ...GKE, location: "europe-wset1" };
const main = (body) =>
  `import { App, TerraformStack } from "cdktf";\nimport * as platform from "cdktf-gke-platform";\nconst app = new App();\n${body}\napp.synth();`;
const inStack = (props) => main(`new platform.PlatformStack(app, "own", ${JSON.stringify(props)});`);

// prettier-ignore
test.each([
  ["loads another folder", { "main.ts": main('platform.loadPlatforms(app, "envs");'), "envs/a.yaml": GKE }, 0, /envs\/a.yaml: 0 errors/],
  ["loads a broken file", { "main.ts": main('platform.loadPlatforms(app, "a.yaml");'), "a.yaml": BROKEN }, 1, /a.yaml:4 location/],
  ["loads no file", { "main.ts": inStack(GKE) }, 0, /The app loads no config. Its synth has 0 errors/],
  ["has a fault in its own code", { "main.ts": inStack(BROKEN) }, 1, /The app does not synthesize[^]*europe-wset1/],
])("check follows an app that %s, and not the platform.yaml beside it", async (_, files, expected, words) => {
  const cwd = await newApp({ "platform.yaml": "a: [", ...files });
  const { status, stdout, stderr } = await cli(["check"], { cwd });
  expect([status, stdout + stderr, existsSync(`${cwd}/cdktf.out`)]).toEqual([expected, expect.stringMatching(words), false]);
  expect(stdout + stderr).not.toMatch(/platform\.yaml|\n +at /);
});

test("npm run synth prints the warnings, and cdktf can still make an archive", async () => {
  const archive =
    'new (require("cdktf").TerraformAsset)(new TerraformStack(app, "own"), "a", { path: "docs", type: 2 });';
  const config = { ...GKE, cluster: { endpoint: "public", authorizedNetworks: ["0.0.0.0/0"] } };
  const cwd = await newApp({
    "platform.yaml": config,
    "main.ts": main(`platform.loadPlatforms(app, "platform.yaml");\n${archive}`),
  });
  expect(await succeed(cwd, "npm run synth 2>&1; find cdktf.out -name archive.zip -size +0")).toMatch(
    /warning: .*whole internet[^]*archive.zip/,
  );
});

test("init leaves a README that is there", async () => {
  const cwd = folderWith({ "README.md": "mine" });
  expect((await cli(["init", cwd])).status).toBe(0);
  expect([readFileSync(`${cwd}/README.md`, "utf8"), existsSync(`${cwd}/docs/platform.md`)]).toEqual(["mine", true]);
});

// prettier-ignore
test.each([
  ["TMPDIR=/missing/folder $0 sandbox", /^The temporary folder \/missing\/folder does not exist. Set TMPDIR.*\n$/],
  ["TMPDIR=/proc/self $0 sandbox", /^The temporary folder \/proc\/self .* Set TMPDIR.*\n$/],
  ["TMPDIR=/missing/folder $0 init app", /The temporary folder \/missing\/folder does not exist/],
  ["$0 check >/dev/full", /^The output could not be written: ENOSPC.*\n$/],
  ["$0 --help >/dev/full", /^The output could not be written/],
  ["$0 sandbox --from HEAD", /--from needs git and a repository/],
  ["git init --quiet; $0 sandbox --from=--all", /--from names "--all", and the repository has no such revision/],
  [`git init --quiet; ${COMMIT}; cp platform.yaml new.yaml; $0 sandbox new.yaml --from HEAD`, /new.yaml is not in the revision HEAD/],
  ["$0 sandbox none.yaml", /^There is no none.yaml/],
  ["$0 rehearse", /^`rehearse` works inside a running sandbox/],
  ["$0 preflight --stack dem", /Did you mean `demo`/],
])("`%s` fails, and says why", async (line, words) => {
  const { status, stderr } = await run("sh", ["-c", line, CLI], { cwd: folderWith({ "platform.yaml": GKE }) });
  expect([status, stderr]).toEqual([1, expect.stringMatching(words)]);
});
