// Drives a sandbox step by step, for tests and benchmarks that go further than a rehearsal does.
import { cpSync, existsSync, renameSync, rmSync } from "node:fs";
import { App } from "cdktf";
import type { SimulatedCluster } from "../lib/tools/sandbox/cluster/simulated-cluster";
import { Progress } from "../lib/tools/sandbox/progress";
import { type AdoptedStack, Sandbox, type SandboxOptions } from "../lib/tools/sandbox/sandbox";
import { synthConfig } from "../lib/tools/sandbox/sources/synth";
import { readStacks, type Stack } from "../lib/tools/sandbox/terraform/output";
import type { Change } from "../lib/tools/sandbox/terraform/plan";
import { cutDown } from "../lib/tools/sandbox/terraform/rehearsable";
import { type Running, Workspace } from "../lib/tools/sandbox/workspace";

/** A config, a config's file, or a function that adds stacks to an app. */
export type Source = object | string | ((app: App) => unknown);

export class Rig {
  static async open(options: SandboxOptions = {}): Promise<Rig> {
    const workspace = new Workspace();
    try {
      return new Rig(await Sandbox.open(workspace, new Progress(() => undefined), options));
    } catch (error) {
      await workspace.close(false);
      throw error;
    }
  }

  stacks: AdoptedStack[] = [];
  outdir = "";
  private loads = 0;

  private constructor(readonly sandbox: Sandbox) {}

  get stack(): AdoptedStack {
    return this.stacks[0] as AdoptedStack;
  }

  get cluster(): SimulatedCluster {
    return this.sandbox.clusters[0] as SimulatedCluster;
  }

  /** Synthesizes the next version of the stacks, onto the same state. */
  async load(source: Source, helmTimeout?: number): Promise<this> {
    const { workspace } = this.sandbox;
    const outdir = this.nextOutdir();
    if (typeof source === "function") {
      const app = new App({ outdir });
      (source as (app: App) => unknown)(app);
      app.synth();
    } else {
      synthConfig(typeof source === "string" ? source : workspace.write("platform.json", source), outdir);
    }
    return this.adopt(helmTimeout);
  }

  /** The same for stacks that were synthesized elsewhere, such as by an earlier release. */
  loadSynthesized(folder: string): Promise<this> {
    cpSync(folder, this.nextOutdir(), { recursive: true });
    return this.adopt();
  }

  private nextOutdir(): string {
    return (this.outdir = this.sandbox.workspace.directory(`cdktf.out.${++this.loads}`));
  }

  private async adopt(helmTimeout?: number): Promise<this> {
    const [earlier, stacks] = [this.stacks, await cutDown(readStacks(this.outdir), this.sandbox.options)];
    // As the manual says to, the state of a lone stack is moved when its name or its bucket changes.
    if (earlier.length === 1 && stacks.length === 1 && existsSync(this.stack.stateFile)) {
      renameSync(this.stack.stateFile, this.sandbox.states.fileOf(stacks[0] as Stack));
    }
    // What comes to be left out is destroyed, so that the cluster is as a fresh deploy leaves it.
    this.stacks = await this.sandbox.adopt(
      stacks.map((stack) => ({ ...stack, leftOut: new Map() })),
      helmTimeout,
    );
    for (const stack of this.stacks) await this.sandbox.engine.init(stack);
    return this;
  }

  async apply(...args: string[]): Promise<void> {
    for (const stack of this.stacks) await this.sandbox.engine.run(stack, "apply", "-auto-approve", ...args);
  }

  async deploy(source: Source): Promise<void> {
    await (await this.load(source)).apply();
  }

  /** What was deployed stays, and the next deploy knows nothing of it. */
  loseState(): void {
    for (const { stateFile } of this.stacks) rmSync(stateFile, { force: true });
  }

  async destroy(): Promise<void> {
    for (const stack of this.stacks.toReversed()) await this.sandbox.engine.run(stack, "destroy", "-auto-approve");
  }

  async plan(): Promise<Change[]> {
    const changes: Change[] = [];
    for (const stack of this.stacks) changes.push(...((await this.sandbox.engine.plan(stack)) ?? []));
    return changes.map(({ action, address }) => ({ action, address }));
  }

  start(command: string, ...args: string[]): Running {
    return this.sandbox.engine.start(this.stack, command, ...args);
  }

  /** The errors, on one line, of a command that must fail. The rest of its output names every guard as it refreshes it. */
  async failure(command: string, ...args: string[]): Promise<string> {
    const { status, output, stderr } = await this.start(command, ...args).done;
    if (status === 0) throw new Error(`${command} did not fail:\n${output}`);
    return stderr.replace(/\s+/g, " ");
  }

  kubectl(...args: string[]): Promise<string> {
    return this.sandbox.tool("kubectl", args, this.cluster);
  }

  async close(): Promise<void> {
    await this.sandbox.close();
    await this.sandbox.workspace.close(false);
  }
}

export async function withRig<T>(options: SandboxOptions, use: (rig: Rig) => Promise<T>): Promise<T> {
  const rig = await Rig.open(options);
  try {
    return await use(rig);
  } finally {
    await rig.close();
  }
}
