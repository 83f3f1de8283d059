// One `gke-platform sandbox` run, from synth to where the pods landed.
import { COMPONENT_LABEL, COMPONENTS } from "../../cert-manager/components";
import { UserError } from "../../core/errors";
import type { V1Node, V1Pod } from "../kube-api/types";
import { checkChartOptions } from "./charts";
import { podPath } from "./cluster/kubelets";
import { GROUP_ANNOTATION } from "./cluster/nodes";
import type { SimulatedCluster } from "./cluster/simulated-cluster";
import { poll } from "./loopback";
import type { Progress } from "./progress";
import { releaseFaults } from "./release-checks";
import { safeStacks, Sandbox, type SandboxOptions } from "./sandbox";
import { synthApp, synthConfig } from "./synth";
import { type Change, findCdktf } from "./terraform/engine";
import { readStacks, type Stack } from "./terraform/output";
import { StepError, type Workspace } from "./workspace";

export interface LandedPod {
  readonly name: string;
  readonly workload: string;
  readonly status: string;
  readonly node: string;
  readonly pool: string;
}

const isJobPod = ({ metadata }: V1Pod): boolean => metadata?.ownerReferences?.[0]?.kind === "Job";
const componentOf = ({ metadata }: V1Pod): string => metadata?.labels?.[COMPONENT_LABEL] ?? "";

/** cert-manager's pods, with the last pod of its Job, which Helm has deleted by now. */
export async function landedPods({ client, kubelets }: SimulatedCluster): Promise<LandedPod[]> {
  const list = (): Promise<V1Pod[]> =>
    client.list("/api/v1/pods", { labelSelector: "app.kubernetes.io/instance=cert-manager" });
  await poll(
    async () =>
      (await list()).every(({ status, metadata }) => status?.phase !== "Pending" && !metadata?.deletionTimestamp),
    10,
  );
  const nodes = await client.list<V1Node>("/api/v1/nodes");
  const lastJob = [...kubelets.started.values()]
    .filter((pod) => isJobPod(pod) && componentOf(pod) === "startupapicheck")
    .slice(-1);
  const pods = new Map([...lastJob, ...(await list())].map<[string, V1Pod]>((pod) => [podPath(pod), pod]));
  const order = (pod: V1Pod): number => (COMPONENTS as readonly string[]).indexOf(componentOf(pod));
  return [...pods.values()]
    .sort((a, b) => order(a) - order(b))
    .map((pod) => {
      const node = pod.spec?.nodeName ?? "";
      const pool =
        nodes.find(({ metadata }) => metadata?.name === node)?.metadata?.annotations?.[GROUP_ANNOTATION] ?? "";
      return {
        name: pod.metadata?.name ?? "",
        workload: componentOf(pod),
        status: pod.status?.phase ?? "",
        node,
        pool,
      };
    });
}

/** Helm says only that it timed out. The scheduler knows why. */
export function refusedPods({ clusters }: Sandbox): string[] {
  const pods = clusters.flatMap(({ kubelets }) => [...kubelets.refused.values()]);
  return pods.map(
    ({ metadata, status }) => `The pod ${metadata?.name} stayed Pending: ${status?.conditions?.[0]?.message}`,
  );
}

export class Rehearsal {
  private opened?: Sandbox;

  constructor(
    private readonly workspace: Workspace,
    private readonly progress: Progress,
    private readonly options: SandboxOptions,
  ) {}

  get sandbox(): Sandbox | undefined {
    return this.opened;
  }

  /** Deploys each file in turn, or with none the app in this folder. `onChange` hears what each later file changes. */
  async run(files: readonly string[], onChange: (file: string, changes: Change[]) => void): Promise<Sandbox> {
    const sources = files.length > 0 ? files : [undefined];
    const outdirs: string[] = [];
    // All are synthesized first, so that a fault in the last does not wait for the deploy of the first.
    for (const file of sources) {
      outdirs.push(await this.synth(file, this.workspace.directory(`cdktf.out.${outdirs.length + 1}`)));
    }

    checkChartOptions(this.options, outdirs.flatMap(readStacks));

    const sandbox = (this.opened = await Sandbox.open(this.workspace, this.progress, this.options));
    for (const [index, outdir] of outdirs.entries()) {
      const name = sources[index] ?? "the app";
      const stacks = await sandbox.adopt(outdir);
      if (index > 0) {
        onChange(
          name,
          await this.progress.step(`Planning the change to ${name}`, () => this.plan(sandbox, stacks, true)),
        );
      }
      await this.progress.step(`Deploying ${name} with ${sandbox.engine.name}`, () =>
        this.deploy(sandbox, stacks, outdir),
      );
      const faults = await releaseFaults(sandbox, stacks);
      if (faults.length > 0) throw new UserError(faults.join("\n"));
      const left = await this.progress.step("Confirming that the next plan is empty", () =>
        this.plan(sandbox, stacks, false),
      );
      if (left.length === 0) continue;
      const lines = left.map(({ action, address }) => `${action} ${address}`).join("\n");
      throw new StepError("The plan after the deploy is not empty", lines, this.workspace.logOf(sandbox.engine.name));
    }
    return sandbox;
  }

  private synth(file: string | undefined, outdir: string): Promise<string> {
    return this.progress.step(`Synthesizing ${file ?? "the app"}`, async () => {
      if (file === undefined) await synthApp(this.workspace, process.cwd(), outdir);
      else synthConfig(file, outdir);
      for (const { name, config } of safeStacks(outdir)) {
        const count = Object.values(config.resource ?? {}).flatMap((blocks) => Object.keys(blocks ?? {})).length;
        this.progress.note(`the stack ${name} has ${count} resources`);
      }
      return outdir;
    });
  }

  private async plan({ engine }: Sandbox, stacks: readonly Stack[], isNew: boolean): Promise<Change[]> {
    const changes: Change[] = [];
    for (const stack of stacks) {
      if (isNew) await engine.run(stack, "init");
      changes.push(...(await engine.plan(stack)));
    }
    return changes;
  }

  private async deploy(sandbox: Sandbox, stacks: readonly Stack[], outdir: string): Promise<void> {
    const { engine } = sandbox;
    const cdktf = findCdktf();
    try {
      if (cdktf) return await engine.cdktf(cdktf, "deploy", outdir);
      this.progress.note(`cdktf-cli is not installed here, so ${engine.name} runs without it.`);
      for (const stack of stacks) {
        await engine.run(stack, "init");
        await engine.run(stack, "apply", "-auto-approve");
      }
    } catch (error) {
      if (!(error instanceof StepError)) throw error;
      throw new UserError([...refusedPods(sandbox), error.message].join("\n"));
    }
  }
}
