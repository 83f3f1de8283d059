// Turns what the user names into stacks in the sandbox's own folder.
import { cpSync, existsSync, mkdirSync } from "node:fs";
import * as path from "node:path";
import { App } from "cdktf";
import { UserError } from "../../../core/errors";
import { buildPlatforms } from "../../../platform/file/load";
import { appEnv, appIn, type CdktfApp } from "../../app/cdktf-app";
import { readStacks, type Stack } from "../terraform/output";
import type { Workspace } from "../workspace";

const MANIFEST = "manifest.json";

export function synthConfig(target: string, outdir: string): void {
  const app = new App({ outdir, hclOutput: false });
  buildPlatforms(app, target);
  app.synth();
}

async function synthApp(workspace: Workspace, app: CdktfApp, outdir: string): Promise<void> {
  const options = { cwd: app.folder, env: appEnv(app, outdir) };
  await workspace.run("Synthesizing the app", "synth", "/bin/sh", ["-c", app.command], options);
  if (!existsSync(path.join(outdir, MANIFEST))) {
    throw new UserError(
      "The app wrote nothing to CDKTF_OUTDIR. Call `app.synth()`, and give `App` no `outdir` of its own.",
    );
  }
}

const isSynthesized = (source: string): boolean =>
  existsSync(path.join(source, MANIFEST)) && existsSync(path.join(source, "stacks"));

/** What a real deploy has left there names the real backend, and may hold the real state. */
const isOfADeploy = (file: string): boolean => /^(\.terraform.*|plan|.*\.tfstate(\..*)?)$/.test(path.basename(file));

/** `source` is a config, a folder of configs, a cdktf app's folder, or what one has synthesized. */
export async function synthesize(workspace: Workspace, source: string, outdir: string): Promise<Stack[]> {
  mkdirSync(outdir, { recursive: true });
  if (isSynthesized(source)) {
    cpSync(source, outdir, { recursive: true, dereference: true, filter: (file) => !isOfADeploy(file) });
    return readStacks(outdir, path.resolve(source));
  }
  const app = appIn(source);
  if (app) await synthApp(workspace, app, outdir);
  else synthConfig(source, outdir);
  return readStacks(outdir);
}
