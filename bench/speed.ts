import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { stringify } from "yaml";
import { CDKTF_CLI } from "../harness/cdktf-cli";
import { packagePath } from "../lib/core/package";
import { generatedConfig } from "./inputs";
import { type Command, measure, type Measurement } from "./measure";

const CLI = packagePath("dist", "cli", "main.js");
const AS_LIBRARY = `
  const app = new (require("cdktf").App)({ outdir: process.argv[2] });
  new (require("cdktf-gke-platform").PlatformStack)(app, "large", require(process.argv[1]));
  app.synth();`;

/** The app that `init` writes, with its packages linked in place of installed. */
function writeApp(folder: string): string {
  mkdirSync(path.join(folder, "node_modules"), { recursive: true });
  execFileSync(process.execPath, [CLI, "init", folder], { stdio: "pipe" });
  symlinkSync(packagePath(), path.join(folder, "node_modules", "cdktf-gke-platform"));
  symlinkSync(packagePath("node_modules", "cdktf"), path.join(folder, "node_modules", "cdktf"));
  return folder;
}

function commandsIn(scratch: string): Record<string, Command> {
  const app = writeApp(path.join(scratch, "app"));
  const outdir = path.join(scratch, "out");
  const synth = (cwd: string, env?: NodeJS.ProcessEnv): Command => ({
    args: [CDKTF_CLI, "synth", "--output", path.relative(cwd, outdir)],
    cwd,
    env,
  });
  const sized = Object.entries({ tenth: 1, large: 10 }).flatMap<[string, Command]>(([size, scale]) => {
    const [yaml, json] = [path.join(scratch, `${size}.yaml`), path.join(scratch, `${size}.json`)];
    writeFileSync(yaml, stringify(generatedConfig(scale)));
    writeFileSync(json, JSON.stringify(generatedConfig(scale)));
    return [
      [`library, ${size}`, { args: ["-e", AS_LIBRARY, json, outdir] }],
      [`check, ${size}`, { args: [CLI, "check", yaml] }],
      [`cdktf synth, ${size}`, synth(app, { PLATFORM_CONFIG: yaml })],
    ];
  });
  return {
    "cdktf synth": synth(app),
    "stock app": synth(packagePath("bench", "stock-app")),
    "empty app": synth(packagePath("bench", "empty-app")),
    "npm run synth": { program: "npm", args: ["run", "synth"], cwd: app },
    "npm run of a bare node": { program: "npm", args: ["run", "env", "--", "node", "-e", "0"], cwd: app },
    check: { args: [CLI, "check"], cwd: app },
    "--help": { args: [CLI, "--help"] },
    "bare node": { args: ["-e", ""] },
    ...Object.fromEntries(sized),
  };
}

const COMPARISONS = [
  ["stock app", "cdktf synth", ""],
  ["cdktf synth", "empty app", "at most 1.15"],
  ["stock app", "npm run synth", "at least 8"],
  ["stock app", "npm run of a bare node", ""],
  ["stock app", "check", "at least 10"],
  ...["library", "check", "cdktf synth"].map((way) => [`${way}, large`, `${way}, tenth`, "at most 12"]),
  ["--help", "bare node", "at most 3"],
];

export async function speed(): Promise<string[][]> {
  const scratch = mkdtempSync(path.join(tmpdir(), "gke-platform-bench-"));
  try {
    const results = await measure(commandsIn(scratch), scratch);
    const shown = (name: string, { seconds, megabytes }: Measurement): string =>
      `${name}: ${seconds.toFixed(3)} s, ${megabytes.toFixed(0)} MB`;
    const rows = COMPARISONS.map(([first = "", second = "", target = ""]) => {
      const [a, b] = [results[first], results[second]] as [Measurement, Measurement];
      return [shown(first, a), shown(second, b), (a.seconds / b.seconds).toFixed(2), target];
    });
    return [["A", "B", "A / B", "TARGET"], ...rows];
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
