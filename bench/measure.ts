import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import * as path from "node:path";
import { packagePath } from "../lib/core/package";

const ROUNDS = 7;

export interface Command {
  /** Default: `node`. */
  readonly program?: string;
  readonly args: readonly string[];
  readonly cwd?: string;
  readonly env?: NodeJS.ProcessEnv;
}

export interface Measurement {
  readonly seconds: number;
  /** Of its largest process. */
  readonly megabytes: number;
}

export async function secondsFor(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

function run(
  { program = process.execPath, args, cwd = packagePath(), env }: Command,
  extra: NodeJS.ProcessEnv = {},
): void {
  const quiet = { CHECKPOINT_DISABLE: "1", DISABLE_VERSION_CHECK: "1" };
  execFileSync(program, args, {
    cwd,
    env: { ...process.env, ...quiet, ...env, ...extra },
    maxBuffer: Infinity,
    stdio: "pipe",
  });
}

/** Whole processes, in turns, so that a slow moment hits all alike. The median of each, after a run that warms up. */
export async function measure<K extends string>(
  commands: Record<K, Command>,
  scratch: string,
): Promise<Record<K, Measurement>> {
  const file = path.join(scratch, "peak-memory");
  const all = Object.entries<Command>(commands).map(([name, command]) => {
    writeFileSync(file, "");
    run(command, {
      PEAK_MEMORY_FILE: file,
      NODE_OPTIONS: `--require ${JSON.stringify(packagePath("bench", "peak-memory.cjs"))}`,
    });
    const megabytes = Math.max(...readFileSync(file, "utf8").split("\n").map(Number)) / 1000;
    return { name, command, megabytes, times: [] as number[] };
  });
  for (let round = 0; round < ROUNDS; round++) {
    for (const { command, times } of all) times.push(await secondsFor(() => run(command)));
  }
  return Object.fromEntries(
    all.map(({ name, megabytes, times }) => [name, { megabytes, seconds: median(times) }]),
  ) as Record<K, Measurement>;
}

/** Of an odd number of times. */
export const median = (times: readonly number[]): number => times.toSorted((a, b) => a - b)[times.length >> 1] ?? NaN;
