// Rehearses sources in one sandbox, one after another: from synth to the empty plan after the deploy.
import * as path from "node:path";
import { UserError } from "../../core/errors";
import { plural } from "../../core/findings/wording";
import { describeChanges, type DescribedChange } from "./changes/describe";
import { refusedPods } from "./pods";
import type { Progress } from "./progress";
import { releaseFaults } from "./release-checks";
import { type AdoptedStack, Sandbox, type SandboxOptions } from "./sandbox";
import { synthesizeRevision } from "./sources/revision";
import { synthesize } from "./sources/synth";
import type { NotRehearsed } from "./terraform/leave-out";
import { blocksIn, blocksOf, gkeNameOf } from "./terraform/output";
import type { PlannedChange } from "./terraform/plan";
import { cutDown, notRehearsedIn, type RehearsableStack } from "./terraform/rehearsable";
import { StepError, type Workspace } from "./workspace";

/** A source that has been synthesized, and cut down to what can be rehearsed. */
export interface Prepared {
  readonly name: string;
  readonly stacks: readonly RehearsableStack[];
}

export interface Step {
  readonly source: string;
  readonly changes: DescribedChange[];
  readonly notRehearsed: NotRehearsed[];
}

/** Hears of a step while it runs, so that a failure loses nothing that was known before it. */
export interface Observer {
  /** Before its deploy starts. Its changes are added as they are planned. */
  started(step: Step): void;
  /** For each stack, before they are applied. */
  planned(title: string, changes: readonly DescribedChange[]): void;
}

const NOT_THERE_TO_IMPORT = /attempting to import an existing object to\s+"([^]+?)",\s+the/g;

export class Rehearsal {
  sandbox?: Sandbox;
  private prepared = 0;
  /** The last version of each stack that was deployed, by its state's file. */
  private readonly deployed = new Map<string, AdoptedStack>();

  constructor(
    private readonly workspace: Workspace,
    readonly progress: Progress,
    private readonly options: SandboxOptions,
  ) {}

  prepare(source: string, revision?: string): Promise<Prepared> {
    const { workspace, progress } = this;
    const name = (source === "." ? "the app" : source) + (revision ? ` at ${revision}` : "");
    return progress.step(`Synthesizing ${name}`, async () => {
      const outdir = path.join(workspace.folder, `cdktf.out.${++this.prepared}`);
      const synthesized = await (revision
        ? synthesizeRevision(workspace, progress, source, revision, outdir)
        : synthesize(workspace, source, outdir));
      const stacks = await cutDown(synthesized, this.options);
      if (stacks.length === 0) throw new UserError(`${name} has no stack, so there is nothing to rehearse.`);
      for (const { name, config } of stacks) {
        progress.note(
          `the stack ${name} has ${plural([...blocksIn({ resource: config.resource })].length, "resource")} to rehearse`,
        );
      }
      return { name, stacks };
    });
  }

  /** Plans each stack in turn. With `apply`, it deploys each, and confirms that the next plan is empty. */
  async rehearse({ name, stacks: given }: Prepared, observer: Observer, apply: boolean): Promise<void> {
    const sandbox = (this.sandbox ??= await Sandbox.open(this.workspace, this.progress, this.options));
    const stacks = await sandbox.adopt(given);
    const step: Step = {
      source: name,
      changes: [],
      notRehearsed: stacks.flatMap((stack) => this.notRehearsedIn(stack)),
    };
    observer.started(step);
    if (step.notRehearsed.length > 0 && stacks.every(({ config }) => !config.resource && !config.module)) {
      throw new UserError(`All of ${name} is left out, so nothing was rehearsed.`);
    }
    this.noteLostStates(stacks);

    const applied: AdoptedStack[] = [];
    for (const stack of stacks) {
      const title = stacks.length > 1 ? `${name}, the stack ${stack.name}` : name;
      const planned = await this.progress.step(`Planning ${title}`, () => this.plan(sandbox, stack));
      const changes = describeChanges(planned ?? []);
      step.changes.push(...changes);
      observer.planned(title, changes);
      if (!apply) continue;
      this.deployed.set(stack.stateFile, stack);
      if (!planned) continue;
      await this.progress.step(`Deploying ${title} with ${sandbox.engine.name}`, () =>
        this.apply(sandbox, stack, changes),
      );
      applied.push(stack);
    }
    if (!apply) return;
    const faults = await releaseFaults(sandbox, stacks);
    if (faults.length > 0) throw new UserError(faults.join("\n"));
    if (applied.length > 0) {
      await this.progress.step("Confirming that the next plan is empty", () => this.confirm(sandbox, stacks));
    }
  }

  /** With what was left out before and is gone now, which a real deploy would destroy. */
  private notRehearsedIn(stack: AdoptedStack): NotRehearsed[] {
    const earlier = this.deployed.get(stack.stateFile);
    const present = new Set([
      ...stack.leftOut.keys(),
      ...[...blocksIn(stack.config)].map(({ address }) => address),
      ...Object.keys(stack.config.module ?? {}).map((name) => `module.${name}`),
    ]);
    const gone = (earlier ? notRehearsedIn(earlier) : []).filter(
      ({ address }) => !present.has(address) && !/^(data|ephemeral|check)\./.test(address),
    );
    return [
      ...gone.map(({ address }) => ({ address, why: "it is gone from the source, so A REAL DEPLOY DESTROYS IT" })),
      ...notRehearsedIn(stack),
    ];
  }

  private noteLostStates(stacks: readonly AdoptedStack[]): void {
    for (const [file, { name }] of this.deployed) {
      if (stacks.some(({ stateFile }) => stateFile === file)) continue;
      this.progress.note(
        stacks.some((stack) => stack.name === name)
          ? `The stack ${name} keeps its state in another place now, so a deploy starts from an empty one. Move the state first.`
          : `The stack ${name} is not in this source, so a deploy leaves all that it has made running.`,
      );
    }
  }

  private async plan(sandbox: Sandbox, stack: AdoptedStack): Promise<PlannedChange[] | undefined> {
    await sandbox.engine.init(stack);
    for (;;) {
      try {
        return await sandbox.engine.plan(stack);
      } catch (error) {
        const missing =
          error instanceof StepError
            ? [...error.output.matchAll(NOT_THERE_TO_IMPORT)].map(([, address = ""]) => address.replace(/\s/g, ""))
            : [];
        const { import: imports = [] } = stack.config;
        const kept = imports.filter(({ to }) => !missing.some((address) => String(to).includes(address)));
        if (kept.length === imports.length) throw error;
        for (const address of missing) {
          this.progress.note(`The sandbox has nothing to import as ${address}, so it is created.`);
        }
        stack.config.import = kept.length > 0 ? kept : undefined;
        sandbox.save(stack);
      }
    }
  }

  private async apply(sandbox: Sandbox, stack: AdoptedStack, changes: readonly DescribedChange[]): Promise<void> {
    const { config } = stack;
    // A control plane starts while the provider waits for the cluster's grants.
    for (const name of blocksOf(config.resource, "google_container_cluster").map((block) => gkeNameOf(config, block))) {
      if (name) sandbox.google.gke.expect(name);
    }
    try {
      await sandbox.engine.run(stack, "apply", "plan");
    } catch (error) {
      if (!(error instanceof StepError)) throw error;
      const failed = changes.filter(({ address }) => error.output.includes(`  with ${address},`));
      for (const change of failed) change.failed = true;
      const lines = failed.map(
        ({ action, address, statements }) => `Failed to ${action} ${statements[0]?.what ?? address}.`,
      );
      throw new UserError([...lines, ...refusedPods(sandbox), error.message].join("\n"));
    }
  }

  private async confirm({ engine }: Sandbox, stacks: readonly AdoptedStack[]): Promise<void> {
    const left: DescribedChange[] = [];
    for (const stack of stacks) left.push(...describeChanges((await engine.plan(stack)) ?? []));
    if (left.length === 0) return;
    const lines = left.map(
      ({ action, address, statements }) => `${action} ${address} ${statements.map(({ what }) => what).join("; ")}`,
    );
    throw new StepError("The plan after the deploy is not empty", lines.join("\n"), this.workspace.logOf(engine.name));
  }
}
