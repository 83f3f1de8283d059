import { appendFileSync } from "node:fs";
import * as path from "node:path";
import type { Construct } from "constructs";
import { UserError } from "../../core/errors";
import { isError, type LocatedFinding } from "../../core/findings/findings";
import type { PlatformStack } from "../stack";
import { describeFinding, reportsOn } from "./report";

/** @internal Names a file that gets each target as a line of JSON. So `check` learns what an app loads. */
export const LOADED_VARIABLE = "GKE_PLATFORM_LOADED";

export interface LoadedPlatforms {
  /** One for each config that a stack could be built from. Do not synthesize them if any finding is an error. */
  readonly stacks: PlatformStack[];
  /** The errors and the warnings that are not acknowledged, each with its file and line. */
  readonly findings: LocatedFinding[];
}

/** Adds one `PlatformStack` for the file, or for each config in the folder. It prints nothing and ends nothing. */
export function readPlatforms(scope: Construct, target: string): LoadedPlatforms {
  const record = process.env[LOADED_VARIABLE];
  if (record) appendFileSync(record, `${JSON.stringify(path.resolve(target))}\n`);
  const reports = reportsOn(scope, target);
  return { stacks: reports.flatMap(({ stack }) => stack ?? []), findings: reports.flatMap(({ findings }) => findings) };
}

/** @internal Throws one error that has every finding. */
export function buildPlatforms(scope: Construct, target: string): PlatformStack[] {
  const { stacks, findings } = readPlatforms(scope, target);
  if (findings.some(isError)) throw new UserError(findings.map(describeFinding).join("\n"));
  return stacks;
}

/** As `readPlatforms`, for the top of a cdktf app: if there are errors, it prints each finding and ends the process. */
export function loadPlatforms(scope: Construct, target: string): PlatformStack[] {
  try {
    return buildPlatforms(scope, target);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    process.stderr.write(`${error.message}\n`);
    return process.exit(1);
  }
}
