// Which charts stand for the remote ones in a rehearsal.
import { cpSync, existsSync, readdirSync } from "node:fs";
import * as path from "node:path";
import { DEFAULT_VERSION, OFFICIAL_CHART, RELEASE_NAME } from "../../cert-manager/components";
import { UserError } from "../../core/errors";
import { suggest } from "../../core/findings/wording";
import { packagePath } from "../../core/package";
import { isRemoteChart, localChartVersion } from "../../kubernetes/helm/chart-source";
import type { Progress } from "./progress";
import { leaveOut } from "./terraform/leave-out";
import { type Block, blocksOf, plainValue, type Stack, type StackConfig } from "./terraform/output";
import type { Workspace } from "./workspace";

export const isCertManagerRelease = (release: Block): boolean => release.name === RELEASE_NAME;

export interface ChartOptions {
  /** For cert-manager: a path, or `official`. */
  readonly chart?: string;
  /** For other releases, by name: a path. */
  readonly charts?: Readonly<Record<string, string>>;
}

const isRemote = ({ repository, chart }: Block): boolean =>
  repository !== undefined || isRemoteChart(String(chart)) || String(chart).includes("${");

export function checkChartOptions({ chart, charts = {} }: ChartOptions, stacks: readonly Stack[]): void {
  for (const each of [...(chart === undefined || chart === "official" ? [] : [chart]), ...Object.values(charts)]) {
    if (existsSync(each) && localChartVersion(each)) continue;
    throw new UserError(
      `There is no chart at ${each}. Give --chart a chart's folder, its NAME-VERSION.tgz, or \`official\`.`,
    );
  }
  const releases = stacks.flatMap(({ config }) => blocksOf(config.resource, "helm_release"));
  const names = releases.map(({ name }) => String(name)).filter((name) => !name.includes("${"));
  const unknown = Object.keys(charts).find((name) => !names.includes(name));
  if (unknown) {
    throw new UserError(`--chart names ${unknown}, and no release has that name. ${suggest(unknown, names)}`);
  }
}

export function outlineChart(workspace: Workspace, version: string): string {
  const folder = workspace.path("charts", `outline-${version}`);
  cpSync(packagePath("charts", "outline"), folder, { recursive: true });
  workspace.write(`charts/outline-${version}/Chart.yaml`, { apiVersion: "v2", name: RELEASE_NAME, version });
  return folder;
}

/** The one step that leaves the machine, and so the one with the user's proxy settings. */
async function pullOfficialChart(workspace: Workspace, tools: string, version: string): Promise<string> {
  const folder = workspace.directory("charts", `official-${version}`);
  const network = Object.entries(process.env).filter(([name]) => /^((https?|no)_proxy|SSL_CERT_\w+)$/i.test(name));
  const env = { ...Object.fromEntries(network), HOME: workspace.directory("home") };
  const args = ["pull", OFFICIAL_CHART, "--version", version, "--destination", folder];
  await workspace.run("Fetching the official chart", "helm", path.join(tools, "bin", "helm"), args, { env });
  return path.join(folder, readdirSync(folder)[0] ?? "");
}

interface Host {
  readonly workspace: Workspace;
  readonly tools: string;
  readonly progress: Progress;
  readonly options: ChartOptions;
}

/** A chart that the config has on disk is used as it is, unless `--chart` names another. */
export async function substituteCharts(
  config: StackConfig,
  { workspace, tools, progress, options }: Host,
): Promise<void> {
  const missing = new Map<string, string>();
  for (const [id, release] of Object.entries(config.resource?.helm_release ?? {})) {
    const name = String(release.name);
    const chart = isCertManagerRelease(release)
      ? options.chart
      : new Map(Object.entries(options.charts ?? {})).get(name);
    const version = plainValue(config, release.version) ?? DEFAULT_VERSION;
    if (chart === undefined && !isRemote(release)) continue;
    delete release.repository;
    if (chart === "official") {
      Object.assign(release, { chart: await pullOfficialChart(workspace, tools, version), version });
    } else if (chart !== undefined) {
      const found = localChartVersion(chart);
      if (found !== version) progress.note(`The chart at ${chart} is ${found}, and stands in for ${version}.`);
      Object.assign(release, { chart: path.resolve(chart), version: found });
    } else if (isCertManagerRelease(release)) {
      progress.note(
        "cert-manager comes from an outline chart: its four workloads and open CRDs. Pass --chart for the real one.",
      );
      Object.assign(release, { chart: outlineChart(workspace, version), version });
    } else {
      missing.set(`helm_release.${id}`, name);
    }
  }
  for (const name of missing.values()) {
    progress.note(`Not rehearsed: the chart ${name} is remote. Pass --chart ${name}=PATH.`);
  }
  for (const address of leaveOut(config, [...missing.keys()])) {
    progress.note(`Not rehearsed: ${address} comes after it.`);
  }
}
