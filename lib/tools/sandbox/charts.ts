// Which charts stand for the remote ones in a rehearsal.
import { cpSync, existsSync, readdirSync } from "node:fs";
import * as path from "node:path";
import { CERT_MANAGER_NOTE, DEFAULT_VERSION, OFFICIAL_CHART, RELEASE_NAME } from "../../cert-manager/components";
import { UserError } from "../../core/errors";
import { suggest } from "../../core/findings/wording";
import { packagePath } from "../../core/package";
import { digest } from "../../core/terraform/names";
import { isRemoteChart, localChartVersion } from "../../kubernetes/helm/chart-source";
import type { Progress } from "./progress";
import { type Block, blocksIn, blocksOf, noteOf, plainValue, type StackConfig } from "./terraform/output";
import type { Workspace } from "./workspace";

export const isCertManagerRelease = (release: Block): boolean =>
  release.name === RELEASE_NAME || noteOf(release, CERT_MANAGER_NOTE) === true;

/** Starts the description of a release whose chart was given by path. The version that the config names follows. */
export const STANDS_IN = "Stands in for ";

export interface ChartOptions {
  /** For cert-manager: a path, or `official`. */
  readonly chart?: string;
  /** For other releases, by name: a path. */
  readonly charts?: Readonly<Record<string, string>>;
  /** Downloads every remote chart that is not given by path. */
  readonly fetchCharts?: boolean;
}

const isRemote = ({ repository, chart }: Block): boolean =>
  repository !== undefined || isRemoteChart(String(chart)) || String(chart).includes("${");

/** Without `stacks`, a name may be of a release that a later source brings. */
export function checkChartOptions(
  { chart, charts = {} }: ChartOptions,
  stacks: readonly { readonly releaseNames: readonly string[] }[] | undefined,
): void {
  for (const each of [...(chart === undefined || chart === "official" ? [] : [chart]), ...Object.values(charts)]) {
    if (existsSync(each) && localChartVersion(each)) continue;
    throw new UserError(
      `There is no chart at ${each}. Give --chart a chart's folder, its NAME-VERSION.tgz, or \`official\`.`,
    );
  }
  if (!stacks) return;
  const names = stacks.flatMap(({ releaseNames }) => releaseNames).filter((name) => !name.includes("${"));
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

/** The one step that leaves the machine, and only when asked to. So it has the user's proxy and registry logins. */
async function pullChart({ workspace, tools }: Host, name: string, source: readonly string[]): Promise<string> {
  const folder = workspace.directory("charts", `pulled-${digest(source.join(" "))}`);
  const env = { ...process.env, HELM_CACHE_HOME: workspace.directory("charts", "cache") };
  if (readdirSync(folder).length === 0) {
    await workspace.run(
      `Fetching the chart ${name}`,
      "helm",
      path.join(tools, "bin", "helm"),
      ["pull", `--destination=${folder}`, ...source],
      { env },
    );
  }
  return path.join(folder, readdirSync(folder)[0] ?? "");
}

/** As `helm pull` takes it. Nothing if only Terraform will know where the chart is. */
function pullArguments(config: StackConfig, release: Block): string[] | undefined {
  const [chart, repository, version] = [release.chart, release.repository ?? "", release.version ?? ""].map((each) =>
    plainValue(config, each),
  );
  if (chart === undefined || repository === undefined || version === undefined) return undefined;
  const isRegistry = repository.startsWith("oci://");
  return [
    ...(version ? [`--version=${version}`] : []),
    ...(repository && !isRegistry ? [`--repo=${repository}`] : []),
    "--",
    isRegistry ? `${repository.replace(/\/$/, "")}/${chart}` : chart,
  ];
}

const givenFor = (release: Block, { chart, charts = {} }: ChartOptions): string | undefined =>
  isCertManagerRelease(release) ? chart : new Map(Object.entries(charts)).get(String(release.name));

/** Pairs of an address and why it cannot be rehearsed. */
export function* missingCharts(config: StackConfig, options: ChartOptions): Iterable<[string, string]> {
  for (const { address, kind, type, block } of blocksIn(config)) {
    if (!type.startsWith("helm_") || !isRemote(block)) continue;
    if (kind !== type) yield [address, "its chart is remote"];
    else if (isCertManagerRelease(block) || givenFor(block, options)) continue;
    else if (!options.fetchCharts || !pullArguments(config, block)) {
      yield [
        address,
        `the chart ${String(block.name)} is remote. Pass --chart ${String(block.name)}=PATH${options.fetchCharts ? "" : ", or --fetch-charts"}`,
      ];
    }
  }
}

interface Host {
  readonly workspace: Workspace;
  readonly tools: string;
  readonly progress: Progress;
  readonly options: ChartOptions;
}

/** A chart that the config has on disk is used as it is, unless `--chart` names another. */
export async function substituteCharts(config: StackConfig, host: Host): Promise<void> {
  const { workspace, progress, options } = host;
  for (const release of blocksOf(config.resource, "helm_release")) {
    const chart = givenFor(release, options);
    if (chart === undefined && !isRemote(release)) continue;
    const version = plainValue(config, release.version) ?? DEFAULT_VERSION;
    const ownSource = chart === undefined && options.fetchCharts ? pullArguments(config, release) : undefined;
    const source = chart === "official" ? [`--version=${version}`, OFFICIAL_CHART] : ownSource;
    for (const key of Object.keys(release)) if (key.startsWith("repository")) Reflect.deleteProperty(release, key);
    if (source) {
      const file = await pullChart(host, String(release.name), source);
      Object.assign(release, { chart: file, version: localChartVersion(file) });
    } else if (chart !== undefined) {
      const found = localChartVersion(chart);
      if (found !== version) progress.noteOnce(`The chart at ${chart} is ${found}, and stands in for ${version}.`);
      // Another version in the config must still show as a change.
      Object.assign(release, { chart: path.resolve(chart), version: found, description: STANDS_IN + version });
    } else {
      progress.noteOnce(
        "cert-manager comes from an outline chart: its four workloads and open CRDs. Pass --chart for the real one.",
      );
      Object.assign(release, { chart: outlineChart(workspace, version), version });
    }
  }
}
