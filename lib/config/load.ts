import type { Construct } from "constructs";
import { UserError } from "../core/errors";
import type { PlatformStack } from "../stack";
import { describeFinding, isError, reportsOn } from "./report";

/** The stacks of a file or a folder. Throws one error that has every finding, with its file and line. */
export function buildPlatforms(scope: Construct, target: string): PlatformStack[] {
  const reports = reportsOn(scope, target);
  const findings = reports.flatMap((report) => report.findings);
  if (findings.some(isError)) throw new UserError(findings.map(describeFinding).join("\n"));
  return reports.flatMap(({ stack }): PlatformStack[] => (stack ? [stack] : []));
}

/**
 * For the top of a cdktf app: adds one `PlatformStack` for the file, or for each config in the folder.
 * If they have errors, it prints each with its file and line, and ends the process.
 */
export function loadPlatforms(scope: Construct, target: string): PlatformStack[] {
  try {
    return buildPlatforms(scope, target);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    process.stderr.write(`${error.message}\n`);
    return process.exit(1);
  }
}
