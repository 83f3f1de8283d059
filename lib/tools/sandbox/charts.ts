// Which chart stands for cert-manager's in a rehearsal.
import { cpSync, existsSync, readdirSync } from "node:fs";
import * as path from "node:path";
import { DEFAULT_VERSION, OFFICIAL_CHART, RELEASE_NAME } from "../../cert-manager/components";
import { UserError } from "../../core/errors";
import { packagePath } from "../../core/package";
import { isRemoteChart, localChartVersion } from "../../kubernetes/helm/chart-source";
import type { Progress } from "./progress";
import { type Block, blocksOf, plainValue, type StackConfig } from "./terraform/output";
import type { Workspace } from "./workspace";

export const isCertManagerRelease = (release: Block): boolean => release.name === RELEASE_NAME;

export function checkChartOption(chart: string | undefined): void {
  if (chart === undefined || chart === "official" || (existsSync(chart) && localChartVersion(chart))) return;
  throw new UserError(
    `There is no chart at ${chart}. Give --chart a chart's folder, its NAME-VERSION.tgz, or \`official\`.`,
  );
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

/** A chart that the config has on disk is used as it is, unless `--chart` names another. */
export async function substituteChart(
  config: StackConfig,
  chart: string | undefined,
  { workspace, tools, progress }: { workspace: Workspace; tools: string; progress: Progress },
): Promise<void> {
  for (const release of blocksOf(config.resource, "helm_release").filter(isCertManagerRelease)) {
    const version = plainValue(config, release.version) ?? DEFAULT_VERSION;
    const isRemote =
      release.repository !== undefined || isRemoteChart(String(release.chart)) || String(release.chart).includes("${");
    if (chart === undefined && !isRemote) continue;
    delete release.repository;
    if (chart === undefined) {
      progress.note(
        "cert-manager comes from an outline chart: its four workloads and open CRDs. Pass --chart for the real one.",
      );
      Object.assign(release, { chart: outlineChart(workspace, version), version });
    } else if (chart === "official") {
      Object.assign(release, { chart: await pullOfficialChart(workspace, tools, version), version });
    } else {
      const found = localChartVersion(chart);
      if (found !== version) progress.note(`The chart at ${chart} is ${found}, and stands in for ${version}.`);
      Object.assign(release, { chart: path.resolve(chart), version: found });
    }
  }
}
