// Rules are validations on constructs. Synth and `check` both read them through `findingsOf`.
import { Annotations } from "cdktf";
import type { IConstruct } from "constructs";
import { kindOf, RULES, type RuleCode } from "./codes";
import { UserError } from "./errors";
import { quote, suggest } from "./wording";

export type Path = readonly (string | number)[];

export interface Problem {
  readonly code: RuleCode;
  /** Into the props of the construct that reports it. */
  readonly path: Path;
  readonly message: string;
}

export interface Finding extends Problem {
  readonly severity: "error" | "warning";
  /** The reason that the user gave. An acknowledged finding stops nothing. */
  readonly acknowledged?: string;
}

export type Problems = Iterable<Problem>;

const rulesOf = new WeakMap<IConstruct, (() => Problems)[]>();
const reasonsOf = new WeakMap<IConstruct, Map<string, string>>();

export function problem(code: RuleCode, path: Path, message: string): Problem {
  return { code, path, message };
}

export function* under(prefix: Path, problems: Problems): Problems {
  for (const each of problems) yield { ...each, path: [...prefix, ...each.path] };
}

export function formatPath(path: Path): string {
  return path.map((key, index): string => (typeof key === "number" ? `[${key}]` : index ? `.${key}` : key)).join("");
}

export function describeProblem({ code, path, message }: Problem): string {
  const [first, ...rest] = message.split("\n");
  return [`${path.length ? `${formatPath(path)}: ` : ""}${first} [${code}]`, ...rest].join("\n");
}

export function toFinding(found: Problem): Finding {
  return { ...found, severity: kindOf(found.code) === "warning" ? "warning" : "error" };
}

/** Registers rules that run at synth, when the whole tree is there to look at. */
export function addRules(construct: IConstruct, rules: () => Problems): void {
  const registered = rulesOf.get(construct);
  if (registered) {
    registered.push(rules);
    return;
  }
  rulesOf.set(construct, [rules]);
  construct.node.addValidation({
    validate(): string[] {
      const open = findingsOf(construct).filter((finding): boolean => finding.acknowledged === undefined);
      const of = (severity: Finding["severity"]): string[] =>
        open.filter((finding): boolean => finding.severity === severity).map(describeProblem);
      for (const warning of of("warning")) Annotations.of(construct).addWarning(warning);
      return of("error");
    },
  });
}

export function findingsOf(construct: IConstruct): Finding[] {
  const problems = (rulesOf.get(construct) ?? []).flatMap((rules): Problem[] => [...rules()]);
  return problems.map((found): Finding => {
    const reasons = construct.node.scopes.map((scope): string | undefined => reasonsOf.get(scope)?.get(found.code));
    return { ...toFinding(found), acknowledged: reasons.findLast(Boolean) };
  });
}

/** Why this acknowledgement is not accepted, if it is not. */
export function acknowledgementFault(code: string, reason: string): string | undefined {
  if (!Object.hasOwn(RULES, code)) return `${quote(code)} is not a rule. ${suggest(code, Object.keys(RULES))}`;
  if (kindOf(code as RuleCode) === "malformed") {
    return `\`${code}\` marks a malformed config, which cannot be acknowledged. Fix the config instead.`;
  }
  return reason.trim() ? undefined : `Say why \`${code}\` does not apply: the reason is for the next reader.`;
}

/** Lets every finding with this code pass, in `scope` and below it. */
export function acknowledge(scope: IConstruct, code: RuleCode, reason: string): void {
  const fault = acknowledgementFault(code, reason);
  if (fault) throw new UserError(`[${scope.node.path}] ${fault}`);
  reasonsOf.set(scope, (reasonsOf.get(scope) ?? new Map<string, string>()).set(code, reason));
}
