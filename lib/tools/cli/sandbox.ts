import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { constants } from "node:os";
import * as path from "node:path";
import { RELEASE_NAME } from "../../cert-manager/components";
import { UserError } from "../../core/errors";
import { packagePath } from "../../core/package";
import { mapValues } from "../../core/terraform/tokens";
import { appIn } from "../app/cdktf-app";
import { DEFAULT_CONFIG } from "../app/default-config";
import { type ChartOptions, checkChartOptions } from "../sandbox/charts";
import { CONTROL_VARIABLE, type Order, serveOrders, type Terminal } from "../sandbox/control";
import { Progress } from "../sandbox/progress";
import { Rehearsal } from "../sandbox/rehearsal";
import type { Sandbox, SandboxOptions } from "../sandbox/sandbox";
import { Workspace } from "../sandbox/workspace";
import { RehearsalReport } from "./rehearsal-report";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const REHEARSE = '#!/bin/sh\nexec "$GKE_PLATFORM_NODE" "$GKE_PLATFORM_CLI" rehearse "$@"\n';

export interface SandboxFlags extends Omit<SandboxOptions, "chart" | "charts"> {
  /** Each is PATH or NAME=PATH. */
  readonly chart?: readonly string[];
  readonly from?: string;
  readonly json?: boolean;
  readonly keep?: boolean;
}

function chartOptions(given: readonly string[] = []): ChartOptions {
  const named = given.map((each) => /^([-a-z0-9]+)=(.*)$/s.exec(each)?.slice(1) ?? [RELEASE_NAME, each]);
  // `rehearse` may run in another folder.
  const paths = mapValues(Object.fromEntries(named) as Record<string, string>, (each) =>
    each === "official" ? each : path.resolve(each),
  );
  const { [RELEASE_NAME]: chart, ...charts } = paths;
  return { chart, charts };
}

function sourceOrDefault(source: string | undefined): string {
  const chosen = source ?? (appIn(".") ? "." : DEFAULT_CONFIG);
  if (existsSync(chosen)) return chosen;
  throw new UserError(`There is no ${chosen}. Name a config, a folder of them, a cdktf app's folder or its cdktf.out.`);
}

function rehearseOrder(
  rehearsal: Rehearsal,
  { source, plan = false, json = false }: Order,
  terminal: Terminal,
): Promise<void> {
  rehearsal.progress.write = terminal.err;
  const report = new RehearsalReport(terminal, json, false);
  const work = async (): Promise<void> =>
    rehearsal.rehearse(await rehearsal.prepare(sourceOrDefault(source)), report, !plan);
  return report.around(work, () => rehearsal.sandbox?.clusters ?? [], false);
}

/** The user's own command, in their own environment but for the first cluster's kubeconfig and what our commands need. */
async function runCommand(rehearsal: Rehearsal, [program = "", ...args]: readonly string[]): Promise<number> {
  const { workspace, tools, clusters, preflightEnv } = rehearsal.sandbox as Sandbox;
  const control = await serveOrders((order, terminal) => rehearseOrder(rehearsal, order, terminal).then(() => 0));
  const env = workspace.own({
    ...process.env,
    ...preflightEnv,
    [CONTROL_VARIABLE]: control.url,
    GKE_PLATFORM_NODE: process.execPath,
    GKE_PLATFORM_CLI: packagePath("dist", "cli", "main.js"),
    PATH: [
      path.dirname(workspace.write("commands/rehearse", REHEARSE, 0o700)),
      path.join(tools, "bin"),
      process.env.PATH,
    ].join(path.delimiter),
    KUBECONFIG: clusters[0]?.controlPlane.kubeconfig ?? workspace.write("empty.kubeconfig", ""),
    KUBECACHEDIR: workspace.directory("home", ".kube", "cache"),
  });
  try {
    const [status, signal] = (await once(spawn(program, args, { env, stdio: "inherit" }), "exit")) as [
      number | null,
      NodeJS.Signals,
    ];
    return status ?? 128 + constants.signals[signal];
  } catch {
    throw new UserError(`The command ${program} could not be started. Check its name.`);
  } finally {
    control.close();
  }
}

export async function sandbox(
  given: readonly string[],
  flags: SandboxFlags,
  command: readonly string[],
): Promise<number> {
  if (process.platform !== "linux") throw new UserError("The sandbox needs Linux. Run it in a container, a VM or WSL.");
  const { keep = false, json = false, from, chart, ...rest } = flags;
  const options = { ...rest, ...chartOptions(chart) };
  const sources = (given.length > 0 ? given : [undefined]).map(sourceOrDefault);
  const workspace = new Workspace();
  const rehearsal = new Rehearsal(workspace, new Progress(console.error), options);
  const report = new RehearsalReport(
    { out: command.length > 0 && !json ? console.error : console.log, err: console.error },
    json,
    true,
  );

  const deploy = async (): Promise<void> => {
    // All are synthesized first, so that a fault in the last does not wait for the deploy of the first.
    const steps = from === undefined ? [] : [await rehearsal.prepare(sources[0] as string, from)];
    for (const source of sources) steps.push(await rehearsal.prepare(source));
    checkChartOptions(options, command.length > 0 ? undefined : steps.flatMap(({ stacks }) => stacks));
    for (const step of steps) await rehearsal.rehearse(step, report, true);
  };
  const work = async (): Promise<number> => {
    await report.around(deploy, () => rehearsal.sandbox?.clusters ?? [], true);
    return command.length > 0 ? runCommand(rehearsal, command) : 0;
  };
  const interrupted = new Promise<number>((resolve) => {
    for (const signal of SIGNALS) process.on(signal, () => resolve(128 + constants.signals[signal]));
  });
  try {
    return await Promise.race([work(), interrupted]);
  } catch (error) {
    if (keep || !(error instanceof UserError) || !error.message.includes(`${workspace.folder}/logs`)) throw error;
    throw new UserError(`${error.message}, which is removed now. Run again with --keep to keep it.`);
  } finally {
    await workspace.close(keep);
    await rehearsal.sandbox?.close();
    if (keep) console.error(`The logs, the output and the state are in ${workspace.folder}`);
  }
}
