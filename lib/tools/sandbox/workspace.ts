// One run's folder and processes. Closing it leaves nothing of either behind.
import { type ChildProcess, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { appendFileSync, closeSync, mkdirSync, openSync, realpathSync, writeFileSync } from "node:fs";
import * as path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { UserError } from "../../core/errors";
import { scratchFolder } from "../app/scratch";
import { FOLDER_PREFIX, killProcessesOf, OWNER_FILE, ownerOf, removeFolder, RUN_VARIABLE, sweep } from "./leftovers";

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
  constructor(
    what: string,
    readonly output: string,
    log: string,
  ) {
    const lines = output.trim().split(/\r?\n/);
    const firstError = lines.findIndex((line) => /\bError: /.test(line));
    const cause =
      firstError < 0 ? lines.slice(-LINES_OF_CAUSE) : lines.slice(firstError, firstError + 2 * LINES_OF_CAUSE);
    super(`${what}:\n${cause.map((line) => `  ${line}`).join("\n")}\nThe whole log is ${log}`);
  }
}

export class Workspace {
  readonly folder = realpathSync(scratchFolder(FOLDER_PREFIX));
  /** For the programs' own temporary files. A provider's socket goes there, and a socket's path must be short. */
  readonly tmp: string;
  private readonly tmpDescriptor: number;
  private readonly id = randomUUID();
  private closed = false;

  constructor() {
    this.write(OWNER_FILE, ownerOf(this.id));
    this.tmpDescriptor = openSync(this.directory("tmp"), "r");
    this.tmp = `/proc/${process.pid}/fd/${this.tmpDescriptor}`;
    sweep(path.dirname(this.folder));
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

  async close(keep: boolean): Promise<void> {
    if (this.closed) return;
    this.closed = true;
    process.off("exit", this.abandon);
    while (killProcessesOf(this.id) > 0) await sleep(50);
    closeSync(this.tmpDescriptor);
    removeFolder(keep ? path.join(this.folder, OWNER_FILE) : this.folder);
  }

  /** For an exit that skipped `close`, such as a crash. */
  private readonly abandon = (): void => {
    killProcessesOf(this.id);
    removeFolder(this.folder);
  };
}
