// Rules are validations on constructs. Synth, `check` and `findingsOf` all get their findings from here.
import { Annotations } from "cdktf";
import type { IConstruct } from "constructs";
import { UserError } from "../errors";
import {
  type Acknowledgement,
  acknowledgementObjection,
  concerns,
  exactly,
  parseAcknowledgement,
} from "./acknowledgements";
import { type Finding, finding, type Findings, formatFinding, formatPath, isError, type Path } from "./findings";

const UNUSED = "acknowledgement-unused";

/** A finding, with the construct whose props its path leads into. */
export interface ConstructFinding extends Finding {
  /** The construct's path in the app, such as `prod/cert-manager`. */
  readonly construct: string;
}

/** A construct whose props hold those of the constructs inside it, as a stack's do. */
interface PropsOwner extends IConstruct {
  pathInProps(construct: IConstruct, path: Path): Path;
}

const rulesOf = new WeakMap<IConstruct, (() => Findings)[]>();
const reasonsOf = new WeakMap<IConstruct, Map<string, string>>();

/** Registers rules that run at synth, when the whole tree is there to look at. */
export function addRules(construct: IConstruct, rules: () => Findings): void {
  if (rulesOf.get(construct)?.push(rules)) return;
  rulesOf.set(construct, [rules]);
  construct.node.addValidation({
    validate(): string[] {
      const open = ownFindings(construct).filter(({ acknowledged }) => acknowledged === undefined);
      for (const each of open) if (!isError(each)) Annotations.of(construct).addWarning(formatFinding(each));
      return open.filter(isError).map(formatFinding);
    },
  });
}

const runRules = (construct: IConstruct): Finding[] => (rulesOf.get(construct) ?? []).flatMap((rules) => [...rules()]);

/** A finding's path as an acknowledgement on `scope` writes it. */
function pathFrom(scope: IConstruct, construct: IConstruct, { path }: Finding): string {
  return formatPath((scope as Partial<PropsOwner>).pathInProps?.(construct, path) ?? path);
}

/** The acknowledgement nearest to the construct decides. */
function withAcknowledgement(construct: IConstruct, found: Finding): Finding {
  let tooWide = "";
  for (const scope of construct.node.scopes.toReversed()) {
    for (const [acknowledgement, reason] of reasonsOf.get(scope) ?? []) {
      const path = pathFrom(scope, construct, found);
      if (!concerns(acknowledgement, found.code, path)) continue;
      const exact = exactly(found.code, path);
      if (!found.losesData || acknowledgement === exact) return { ...found, acknowledged: reason };
      tooWide = ` This loses data, so \`${acknowledgement}\` does not cover it: only \`${exact}\` does.`;
    }
  }
  return { ...found, message: found.message + tooWide };
}

function unusedAcknowledgements(scope: IConstruct): Finding[] {
  const acknowledgements = [...(reasonsOf.get(scope)?.keys() ?? [])];
  if (acknowledgements.length === 0) return [];
  const found = scope.node
    .findAll()
    .flatMap((each) => runRules(each).map((one) => ({ code: one.code, path: pathFrom(scope, each, one) })));
  return acknowledgements.flatMap((acknowledgement) => {
    const { code } = parseAcknowledgement(acknowledgement);
    const ofCode = found.filter((each) => each.code === code);
    if (code === UNUSED || ofCode.some((each) => concerns(acknowledgement, each.code, each.path))) return [];
    const instead = ofCode[0] ? `, or write \`${exactly(ofCode[0].code, ofCode[0].path)}\`` : "";
    const message = `\`${acknowledgement}\` matches no finding, and would hide a later one. Remove it${instead}.`;
    return [finding(UNUSED, ["acknowledge", acknowledgement], message)];
  });
}

/** The findings of this construct alone. */
export function ownFindings(construct: IConstruct): Finding[] {
  return [...runRules(construct), ...unusedAcknowledgements(construct)].map((each) =>
    withAcknowledgement(construct, each),
  );
}

/** Runs the rules of `scope` and of every construct inside it, as synth would. Acknowledged findings are included. */
export function findingsOf(scope: IConstruct): ConstructFinding[] {
  return scope.node
    .findAll()
    .flatMap((each) => ownFindings(each).map((one) => ({ ...one, construct: each.node.path })));
}

/** Lets findings pass, in `scope` and below it: all of one `code`, or with `code@path` those at and under that path. */
export function acknowledge(scope: IConstruct, acknowledgement: Acknowledgement, reason: string): void {
  const objection = acknowledgementObjection(acknowledgement, reason);
  if (objection) throw new UserError(`[${scope.node.path}] ${objection}`);
  reasonsOf.set(scope, (reasonsOf.get(scope) ?? new Map<string, string>()).set(acknowledgement, reason));
  // The scope needs a validation for the acknowledgements that match nothing.
  addRules(scope, () => []);
}
