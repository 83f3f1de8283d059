import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import * as path from "node:path";
import { RELEASE_NAME } from "../../cert-manager/components";
import { UserError } from "../../core/errors";
import { inventoryOf } from "../preflight/inventory";
import type { ChartOptions } from "../sandbox/charts";
import { Progress } from "../sandbox/progress";
import { landedPods, Rehearsal } from "../sandbox/rehearsal";
import type { Sandbox, SandboxOptions } from "../sandbox/sandbox";
import { assumeGiven } from "../sandbox/stand-ins";
import type { Change } from "../sandbox/terraform/engine";
import { Workspace } from "../sandbox/workspace";
import { inspect } from "./check";
import { table } from "./table";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const ACTIONS = ["create", "update", "replace", "destroy"];

export interface SandboxFlags extends Omit<SandboxOptions, keyof ChartOptions> {
  /** Each is PATH or NAME=PATH. */
  readonly chart?: readonly string[];
  readonly keep?: boolean;
}

function chartOptions(given: readonly string[] = []): ChartOptions {
  const named = given.map((each) => /^([-a-z0-9]+)=(.*)$/s.exec(each)?.slice(1) ?? [RELEASE_NAME, each]);
  const { [RELEASE_NAME]: chart, ...charts } = Object.fromEntries(named) as Record<string, string>;
  return { chart, charts };
}

function describeChanges(file: string, changes: readonly Change[]): string {
  const of = (action: string): Change[] => changes.filter((change) => change.action === action);
  const counts = ACTIONS.map((action) => `${of(action).length} to ${action}`).join(", ");
  const rows = ACTIONS.flatMap(of).map(({ action, address }) => [`  ${action}`, address]);
  return `${file}: ${counts}\n${table(rows)}`.trim();
}

async function describePods({ clusters }: Sandbox): Promise<string> {
  const tables = clusters.map(async (cluster) => {
    const rows = (await landedPods(cluster)).map(({ name, status, pool, node }) => [name, status, pool, node]);
    const pods = rows.length > 0 ? table([["POD", "STATUS", "POOL", "NODE"], ...rows]) : "No pod of cert-manager runs.";
    return clusters.length > 1 ? `Cluster ${cluster.name}\n${pods}` : pods;
  });
  return (await Promise.all(tables)).join("\n\n");
}

/** The user's own command, in their own environment but for the first cluster's kubeconfig and what `preflight` needs. */
async function runCommand(
  { workspace, tools, clusters, preflightEnv }: Sandbox,
  [program = "", ...args]: readonly string[],
): Promise<number> {
  const env = workspace.own({
    ...process.env,
    ...preflightEnv,
    PATH: [path.join(tools, "bin"), process.env.PATH].join(path.delimiter),
    KUBECONFIG: clusters[0]?.controlPlane.kubeconfig ?? workspace.write("empty.kubeconfig", ""),
    KUBECACHEDIR: workspace.directory("home", ".kube", "cache"),
  });
  const [status, signal] = (await once(spawn(program, args, { env, stdio: "inherit" }), "exit").catch((): never => {
    throw new UserError(`The command ${program} could not be started. Check its name.`);
  })) as [number | null, NodeJS.Signals];
  return status ?? 128 + constants.signals[signal];
}

export async function sandbox(
  files: readonly string[],
  flags: SandboxFlags,
  command: readonly string[],
): Promise<number> {
  if (process.platform !== "linux") throw new UserError("The sandbox needs Linux. Run it in a container, a VM or WSL.");
  const { keep = false, chart, ...rest } = flags;
  const options = { ...rest, ...chartOptions(chart) };
  const workspace = new Workspace();
  const rehearsal = new Rehearsal(workspace, new Progress(console.error), options);
  const print = command.length > 0 ? console.error : console.log;

  const work = async (): Promise<number> => {
    const opened = await rehearsal.run(files, (file, changes) => print(describeChanges(file, changes)));
    print(await describePods(opened));
    if (command.length === 0) return 0;
    for (const { stack } of files.flatMap(inspect)) {
      const inventory = stack && inventoryOf(stack);
      if (inventory) assumeGiven(inventory, opened.google.assumed);
    }
    return runCommand(opened, command);
  };
  const interrupted = new Promise<number>((resolve) => {
    for (const signal of SIGNALS) process.on(signal, () => resolve(128 + constants.signals[signal]));
  });
  try {
    return await Promise.race([work(), interrupted]);
  } catch (error) {
    if (keep || !(error instanceof UserError) || !error.message.includes(workspace.folder)) throw error;
    throw new UserError(`${error.message}, which is removed now. Run again with --keep to keep it.`);
  } finally {
    await workspace.close(keep);
    await rehearsal.sandbox?.close();
    if (keep) console.error(`The logs, the output and the state are in ${workspace.folder}`);
  }
}
