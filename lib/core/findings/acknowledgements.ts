// An acknowledgement names a rule as `code`, or the findings of a rule at and under one path as `code@path`.
import { kindOf, RULES, type RuleCode } from "./codes";
import { quote, suggest } from "./wording";

export type Acknowledgement = RuleCode | `${RuleCode}@${string}`;

export function parseAcknowledgement(acknowledgement: string): { code: string; path?: string } {
  const [code = "", ...path] = acknowledgement.split("@");
  return { code, path: path.length > 0 ? path.join("@") : undefined };
}

/** Why this acknowledgement is not accepted, if it is not. */
export function acknowledgementObjection(acknowledgement: string, reason: string): string | undefined {
  const { code, path } = parseAcknowledgement(acknowledgement);
  if (!Object.hasOwn(RULES, code)) return `${quote(code)} is not a rule. ${suggest(code, Object.keys(RULES))}`;
  if (kindOf(code as RuleCode) === "malformed") {
    return `\`${code}\` marks a malformed config, which cannot be acknowledged. Fix the config instead.`;
  }
  if (path === "") {
    return `${quote(acknowledgement)} has no path. Write the finding's path after the @, or remove the @.`;
  }
  return reason.trim() ? undefined : `Say why \`${code}\` does not apply: the reason is for the next reader.`;
}

/** Whether the acknowledgement is about a finding with this code and path. */
export function concerns(acknowledgement: string, code: RuleCode, path: string): boolean {
  const given = parseAcknowledgement(acknowledgement);
  if (given.code !== code) return false;
  return given.path === undefined || [".", "["].some((next) => (path + next).startsWith(given.path + next));
}

/** The acknowledgement that names this finding and no other. */
export const exactly = (code: RuleCode, path: string): string => (path ? `${code}@${path}` : code);
