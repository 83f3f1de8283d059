// Which configs a command is about, where the user names none.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import * as path from "node:path";
import { Construct } from "constructs";
import { UserError } from "../../core/errors";
import { packagePath } from "../../core/package";
import { LOADED_VARIABLE } from "../../platform/file/load";
import { type Report, reportsOn } from "../../platform/file/report";
import { appEnv, appIn, type CdktfApp, warningsIn } from "../app/cdktf-app";
import { DEFAULT_CONFIG } from "../app/default-config";
import { scratchFolder } from "../app/scratch";

export interface Targets {
  /** Each is a config, or a folder of them. */
  readonly configs: readonly string[];
  /** What the app's own synth said, if it had to be run. */
  readonly app?: { readonly failure?: string; readonly warnings: readonly string[] };
}

const withoutLayout = (code: string): string => code.replace(/"(\.\/lib|cdktf-gke-platform)"|\s/g, "");

/** Such an app loads the default config, so there is no need to run it. */
function isAsInitWroteIt({ folder, command }: CdktfApp): boolean {
  const main = path.join(folder, "main.ts");
  return (
    command.endsWith("assets/run-app.cjs") &&
    existsSync(main) &&
    withoutLayout(readFileSync(main, "utf8")) === withoutLayout(readFileSync(packagePath("main.ts"), "utf8"))
  );
}

function askApp(app: CdktfApp): Targets {
  const scratch = scratchFolder("gke-platform-check-");
  try {
    const [record, outdir] = [path.join(scratch, "loaded"), path.join(scratch, "out")];
    writeFileSync(record, "");
    const env = { ...appEnv(app, outdir), [LOADED_VARIABLE]: record };
    const { status, stderr } = spawnSync(app.command, { shell: true, env, encoding: "utf8", maxBuffer: Infinity });
    const loaded = readFileSync(record, "utf8").split("\n").filter(Boolean);
    const configs = [...new Set(loaded.map((line) => path.relative("", JSON.parse(line) as string) || "."))];
    if (status === 0 && existsSync(path.join(outdir, "manifest.json"))) {
      return { configs, app: { warnings: warningsIn(outdir) } };
    }
    const cause =
      status === 0
        ? "It wrote nothing to CDKTF_OUTDIR. Call `app.synth()`, and give `App` no `outdir`."
        : stderr.replace(/^\s+at .*\n/gm, "").trim();
    return { configs, app: { failure: `The app does not synthesize:\n${cause}`, warnings: [] } };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** In a cdktf app, those that the app loads. */
export function targetsOf(given: string | undefined): Targets {
  const app = (given ?? process.env.PLATFORM_CONFIG) ? undefined : appIn(".");
  return app && !isAsInitWroteIt(app) ? askApp(app) : { configs: [given ?? DEFAULT_CONFIG] };
}

/** Builds the stacks with no cdktf App, which would create an output folder. */
export const inspect = (target: string): Report[] => reportsOn(new Construct(undefined as never, ""), target);

/** For a command that can work only on configs. */
export function requireConfigs({ configs, app }: Targets): readonly string[] {
  if (configs.length > 0) return configs;
  throw new UserError(app?.failure ?? "The app here loads no config, and this command works on configs. Name one.");
}
