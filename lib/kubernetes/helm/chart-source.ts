import { existsSync, readFileSync, statSync } from "node:fs";
import * as path from "node:path";
import { TerraformAsset } from "cdktf";
import type { Construct } from "constructs";
import { parseDocument } from "yaml";
import { finding, type Finding } from "../../core/findings/findings";
import { quote } from "../../core/findings/wording";
import { withHome } from "../../core/terraform/paths";
import { encodeText } from "../../core/terraform/text";
import { isToken } from "../../core/terraform/tokens";
import type { HelmChartOptions } from "../props";

export interface ChartSource {
  readonly chart: string;
  readonly version: string | undefined;
  readonly findings: readonly Finding[];
}

export const isRemoteChart = (chart: string): boolean => isToken(chart) || /^[a-z]+:\/\//.test(chart);

/** The version that a chart's folder states, or that an archive's name does. */
export function localChartVersion(chart: string): string | undefined {
  if (statSync(chart).isFile()) return /(v?\d+\.\d+\.\d+)\.tgz$/.exec(chart)?.[1];
  const file = path.join(chart, "Chart.yaml");
  const version = existsSync(file) ? parseDocument(readFileSync(file, "utf8")).get("version") : undefined;
  return typeof version === "string" ? version : undefined;
}

const withoutV = (version: string): string => version.replace(/^v/, "");

export function chartSource(scope: Construct, options: HelmChartOptions, defaultVersion?: string): ChartSource {
  const { chart, repository, version = defaultVersion } = options;
  if (repository !== undefined || isRemoteChart(chart)) {
    const message = "Without a version, each deploy could install another chart. Write `version`.";
    const isPinned = version !== undefined || /\.tgz$|@sha256:/.test(chart);
    return {
      chart: encodeText(chart),
      version,
      findings: isPinned ? [] : [finding("invalid-value", ["chart"], message)],
    };
  }

  const file = path.resolve(withHome(chart));
  const refuse = (message: string): ChartSource => ({
    chart,
    version,
    findings: [finding("chart-not-found", ["chart"], message)],
  });
  if (!existsSync(file)) {
    return refuse(`There is no chart at ${quote(chart)}. Write a chart's folder, its .tgz, or an oci:// reference.`);
  }
  const found = localChartVersion(file);
  if (!found && statSync(file).isDirectory()) {
    return refuse(`${quote(chart)} has no Chart.yaml with a version. Write a chart's folder.`);
  }
  if (found && options.version && !isToken(options.version) && withoutV(found) !== withoutV(options.version)) {
    return refuse(`The chart at ${quote(chart)} is ${found}, and \`version\` says ${version}. Remove \`version\`.`);
  }
  // An asset's path holds a hash of its content, so an edit to the chart shows in the plan.
  return { chart: new TerraformAsset(scope, "chart", { path: file }).path, version: found ?? version, findings: [] };
}
