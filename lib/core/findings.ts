// Rules are validations on constructs. Synth and `check` both read them through `findingsOf`.
import { Annotations } from "cdktf";
import type { IConstruct } from "constructs";
import { type Acknowledgement, acknowledgementFault, concerns, exactly } from "./acknowledgements";
import { kindOf, type RuleCode } from "./codes";
import { UserError } from "./errors";

export type Path = readonly (string | number)[];

export interface Problem {
  readonly code: RuleCode;
  /** Into the props of the construct that reports it. */
  readonly path: Path;
  readonly message: string;
  /** Only an acknowledgement with its whole path lets it pass. */
  readonly losesData?: boolean;
}

/** A construct whose props hold those of the constructs inside it, as a stack's do. */
export interface PropsOwner extends IConstruct {
  pathInProps(construct: IConstruct, path: Path): Path;
}

export interface Finding extends Problem {
  readonly severity: "error" | "warning";
  /** The reason that the user gave. An acknowledged finding stops nothing. */
  readonly acknowledged?: string;
}

export type Problems = Iterable<Problem>;

const UNUSED = "acknowledgement-unused";

const rulesOf = new WeakMap<IConstruct, (() => Problems)[]>();
const reasonsOf = new WeakMap<IConstruct, Map<string, string>>();

export function problem(code: RuleCode, path: Path, message: string): Problem {
  return { code, path, message };
}

export function losingData(found: Problem): Problem {
  return { ...found, losesData: true };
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

const problemsOf = (construct: IConstruct): Problem[] =>
  (rulesOf.get(construct) ?? []).flatMap((rules) => [...rules()]);

/** A finding's path as an acknowledgement on `scope` writes it. */
function pathFrom(scope: IConstruct, construct: IConstruct, { path }: Problem): string {
  return formatPath((scope as Partial<PropsOwner>).pathInProps?.(construct, path) ?? path);
}

/** The acknowledgement nearest to the construct decides. */
function judge(construct: IConstruct, found: Problem): Finding {
  const finding = toFinding(found);
  let tooWide: string | undefined;
  for (const scope of construct.node.scopes.toReversed()) {
    for (const [acknowledgement, reason] of reasonsOf.get(scope) ?? []) {
      const path = pathFrom(scope, construct, found);
      if (!concerns(acknowledgement, found.code, path)) continue;
      const exact = exactly(found.code, path);
      if (!found.losesData || acknowledgement === exact) return { ...finding, acknowledged: reason };
      tooWide = ` This loses data, so \`${acknowledgement}\` does not cover it: only \`${exact}\` does.`;
    }
  }
  return tooWide ? { ...finding, message: finding.message + tooWide } : finding;
}

export function findingsOf(construct: IConstruct): Finding[] {
  const unused = unusedAcknowledgements(construct);
  return [...problemsOf(construct), ...unused].map((found) => judge(construct, found));
}

function unusedAcknowledgements(scope: IConstruct): Problem[] {
  const acknowledgements = [...(reasonsOf.get(scope)?.keys() ?? [])];
  if (acknowledgements.length === 0) return [];
  const found = scope.node
    .findAll()
    .flatMap((each) => problemsOf(each).map((one) => ({ code: one.code, path: pathFrom(scope, each, one) })));
  return acknowledgements.flatMap((acknowledgement) => {
    const [code] = acknowledgement.split("@");
    const ofCode = found.filter((each) => each.code === code);
    if (code === UNUSED || ofCode.some((each) => concerns(acknowledgement, each.code, each.path))) return [];
    const instead = ofCode[0] ? `, or write \`${exactly(ofCode[0].code, ofCode[0].path)}\`` : "";
    const message = `\`${acknowledgement}\` matches no finding, and would hide a later one. Remove it${instead}.`;
    return [problem(UNUSED, ["acknowledge", acknowledgement], message)];
  });
}

/** Lets findings pass, in `scope` and below it: all of one `code`, or with `code@path` those at and under that path. */
export function acknowledge(scope: IConstruct, acknowledgement: Acknowledgement, reason: string): void {
  const fault = acknowledgementFault(acknowledgement, reason);
  if (fault) throw new UserError(`[${scope.node.path}] ${fault}`);
  reasonsOf.set(scope, (reasonsOf.get(scope) ?? new Map<string, string>()).set(acknowledgement, reason));
  // The scope needs a validation for the acknowledgements that match nothing.
  addRules(scope, () => []);
}
