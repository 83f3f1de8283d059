// Synthesizes into the sandbox's own folder.
import { existsSync, readFileSync } from "node:fs";
import { App } from "cdktf";
import { buildPlatforms } from "../../platform/file/load";
import { UserError } from "../../core/errors";
import type { Workspace } from "./workspace";

export function synthConfig(target: string, outdir: string): void {
  const app = new App({ outdir, hclOutput: false });
  buildPlatforms(app, target);
  app.synth();
}

/** Runs the app command of the cdktf.json in `folder`, as the cdktf CLI would. */
export async function synthApp(workspace: Workspace, folder: string, outdir: string): Promise<void> {
  const file = `${folder}/cdktf.json`;
  const { app, context = {} } = (existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {}) as {
    app?: string;
    context?: object;
  };
  if (!app) {
    throw new UserError(`${folder} has no cdktf.json with an \`app\`. Name a config file, or run this in a cdktf app.`);
  }
  const env = {
    ...process.env,
    PATH: `${folder}/node_modules/.bin:${process.env.PATH}`,
    CDKTF_OUTDIR: outdir,
    CDKTF_CONTEXT_JSON: JSON.stringify(context),
    SYNTH_HCL_OUTPUT: "false",
  };
  await workspace.run("Synthesizing the app", "synth", "/bin/sh", ["-c", app], { cwd: folder, env });
  if (!existsSync(`${outdir}/manifest.json`)) {
    throw new UserError(
      "The app wrote nothing to CDKTF_OUTDIR. Call `app.synth()`, and give `App` no `outdir` of its own.",
    );
  }
}
