// Runs Terraform, or OpenTofu, on the sandbox's copy of the stacks.
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import * as path from "node:path";
import type { Progress } from "../progress";
import type { Running, Workspace } from "../workspace";
import type { Stack } from "./output";
import { changesIn, type PlannedChange } from "./plan";

export type EngineName = "terraform" | "tofu";

const DONE: Readonly<Record<string, string>> = {
  Creation: "created",
  Modifications: "updated",
  Destruction: "destroyed",
  Import: "imported",
};

/** A command may have two words, as `state rm` has, and a flag comes after both. */
const argumentsOf = (command: string, args: readonly string[]): string[] => [
  ...command.split(" "),
  "-no-color",
  ...args,
];

const LOCK_FILE = ".terraform.lock.hcl";

export class Engine {
  /** A folder that `init` has run in, by its backend and providers. */
  private readonly initialized = new Map<string, string>();

  constructor(
    private readonly workspace: Workspace,
    private readonly progress: Progress,
    readonly name: EngineName,
    private readonly tools: string,
    private readonly env: () => NodeJS.ProcessEnv,
  ) {}

  /** For a caller that judges the outcome itself, or interrupts it. */
  start(stack: Stack, command: string, ...args: string[]): Running {
    return this.workspace.start(this.name, this.program, argumentsOf(command, args), {
      cwd: stack.folder,
      env: this.env(),
    });
  }

  run(stack: Stack, command: string, ...args: string[]): Promise<string> {
    const options = { cwd: stack.folder, env: this.env(), onOutput: command === "apply" ? this.report : undefined };
    return this.workspace.run(`${this.name} ${command}`, this.name, this.program, argumentsOf(command, args), options);
  }

  async init(stack: Stack): Promise<void> {
    const { folder, config } = stack;
    const needs = JSON.stringify(config.terraform);
    const earlier = config.module ? undefined : this.initialized.get(needs);
    if (earlier) {
      for (const name of [".terraform", LOCK_FILE].filter((each) => existsSync(path.join(earlier, each)))) {
        cpSync(path.join(earlier, name), path.join(folder, name), { recursive: true });
      }
      return;
    }
    await this.run(stack, "init");
    this.initialized.set(needs, folder);
    // Without checksums, no later command reads 400 MB of providers to verify them.
    const lock = path.join(folder, LOCK_FILE);
    if (existsSync(lock)) writeFileSync(lock, readFileSync(lock, "utf8").replace(/hashes = \[[^\]]*\]/g, ""));
  }

  /** What an apply would do, or nothing if it would do nothing at all. The plan stays in the stack's folder as `plan`. */
  async plan(stack: Stack): Promise<PlannedChange[] | undefined> {
    return /^No changes\./m.test(await this.run(stack, "plan", "-out=plan")) ? undefined : this.savedChanges(stack);
  }

  /** What the saved plan would do. */
  async savedChanges(stack: Stack): Promise<PlannedChange[]> {
    const options = { cwd: stack.folder, env: this.env() };
    return changesIn(
      await this.workspace.run(`${this.name} show`, "plans", this.program, ["show", "-json", "plan"], options),
    );
  }

  get program(): string {
    return path.join(this.tools, "bin", this.name);
  }

  private readonly report = (output: string): void => {
    for (const [, address, what = ""] of output.matchAll(
      /(?:^|\s)((?:google_(?:container|compute)|helm)_\w+\.\S+?)(?: \(.*\))?: (Creation|Modifications|Destruction|Import) complete/g,
    )) {
      this.progress.note(`${DONE[what]} ${address}`);
    }
  };
}
