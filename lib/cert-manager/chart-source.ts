import { existsSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";
import { TerraformAsset } from "cdktf";
import type { Construct } from "constructs";
import { parseDocument } from "yaml";
import { encodeText } from "../core/encode";
import { type Problem, problem } from "../core/findings";
import { isToken } from "../core/tokens";
import { quote } from "../core/wording";
import { DEFAULT_VERSION } from "./components";

/** A whole reference, so that no local folder named cert-manager can shadow it. */
export const OFFICIAL_CHART = "oci://quay.io/jetstack/charts/cert-manager";

export interface ChartSource {
  readonly chart: string;
  readonly version: string;
  readonly problems: readonly Problem[];
}

export const isRemoteChart = (chart: string): boolean => isToken(chart) || /^[a-z]+:\/\//.test(chart);

/** The version that a chart's folder states, or that an archive's name does. */
export function localChartVersion(chart: string): string | undefined {
  if (statSync(chart).isFile()) return /(v?\d+\.\d+\.\d+)\.tgz$/.exec(chart)?.[1];
  const file = path.join(chart, "Chart.yaml");
  const version = existsSync(file) ? parseDocument(readFileSync(file, "utf8")).get("version") : undefined;
  return typeof version === "string" ? version : undefined;
}

const withV = (version: string): string => version.replace(/^(?=\d)/, "v");

export function chartSource(scope: Construct, chart: string = OFFICIAL_CHART, wanted?: string): ChartSource {
  const version = withV(wanted ?? DEFAULT_VERSION);
  if (isRemoteChart(chart)) return { chart: encodeText(chart), version, problems: [] };

  const file = path.resolve(chart.replace(/^~(?=\/)/, homedir()));
  const refuse = (message: string): ChartSource => ({
    chart,
    version,
    problems: [problem("chart-not-found", ["chart"], message)],
  });
  if (!existsSync(file)) {
    return refuse(`There is no chart at ${quote(chart)}. Write a chart's folder, its .tgz, or an oci:// reference.`);
  }
  const found = localChartVersion(file);
  if (!found && statSync(file).isDirectory()) {
    return refuse(`${quote(chart)} has no Chart.yaml with a version. Write a chart's folder.`);
  }
  if (found && wanted && !isToken(wanted) && withV(found) !== version) {
    return refuse(`The chart at ${quote(chart)} is ${found}, and \`version\` says ${wanted}. Remove \`version\`.`);
  }
  // An asset's path holds a hash of its content, so an edit to the chart shows in the plan.
  return {
    chart: new TerraformAsset(scope, "chart", { path: file }).path,
    version: withV(found ?? version),
    problems: [],
  };
}
