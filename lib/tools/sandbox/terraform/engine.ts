// Runs cdktf and Terraform, or OpenTofu, on the sandbox's copy of the stacks.
import * as path from "node:path";
import type { Progress } from "../progress";
import type { Running, Workspace } from "../workspace";
import type { Stack } from "./output";

export type EngineName = "terraform" | "tofu";

export interface Change {
  readonly action: "create" | "update" | "replace" | "destroy";
  readonly address: string;
}

const ACTIONS: Readonly<Record<string, Change["action"] | undefined>> = {
  create: "create",
  update: "update",
  delete: "destroy",
};

/** The user's own copy of the cdktf CLI, or else the one beside this package. */
export function findCdktf(): string | undefined {
  try {
    return require.resolve("cdktf-cli/bundle/bin/cdktf", { paths: [process.cwd(), __dirname] });
  } catch {
    return undefined;
  }
}

/** A command may have two words, as `state rm` has, and a flag comes after both. */
const argumentsOf = (command: string, args: readonly string[]): string[] => [
  ...command.split(" "),
  "-no-color",
  ...args,
];

export class Engine {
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

  /** What an apply would do. The plan stays in the stack's folder as `plan`. */
  async plan(stack: Stack): Promise<Change[]> {
    if (/^No changes\./m.test(await this.run(stack, "plan", "-out=plan"))) return [];
    return this.savedChanges(stack);
  }

  /** What the saved plan would do. */
  async savedChanges(stack: Stack): Promise<Change[]> {
    type Plan = { resource_changes?: { address: string; change: { actions: string[] } }[] };
    const shown = await this.workspace.run(`${this.name} show`, "plans", this.program, ["show", "-json", "plan"], {
      cwd: stack.folder,
      env: this.env(),
    });
    return ((JSON.parse(shown) as Plan).resource_changes ?? []).flatMap(({ address, change: { actions } }) => {
      const action = actions.length > 1 ? "replace" : ACTIONS[actions[0] ?? ""];
      return action ? [{ action, address }] : [];
    });
  }

  /** `cdktf deploy` or `cdktf destroy`, of every stack in `outdir`. */
  async cdktf(cli: string, command: "deploy" | "destroy", outdir: string): Promise<void> {
    this.workspace.write("cdktf.json", {
      language: "typescript",
      app: "false",
      projectId: "sandbox",
      sendCrashReports: "false",
    });
    // The provider lock would ask the registry for checksums.
    const flags = [
      "--auto-approve",
      "--skip-synth",
      "--skip-provider-lock",
      "--no-color",
      "--output",
      path.relative(this.workspace.folder, outdir),
    ];
    const env = { ...this.env(), TERRAFORM_BINARY_NAME: this.program };
    await this.workspace.run(`cdktf ${command}`, "cdktf", process.execPath, [cli, command, "*", ...flags], {
      env,
      onOutput: this.report,
    });
  }

  private get program(): string {
    return path.join(this.tools, "bin", this.name);
  }

  private readonly report = (output: string): void => {
    for (const [, type, what] of output.matchAll(
      /(?:^|\s)((?:google_(?:container|compute)|helm)_\w+\.\S+?)(?: \(.*\))?: (\w+) complete/g,
    )) {
      this.progress.note(
        `${what === "Creation" ? "created" : what === "Destruction" ? "destroyed" : "updated"} ${type}`,
      );
    }
  };
}
