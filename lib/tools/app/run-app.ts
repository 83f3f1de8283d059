// A cdktf app command: runs main.ts of the current folder. Without the cdktf CLI, it does the CLI's part of a synth too.
import { existsSync, rmSync } from "node:fs";
import Module from "node:module";
import { createRequire } from "node:module";
import * as path from "node:path";
import { packagePath } from "../../core/package";
import { appEnv, appIn, warningsIn } from "./cdktf-app";
import { loadLeanCdktf } from "./lean-cdktf";

function synthesizeAlone(): void {
  const app = appIn(".");
  if (!app) return;
  Object.assign(process.env, appEnv(app, app.output));
  const manifest = path.join(app.output, "manifest.json");
  rmSync(manifest, { force: true });
  process.once("exit", () => {
    if (!existsSync(manifest)) return;
    for (const warning of warningsIn(app.output)) console.error(warning);
    console.error(`Synthesized into ${app.output}`);
  });
}

if (!process.env.CDKTF_OUTDIR) synthesizeAlone();
// tsx reads the source map of everything that is loaded after it, which for cdktf and the bindings doubles the time.
loadLeanCdktf();
const load = createRequire(__filename);
load(packagePath("dist", "library", "index.js"));
load("tsx/cjs");

process.argv[1] = path.resolve("main.ts");
// Unlike `require`, this makes it the main module, so `require.main === module` holds in it.
(Module as unknown as { _load(file: string, parent: null, isMain: boolean): void })._load(process.argv[1], null, true);
