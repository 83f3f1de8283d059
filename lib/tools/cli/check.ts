import { stringify } from "yaml";
import { UserError } from "../../core/errors";
import { isError } from "../../core/findings/findings";
import { plural } from "../../core/findings/wording";
import { type Amounts, type Demand, demandOf } from "../../google/cluster/demand";
import { GkeCluster } from "../../google/cluster/gke-cluster";
import { type Placement, placementsOf } from "../../kubernetes/scheduling/placement";
import { describeFinding, type Report } from "../../platform/file/report";
import type { PlatformStack } from "../../platform/stack";
import { annotate, toJson } from "./finding-formats";
import { table } from "./table";
import { inspect, type Targets } from "./targets";

interface Inspection extends Report {
  readonly placement: Placement;
  /** Nothing unless the config builds a Standard cluster. */
  readonly demand?: Demand;
}

/** A chart's workload goes by CHART/WORKLOAD. */
function placementIn({ cluster, certManager, charts }: PlatformStack): Placement {
  const prefixes = ["", ...[...charts.keys()].map((name) => `${name}/`)];
  const entries = placementsOf([certManager, ...charts.values()], cluster).flatMap((placement, index) =>
    Object.entries(placement).map(([name, pools]) => [prefixes[index] + name, pools] as const),
  );
  return Object.fromEntries(entries);
}

export function withPlacement(reports: readonly Report[]): Inspection[] {
  return reports.map((report) => ({
    ...report,
    placement: report.stack ? placementIn(report.stack) : {},
    demand: report.stack?.cluster instanceof GkeCluster ? demandOf(report.stack.cluster) : undefined,
  }));
}

function asJson(reports: readonly Inspection[], target: string | undefined, print: boolean): string {
  const [only] = reports;
  const byFile = (key: "placement" | "demand" | "merged"): unknown =>
    only && reports.length === 1 && only.file === target
      ? only[key]
      : Object.fromEntries(reports.map((report) => [report.file, report[key]]));
  const result = {
    findings: reports.flatMap(({ findings }) => findings.map(toJson)),
    acknowledged: reports.flatMap(({ acknowledged }) => acknowledged.map(toJson)),
    placement: byFile("placement"),
    demand: byFile("demand"),
    config: print ? byFile("merged") : undefined,
  };
  return JSON.stringify(result, null, 2);
}

function describeDemand({ start, peak, isPartial }: Demand): string {
  const row = (when: string, { cpus, gpus, ssdGb }: Amounts): string[] => [when, ...[cpus, gpus, ssdGb].map(String)];
  return table([
    [isPartial ? "TAKES AT LEAST" : "TAKES", "CPUS", "GPUS", "SSD GB"],
    row("at its start", start),
    row("at its peak", peak),
  ]);
}

function asText({ file, findings, acknowledged, placement, demand }: Inspection): string {
  const rows = Object.entries(placement).map(([name, pools]) => [name, pools?.join(", ") || "nowhere"]);
  const errors = findings.filter(isError).length;
  const counts = [plural(errors, "error"), plural(findings.length - errors, "warning")];
  if (acknowledged.length > 0) counts.push(`${acknowledged.length} acknowledged`);
  const placed = rows.length > 0 ? table([["WORKLOAD", "CAN RUN ON"], ...rows]) : "";
  return [
    findings.map(describeFinding).join("\n"),
    placed,
    demand && describeDemand(demand),
    `${file}: ${counts.join(", ")}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

function asYaml({ file, merged }: Report): string {
  return merged === undefined ? "" : `--- # ${file.replace(/\s/g, " ")}\n${stringify(merged, { lineWidth: 0 })}`;
}

export interface CheckFlags {
  readonly json?: boolean;
  readonly print?: boolean;
}

export function check(
  { configs, app }: Targets,
  { json = false, print = false }: CheckFlags,
  built: readonly Report[] = configs.flatMap(inspect),
): number {
  const reports = withPlacement(built);
  const findings = reports.flatMap((report) => report.findings);
  if (json) console.log(asJson(reports, configs[0], print));
  else if (print) process.stdout.write(reports.map(asYaml).join(""));
  // Standard output must stay one JSON object, or the configs alone. GitHub's runner reads both streams.
  const say = json || print ? console.error : console.log;
  if (reports.length === 0 && app && !app.failure) {
    say(
      [
        ...app.warnings,
        `The app loads no config. Its synth has 0 errors, ${plural(app.warnings.length, "warning")}`,
      ].join("\n"),
    );
  } else if (!json && !print) say(reports.map(asText).join("\n\n"));
  else if (!json && findings.length > 0) say(findings.map(describeFinding).join("\n"));
  annotate(findings, say);
  if (findings.some(isError)) return 1;
  if (app?.failure) throw new UserError(app.failure);
  return 0;
}
