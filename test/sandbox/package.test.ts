// The package as it is installed outside this checkout.
import { cpSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import * as path from "node:path";
import { synth } from "../support/check";
import { folderWith, run } from "../support/cli";
import { ROOT } from "../support/configs";

async function succeed(cwd, line, ...args) {
  const [command, ...words] = line.split(" ");
  const { status, stdout, stderr } = await run(command, [...words, ...args], { cwd });
  expect([line, status, status && stdout + stderr]).toEqual([line, 0, 0]);
  return stdout;
}

/** A repository of this checkout's files as they are now. */
async function repository() {
  const folder = folderWith();
  const files = await succeed(ROOT, "git ls-files --cached --others --exclude-standard --deduplicate");
  const deleted = await succeed(ROOT, "git ls-files --deleted");
  for (const file of files
    .trim()
    .split("\n")
    .filter((each) => !deleted.split("\n").includes(each)))
    cpSync(path.join(ROOT, file), path.join(folder, file));
  await succeed(folder, "git init --quiet");
  await succeed(folder, "git add .");
  await succeed(folder, "git -c user.name=test -c user.email=test@example.com commit --quiet -m test");
  return folder;
}

async function tarball() {
  const folder = await repository();
  symlinkSync(path.join(ROOT, "node_modules"), path.join(folder, "node_modules"));
  return path.join(folder, (await succeed(folder, "npm pack --silent")).trim());
}

const INSTALL = "npm install --prefer-offline --no-audit --no-fund";
const USE = `
import { App } from "cdktf";
import { PlatformStack } from "cdktf-gke-platform";
// @ts-expect-error An issuer is of one kind.
new PlatformStack(new App(), "a", { name: "a", issuers: { a: { selfSigned: {}, privateCa: {} } } });
// @ts-expect-error There is no such effect.
new PlatformStack(new App(), "b", { name: "b", nodePools: { a: { taints: [{ key: "a", effect: "Never" }] } } });
`;

test("from a git URL, it has its types, its schema and its command, and runs the main job", async () => {
  const app = folderWith({ "package.json": {}, "use.ts": USE });
  await succeed(app, INSTALL, `git+file://${await repository()}`, "@types/node@20");
  await succeed(app, `${ROOT}/node_modules/.bin/tsc use.ts --noEmit --strict --module node16 --target es2023`);
  expect(await succeed(app, "node -p require('cdktf-gke-platform/platform.schema.json').title")).toContain(
    "platform.yaml",
  );
  const pods = await succeed(
    app,
    "node_modules/.bin/gke-platform sandbox node_modules/cdktf-gke-platform/platform.yaml",
  );
  expect(pods).toMatch(/cert-manager-webhook-\S+ +Running +platform/);
});

test("from a tarball, `init` writes an app that synthesizes wherever it is moved, and rehearses", async () => {
  const first = folderWith({ "package.json": {} });
  await succeed(first, INSTALL, await tarball());
  await succeed(first, "node_modules/.bin/gke-platform init app");
  const app = folderWith();
  cpSync(path.join(first, "app"), app, { recursive: true });

  await succeed(app, INSTALL);
  for (const script of ["typecheck", "check", "synth"]) await succeed(app, `npm run ${script}`);
  const alone = readFileSync(path.join(app, "cdktf.out/stacks/platform/cdk.tf.json"), "utf8");
  await succeed(app, "node_modules/.bin/cdktf synth");
  expect(readFileSync(path.join(app, "cdktf.out/stacks/platform/cdk.tf.json"), "utf8")).toBe(alone);
  expect(readFileSync(path.join(app, "cdktf.out/stacks/platform/cdk.tf.json"), "utf8")).not.toContain(app);
  // A revision that locks other packages gets its own.
  await succeed(app, "git init --quiet");
  await succeed(app, "git add .");
  await succeed(app, "git -c user.name=test -c user.email=test@example.com commit --quiet -m test");
  await succeed(app, "npm uninstall --prefer-offline --no-audit --no-fund typescript");
  const line = "run --silent sandbox -- --from HEAD -- kubectl get certificates -n shop -o name";
  expect(await run("npm", line.split(" "), { cwd: app })).toEqual({
    status: 0,
    stdout: "certificate.cert-manager.io/shop-tls\n",
    stderr: expect.stringMatching(/so npm installs its packages[^]*the app: no change/),
  });
});

test("with CDK Terrain's library installed as the manual says, it synthesizes what it does with cdktf", async () => {
  const manual = readFileSync(path.join(ROOT, "docs", "library.md"), "utf8");
  const main = `const app = new (require("cdktf").App)();
require("cdktf-gke-platform").loadPlatforms(app, "platform.yaml");
app.synth();`;
  const config = readFileSync(path.join(ROOT, "platform.yaml"), "utf8");
  const app = folderWith({
    "package.json": /```json\n([^]*?)```/.exec(manual)[1],
    "main.js": main,
    "platform.yaml": config,
  });
  await succeed(app, INSTALL, await tarball());
  expect(await succeed(app, "node -p require('cdktf/package.json').name")).toBe("cdktn\n");
  await succeed(app, "node main.js");
  const [output] = readdirSync(app).filter((name) => name.endsWith(".out"));
  const written = readFileSync(path.join(app, output, "stacks/platform/cdk.tf.json"), "utf8");
  const { resource } = JSON.parse(written, (key, value) => (key === "//" ? undefined : value));
  expect(resource).toEqual(synth(config).resource);
});
