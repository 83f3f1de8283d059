// The cdktf CLI itself, which a rehearsal has no need of.
import * as path from "node:path";
import type { Sandbox } from "../lib/tools/sandbox/sandbox";

export const CDKTF_CLI = require.resolve("cdktf-cli/bundle/bin/cdktf");

/** `cdktf deploy` or `cdktf destroy`, of every stack in `outdir`. */
export async function runCdktf(sandbox: Sandbox, command: "deploy" | "destroy", outdir: string): Promise<void> {
  const { workspace, engine } = sandbox;
  workspace.write("cdktf.json", {
    language: "typescript",
    app: "false",
    projectId: "sandbox",
    sendCrashReports: "false",
  });
  // The provider lock would ask the registry for checksums.
  const flags = [
    "--auto-approve",
    "--skip-synth",
    "--skip-provider-lock",
    "--no-color",
    "--output",
    path.relative(workspace.folder, outdir),
  ];
  const env = { ...sandbox.terraformEnv(), TERRAFORM_BINARY_NAME: engine.program };
  await workspace.run(`cdktf ${command}`, "cdktf", process.execPath, [CDKTF_CLI, command, "*", ...flags], { env });
}
