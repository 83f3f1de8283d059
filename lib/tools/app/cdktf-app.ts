// A user's cdktf app, run as the cdktf CLI would run it.
import { existsSync, readFileSync } from "node:fs";
import * as path from "node:path";
import { messageOf, UserError } from "../../core/errors";

export interface CdktfApp {
  readonly folder: string;
  /** For a shell. */
  readonly command: string;
  readonly context: object;
}

/** Nothing if the folder has no cdktf.json. */
export function appIn(folder: string): CdktfApp | undefined {
  const file = path.join(folder, "cdktf.json");
  if (!existsSync(file)) return undefined;
  let settings: { app?: unknown; context?: object } | null;
  try {
    settings = JSON.parse(readFileSync(file, "utf8")) as typeof settings;
  } catch (error) {
    throw new UserError(`${file} cannot be read: ${messageOf(error)}`);
  }
  if (typeof settings?.app !== "string") throw new UserError(`${file} has no \`app\`. Write the command that runs it.`);
  return { folder: path.resolve(folder), command: settings.app, context: settings.context ?? {} };
}

export function appEnv({ folder, context }: CdktfApp, outdir: string): NodeJS.ProcessEnv {
  return {
    ...process.env,
    PATH: [path.join(folder, "node_modules", ".bin"), process.env.PATH].join(path.delimiter),
    CDKTF_OUTDIR: outdir,
    CDKTF_CONTEXT_JSON: JSON.stringify(context),
    SYNTH_HCL_OUTPUT: "false",
  };
}
