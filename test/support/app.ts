// An app as `init` writes it, with this checkout's packages linked in place of installed.
import { cpSync, mkdirSync, symlinkSync } from "node:fs";
import * as path from "node:path";
import { cli, CLI, folderWith, run } from "./cli";
import { ROOT } from "./configs";

export async function succeed(cwd, line, env = {}) {
  const { status, stdout, stderr } = await run("bash", ["-ec", line], { cwd, env });
  expect([line, status, status && stdout + stderr]).toEqual([line, 0, 0]);
  return stdout;
}

export const COMMIT = "git add . && git -c user.name=test -c user.email=test@example.com commit --quiet -m test";

export async function newApp(files = {}) {
  const cwd = folderWith();
  await cli(["init", cwd]);
  mkdirSync(path.join(cwd, "node_modules", ".bin"), { recursive: true });
  const links = {
    ...Object.fromEntries(
      ["cdktf", "constructs", "@cdktf", "@types", ".bin/tsc"].map((name) => [
        name,
        path.join(ROOT, "node_modules", name),
      ]),
    ),
    "cdktf-gke-platform": ROOT,
    ".bin/gke-platform": CLI,
  };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, path.join(cwd, "node_modules", name));
  cpSync(folderWith(files), cwd, { recursive: true });
  return cwd;
}

/** A main.ts that adds these blocks to the stack of platform.yaml. */
export const mainWith = (blocks) => `
import { App } from "cdktf";
import { loadPlatforms } from "cdktf-gke-platform";
const app = new App();
const [stack] = loadPlatforms(app, "platform.yaml");
for (const [path, block] of Object.entries(${JSON.stringify(blocks)})) stack.addOverride(path, block);
app.synth();`;
