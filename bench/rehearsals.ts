// Whole rehearsals, beside those of release 0.1.
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import * as path from "node:path";
import { packagePath } from "../lib/core/package";
import { scratchFolder } from "../lib/tools/app/scratch";
import { namespacesWithCertificates } from "./inputs";
import { median, secondsFor } from "./measure";

const RELEASE_01 = "3b2d7f1";
const ROUNDS = 3;
const CLI = path.join("dist", "cli", "main.js");
/** Prints the seconds that a change of one line takes in the running sandbox. */
const TIMED_CHANGE = 'TIMEFORMAT=%R; { time rehearse "$0" >/dev/null 2>&1 || exit; } 2>&1';

/** Checks it out of this repository's history, and builds it. */
function buildRelease01(scratch: string): string {
  const folder = path.join(scratch, "0.1");
  execFileSync("git", ["clone", "--quiet", "--no-checkout", packagePath(), folder]);
  execFileSync("git", ["checkout", "--quiet", RELEASE_01], { cwd: folder });
  execFileSync("npm", ["ci", "--prefer-offline", "--no-audit", "--no-fund"], { cwd: folder, stdio: "pipe" });
  return folder;
}

const sandbox = (cwd: string, ...args: string[]): string =>
  execFileSync(process.execPath, [CLI, "sandbox", ...args], {
    cwd,
    encoding: "utf8",
    maxBuffer: Infinity,
    stdio: "pipe",
  });

async function besideRelease01(
  measure: (old: string, scratch: string) => Promise<[string, number, number, string][]>,
): Promise<string[][]> {
  const scratch = scratchFolder("gke-platform-bench-");
  try {
    const rows = await measure(buildRelease01(scratch), scratch);
    return [
      ["MEASURE", "0.1", "NOW", "TIMES AS FAST", "TARGET"],
      ...rows.map(([name, old, now, target]) => [
        name,
        `${old.toFixed(1)} s`,
        `${now.toFixed(1)} s`,
        (old / now).toFixed(2),
        target,
      ]),
    ];
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

export function rehearsal(): Promise<string[][]> {
  return besideRelease01(async (release01, scratch) => {
    const changed = path.join(scratch, "changed.yaml");
    writeFileSync(
      changed,
      readFileSync(packagePath("platform.yaml"), "utf8").replace("e2-standard-4", "e2-standard-8"),
    );
    const [old, now, change]: [number[], number[], number[]] = [[], [], []];
    for (let round = 0; round < ROUNDS; round++) {
      old.push(await secondsFor(() => sandbox(release01, "platform.yaml")));
      now.push(await secondsFor(() => sandbox(packagePath(), "platform.yaml")));
      change.push(Number(sandbox(packagePath(), "platform.yaml", "--", "bash", "-c", TIMED_CHANGE, changed)));
    }
    return [
      ["a rehearsal of platform.yaml", median(old), median(now), "at least 2"],
      ["a change of one line in a running sandbox", median(old), median(change), "at least 5"],
    ];
  });
}

export function estate(): Promise<string[][]> {
  return besideRelease01(async (release01, scratch) => {
    const rows: [string, number, number, string][] = [];
    for (const count of [100, 1000]) {
      const file = path.join(scratch, `${count}.json`);
      writeFileSync(file, JSON.stringify(namespacesWithCertificates(count)));
      const [old, now] = [
        await secondsFor(() => sandbox(release01, file)),
        await secondsFor(() => sandbox(packagePath(), file)),
      ];
      rows.push([`${count} namespaces with a certificate each`, old, now, count === 1000 ? "at least 2" : ""]);
    }
    return rows;
  });
}
