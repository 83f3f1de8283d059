// A user's cdktf app, run as the cdktf CLI would run it.
import { existsSync, readFileSync } from "node:fs";
import * as path from "node:path";
import { messageOf, UserError } from "../../core/errors";

export interface CdktfApp {
  readonly folder: string;
  /** For a shell. */
  readonly command: string;
  readonly context: object;
  /** Where the CLI synthesizes to, from the app's folder. */
  readonly output: string;
}

/** Nothing if the folder has no cdktf.json. */
export function appIn(folder: string): CdktfApp | undefined {
  const file = path.join(folder, "cdktf.json");
  if (!existsSync(file)) return undefined;
  let settings: {
    app?: unknown;
    context?: object;
    output?: string;
    terraformModules?: (string | { source: string })[];
  } | null;
  try {
    settings = JSON.parse(readFileSync(file, "utf8")) as typeof settings;
  } catch (error) {
    throw new UserError(`${file} cannot be read: ${messageOf(error)}`);
  }
  if (typeof settings?.app !== "string") throw new UserError(`${file} has no \`app\`. Write the command that runs it.`);
  const sources = (settings.terraformModules ?? []).map((each) => (typeof each === "string" ? each : each.source));
  const cdktfRelativeModules = sources.filter((source) => /^\.\.?\//.test(source));
  return {
    folder: path.resolve(folder),
    command: settings.app,
    context: { ...settings.context, cdktfRelativeModules },
    output: settings.output ?? "cdktf.out",
  };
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

/** The warnings that a synth has left for the CLI to print. */
export function warningsIn(outdir: string): string[] {
  type Manifest = {
    stacks: Record<string, { annotations: { constructPath: string; level: string; message: string }[] }>;
  };
  const { stacks } = JSON.parse(readFileSync(path.join(outdir, "manifest.json"), "utf8")) as Manifest;
  return Object.values(stacks)
    .flatMap(({ annotations }) => annotations)
    .filter(({ level }) => level.endsWith("/warn"))
    .map(({ constructPath, message }) => `warning: [${constructPath}] ${message}`);
}
