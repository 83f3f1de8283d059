import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { stringify } from "yaml";
import { packagePath } from "../lib/core/package";
import { findCdktf } from "../lib/sandbox/terraform/engine";
import { generatedConfig } from "./inputs";
import { type Command, measure, type Measurement } from "./measure";

const CLI = packagePath("dist", "cli", "main.js");
const AS_LIBRARY = `
  const app = new (require("cdktf").App)({ outdir: process.argv[2] });
  new (require("./dist").PlatformStack)(app, "large", require(process.argv[1]));
  app.synth();`;

function commandsIn(scratch: string): Record<string, Command> {
  const outdir = path.join(scratch, "out");
  const synth = (cwd: string, env?: NodeJS.ProcessEnv): Command => ({
    args: [findCdktf() as string, "synth", "--output", path.relative(cwd, outdir)],
    cwd,
    env,
  });
  const sized = Object.entries({ tenth: 1, large: 10 }).flatMap(([size, scale]): [string, Command][] => {
    const [yaml, json] = [path.join(scratch, `${size}.yaml`), path.join(scratch, `${size}.json`)];
    writeFileSync(yaml, stringify(generatedConfig(scale)));
    writeFileSync(json, JSON.stringify(generatedConfig(scale)));
    return [
      [`library, ${size}`, { args: ["-e", AS_LIBRARY, json, outdir] }],
      [`check, ${size}`, { args: [CLI, "check", yaml] }],
      [`cdktf synth, ${size}`, synth(packagePath(), { PLATFORM_CONFIG: yaml })],
    ];
  });
  return {
    "cdktf synth": synth(packagePath()),
    "stock app": synth(packagePath("bench", "stock-app")),
    "empty app": synth(packagePath("bench", "empty-app")),
    check: { args: [CLI, "check"] },
    "--help": { args: [CLI, "--help"] },
    "bare node": { args: ["-e", ""] },
    ...Object.fromEntries(sized),
  };
}

const COMPARISONS = [
  ["stock app", "cdktf synth", "at least 2"],
  ["cdktf synth", "empty app", "at most 1.2"],
  ["stock app", "check", "at least 10"],
  ...["library", "check", "cdktf synth"].map((way): string[] => [`${way}, large`, `${way}, tenth`, "at most 12"]),
  ["--help", "bare node", "at most 3"],
];

export async function speed(): Promise<string[][]> {
  const scratch = mkdtempSync(path.join(tmpdir(), "gke-platform-bench-"));
  try {
    const results = await measure(commandsIn(scratch), scratch);
    const shown = (name: string, { seconds, megabytes }: Measurement): string =>
      `${name}: ${seconds.toFixed(3)} s, ${megabytes.toFixed(0)} MB`;
    const rows = COMPARISONS.map(([first = "", second = "", target = ""]): string[] => {
      const [a, b] = [results[first], results[second]] as [Measurement, Measurement];
      return [shown(first, a), shown(second, b), (a.seconds / b.seconds).toFixed(2), target];
    });
    return [["A", "B", "A / B", "TARGET"], ...rows];
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
