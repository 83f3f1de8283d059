import { UserError } from "../../core/errors";
import { finding, isError, type ShownFinding } from "../../core/findings/findings";
import { plural, quote, suggest } from "../../core/findings/wording";
import { describeFinding } from "../../platform/file/report";
import { GoogleClient, sandboxAccess } from "../preflight/google-client";
import { type Inventory, inventoryOf, mergeNeeds, needsOf } from "../preflight/inventory";
import { askGoogle } from "../preflight/preflight";
import { PREFLIGHT_CODES } from "../preflight/question";
import { check } from "./check";
import { annotate, toJson } from "./finding-formats";
import { inspect, requireConfigs, type Targets } from "./targets";

export interface PreflightFlags {
  readonly json?: boolean;
  readonly permissions?: boolean;
  readonly skipPermissions?: boolean;
  readonly stack?: string;
}

function printPermissions(inventories: readonly Inventory[], json: boolean): void {
  const needs = mergeNeeds(inventories.flatMap(needsOf));
  const entries = needs.map(({ resource, permissions }) => [resource, permissions] as const);
  if (json) console.log(JSON.stringify({ permissions: Object.fromEntries(entries) }, null, 2));
  else for (const [resource, permissions] of entries) console.log([`# On ${resource}`, ...permissions].join("\n"));
}

export async function preflight(
  targets: Targets,
  { json = false, permissions = false, skipPermissions = false, stack }: PreflightFlags,
): Promise<number> {
  const all = requireConfigs(targets).flatMap(inspect);
  if (all.some(({ findings }) => findings.some(isError))) return check(targets, { json }, all);
  const reports = all.filter((report) => stack === undefined || report.stack?.node.id === stack);
  if (stack !== undefined && reports.length === 0) {
    throw new UserError(
      `No config is of the stack ${quote(stack)}. ${suggest(
        stack,
        all.flatMap((report) => report.stack?.node.id ?? []),
      )}`,
    );
  }
  const stacks = reports.map((report) => ({ report, inventory: report.stack && inventoryOf(report.stack) }));
  if (permissions) {
    printPermissions(
      stacks.flatMap(({ inventory }) => inventory ?? []),
      json,
    );
    return 0;
  }

  const findings: ShownFinding[] = [];
  const summaries: string[] = [];
  let passed = 0;
  for (const { report, inventory } of stacks) {
    const verdict =
      inventory &&
      (await askGoogle(inventory, await GoogleClient.signIn(inventory.project, sandboxAccess()), skipPermissions));
    const own = (verdict?.findings ?? []).map(({ fault: [code, message], path }) => ({
      ...report.locate(finding("invalid-value", path, message)),
      code,
      severity: PREFLIGHT_CODES[code],
    }));
    const [errors, unchecked] = [own.filter(isError).length, own.filter(({ code }) => code === "unchecked").length];
    const counts = [
      plural(errors, "error"),
      plural(own.length - errors - unchecked, "warning"),
      `${unchecked} unchecked`,
      `${verdict?.passed} passed`,
    ];
    summaries.push(
      `${report.file}: ${verdict ? counts.join(", ") : "it uses nothing of Google Cloud, so there is nothing to ask"}`,
    );
    findings.push(...own);
    passed += verdict?.passed ?? 0;
  }
  const text = [findings.map(describeFinding).join("\n"), summaries.join("\n")].filter(Boolean).join("\n\n");
  console.log(json ? JSON.stringify({ findings: findings.map(toJson), passed }, null, 2) : text);
  annotate(findings, json ? console.error : console.log);
  return findings.some(isError) ? 1 : 0;
}
