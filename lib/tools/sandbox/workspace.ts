// One run's folder and processes. Closing it leaves nothing of either behind.
import { type ChildProcess, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { appendFileSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { UserError } from "../../core/errors";

/** Inherited by everything that a run starts, however deep, and by nothing else. */
const RUN_VARIABLE = "GKE_PLATFORM_SANDBOX_RUN";
const LINES_OF_CAUSE = 25;

export interface RunOptions {
  readonly cwd?: string;
  /** The whole environment. Nothing of the user's is passed on unless it is here. */
  readonly env: NodeJS.ProcessEnv;
  readonly onOutput?: (text: string) => void;
}

export interface Outcome {
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
  /** Both streams, in the order that they came. */
  readonly output: string;
}

export interface Running {
  readonly process: ChildProcess;
  readonly done: Promise<Outcome>;
}

/** A step that failed, with its cause and the log that holds all of it. */
export class StepError extends UserError {
  constructor(what: string, output: string, log: string) {
    const lines = output.trim().split(/\r?\n/);
    const firstError = lines.findIndex((line) => /\bError: /.test(line));
    const cause =
      firstError < 0 ? lines.slice(-LINES_OF_CAUSE) : lines.slice(firstError, firstError + 2 * LINES_OF_CAUSE);
    super(`${what}:\n${cause.map((line) => `  ${line}`).join("\n")}\nThe whole log is ${log}`);
  }
}

export class Workspace {
  readonly folder = mkdtempSync(path.join(tmpdir(), "gke-platform-"));
  private readonly id = randomUUID();
  private closed = false;

  constructor() {
    process.once("exit", this.abandon);
  }

  /** A path in the workspace, whose parent folder then exists. */
  path(...segments: string[]): string {
    if (this.closed) throw new UserError("The sandbox was stopped.");
    const file = path.join(this.folder, ...segments);
    mkdirSync(path.dirname(file), { recursive: true });
    return file;
  }

  directory(...segments: string[]): string {
    return path.dirname(this.path(...segments, "_"));
  }

  write(name: string, content: string | object, mode: number = 0o600): string {
    const file = this.path(name);
    writeFileSync(file, typeof content === "string" ? content : JSON.stringify(content, null, 2), { mode });
    return file;
  }

  logOf(name: string): string {
    return path.join(this.folder, "logs", `${name}.log`);
  }

  log(name: string, text: string): void {
    if (!this.closed) appendFileSync(this.path("logs", `${name}.log`), text);
  }

  /** Marks an environment, so that a process started with it ends with this run. */
  own(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
    return { ...env, [RUN_VARIABLE]: this.id };
  }

  /** In a process group of its own, so that Ctrl-C reaches us alone and we decide the order of stopping. */
  start(log: string, command: string, args: readonly string[], { cwd, env, onOutput }: RunOptions): Running {
    const child = spawn(command, args, {
      cwd: cwd ?? this.directory(),
      env: this.own(env),
      detached: true,
      stdio: ["ignore", "pipe", "pipe"],
    });
    const outcome = { stdout: "", stderr: "", output: "" };
    const record = (text: string): void => {
      const plain = stripVTControlCharacters(text);
      outcome.output += plain;
      this.log(log, plain);
      onOutput?.(plain);
    };
    for (const stream of ["stdout", "stderr"] as const) {
      child[stream].setEncoding("utf8").on("data", (text: string) => {
        outcome[stream] += text;
        record(text);
      });
    }
    child.on("error", (error) => record(`${error.message}\n`));
    return {
      process: child,
      done: new Promise((resolve) => child.on("close", (status) => resolve({ ...outcome, status }))),
    };
  }

  /** Runs a program to its end. `what` names the step in the error if it fails. */
  run(what: string, log: string, command: string, args: readonly string[], options: RunOptions): Promise<string> {
    return this.outputOf(what, log, this.start(log, command, args, options));
  }

  async outputOf(what: string, log: string, { done }: Running): Promise<string> {
    const { status, stdout, output } = await done;
    if (status !== 0) throw new StepError(`${what} failed`, output, this.logOf(log));
    return stdout;
  }

  /** Terraform runs in a terminal session of its own under cdktf, so process groups would miss it and its providers. */
  private processIds(): number[] {
    const isOurs = (id: string): boolean => {
      try {
        return readFileSync(`/proc/${id}/environ`, "latin1").includes(`${RUN_VARIABLE}=${this.id}`);
      } catch {
        return false;
      }
    };
    return readdirSync("/proc")
      .filter((id) => /^\d+$/.test(id) && isOurs(id))
      .map(Number);
  }

  async close(keep: boolean): Promise<void> {
    this.closed = true;
    process.off("exit", this.abandon);
    while (this.killAll() > 0) await sleep(50);
    if (!keep) this.remove();
  }

  /** Nothing here has state worth saving, so there is no graceful stop to wait for. Returns how many there were. */
  private killAll(): number {
    const ids = this.processIds();
    for (const id of ids) {
      try {
        process.kill(id, "SIGKILL");
      } catch {
        // It ended by itself.
      }
    }
    return ids.length;
  }

  private remove(): void {
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }

  /** For an exit that skipped `close`, such as a crash. */
  private readonly abandon = (): void => {
    this.killAll();
    this.remove();
  };
}
