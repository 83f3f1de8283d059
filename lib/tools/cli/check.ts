import { Construct } from "constructs";
import { formatFinding, formatPath, isError, type LocatedFinding } from "../../core/findings/findings";
import { plural } from "../../core/findings/wording";
import type { Placement } from "../../kubernetes/scheduling/placement";
import { describeFinding, type Report, reportsOn } from "../../platform/file/report";
import { table } from "./table";

interface Inspection extends Report {
  readonly placement: Placement;
}

/** Builds the stacks with no cdktf App, which would create an output folder. */
export function inspect(target: string): Inspection[] {
  const reports = reportsOn(new Construct(undefined as never, ""), target);
  return reports.map((report) => ({ ...report, placement: report.stack?.certManager.placement ?? {} }));
}

function toJson({ severity, code, path, file, line, message, acknowledged }: LocatedFinding): object {
  return { severity, code, path: formatPath(path), file, line, message, reason: acknowledged };
}

function asJson(reports: readonly Inspection[], target: string): string {
  const [only] = reports;
  const placements = Object.fromEntries(reports.map(({ file, placement }) => [file, placement]));
  const result = {
    findings: reports.flatMap(({ findings }) => findings.map(toJson)),
    acknowledged: reports.flatMap(({ acknowledged }) => acknowledged.map(toJson)),
    placement: only?.file === target ? only.placement : placements,
  };
  return JSON.stringify(result, null, 2);
}

function asText({ file, findings, acknowledged, placement }: Inspection): string {
  const rows = Object.entries(placement).map(([name, pools]) => [name, pools?.join(", ") || "nowhere"]);
  const errors = findings.filter(isError).length;
  const counts = [plural(errors, "error"), plural(findings.length - errors, "warning")];
  if (acknowledged.length > 0) counts.push(`${acknowledged.length} acknowledged`);
  const placed = rows.length > 0 ? table([["WORKLOAD", "CAN RUN ON"], ...rows]) : "";
  return [findings.map(describeFinding).join("\n"), placed, `${file}: ${counts.join(", ")}`]
    .filter(Boolean)
    .join("\n\n");
}

/** A workflow command, which GitHub shows on the line in a pull request. */
function asAnnotation(finding: LocatedFinding): string {
  const file = finding.file.replace(/[%\r\n:,]/g, encodeURIComponent);
  const message = formatFinding(finding).replace(/[%\r\n]/g, encodeURIComponent);
  return `::${finding.severity} file=${file},line=${finding.line},title=${finding.code}::${message}`;
}

export function check(target: string, json: boolean): number {
  const reports = inspect(target);
  const findings = reports.flatMap((report) => report.findings);
  console.log(json ? asJson(reports, target) : reports.map(asText).join("\n\n"));
  // The runner reads both streams, and standard output must stay one JSON object.
  if (process.env.GITHUB_ACTIONS === "true") {
    for (const each of findings) (json ? console.error : console.log)(asAnnotation(each));
  }
  return findings.some(isError) ? 1 : 0;
}
