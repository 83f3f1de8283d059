// Checks values against a schema, and words each fault with the value and the remedy.
import type { IConstruct } from "constructs";
import type * as z from "zod";
import { UserError } from "./errors";
import { addRules, describeProblem, type Path, type Problem, problem } from "./findings";
import { isFixedAtSynth } from "./schema";
import { branchFor, childSchema, kindOfSchema, kindOfValue } from "./schema-walk";
import { holdsToken, isToken } from "./tokens";
import { quote, suggest } from "./wording";

export interface ShapeProblem extends Problem {
  /** The value does not even have its declared type, so no construct can be built from it. */
  readonly structural?: boolean;
}

interface Place {
  readonly schema: z.ZodType | undefined;
  readonly value: unknown;
  /** A token that stands at or above this place. */
  readonly token?: { readonly path: Path; readonly allowed: boolean };
}

const EXPECTED: Readonly<Record<string, string>> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list, such as [a, b]",
  object: "a map, such as { key: value }",
  record: "a map, such as { key: value }",
};

/** Constructs read lists of objects, and objects, piece by piece. Everything else they can hand to Terraform whole. */
function takesToken(schema: z.ZodType | undefined, path: Path): boolean {
  if (!schema || path.includes("values")) return true;
  const branch = branchFor(schema, "scalar");
  if (isFixedAtSynth(branch) || branch.def.type === "object") return false;
  if (kindOfSchema(branch) === "scalar") return true;
  const item = childSchema(branch, branch.def.type === "array" ? 0 : "");
  return !item || kindOfSchema(branchFor(item, "map")) === "scalar";
}

function placeOf(root: z.ZodType, input: unknown, path: Path): Place {
  let place: Place = { schema: root, value: input };
  for (const [index, key] of path.entries()) {
    const schema = place.schema && childSchema(place.schema, key);
    const value = (place.value as Record<string | number, unknown> | undefined)?.[key];
    const here = path.slice(0, index + 1);
    const token = place.token ?? (isToken(value) ? { path: here, allowed: takesToken(schema, here) } : undefined);
    place = { schema, value, token };
  }
  return place;
}

function describeIssue(issue: z.core.$ZodIssue, path: Path, { schema, value }: Place): ShapeProblem[] {
  const invalid = (message: string, structural: boolean = false): ShapeProblem[] => [
    { ...problem("invalid-value", path, message), structural },
  ];
  if (value === undefined && issue.code !== "invalid_key") {
    return invalid(`\`${String(path.at(-1))}\` is required. ${schema?.description ?? ""}`.trim(), true);
  }
  const size = Array.isArray(value) ? "The list" : quote(value);
  switch (issue.code) {
    case "unrecognized_keys": {
      const keys = Object.keys((branchFor(schema as z.ZodType, "map") as z.ZodObject).shape);
      return issue.keys.map((key) =>
        problem("unknown-key", [...path, key], `unknown key ${quote(key)}. ${suggest(key, keys)}`),
      );
    }
    case "invalid_type":
      return invalid(`${quote(value)} is not valid here. Write ${EXPECTED[issue.expected] ?? issue.expected}.`, true);
    case "invalid_value": {
      const typed = typeof value === "string" ? value : "";
      return invalid(`${quote(value)} is not valid here. ${suggest(typed, issue.values.map(String))}`, true);
    }
    case "invalid_key":
      return invalid(`${quote(path.at(-1))} is not a valid key. ${issue.issues[0]?.message}`, !path.at(-1));
    case "too_small":
      return invalid(`${size} is too small. Give at least ${issue.minimum}.`);
    case "too_big":
      return invalid(`${size} is too large. Give at most ${issue.maximum}.`);
    default: {
      // A check may mark its fault as structural, and its message as whole.
      const params = issue.code === "custom" ? issue.params : undefined;
      const subject = kindOfValue(value) === "scalar" && !params?.whole ? `${quote(value)} is not valid here. ` : "";
      return invalid(subject + issue.message, params?.structural === true);
    }
  }
}

/** With `tokens`, what only Terraform can see is skipped. */
export function shapeProblems(schema: z.ZodType, input: unknown, tokens: boolean): ShapeProblem[] {
  const describe = (issue: z.core.$ZodIssue, base: Path): ShapeProblem[] => {
    const path = [...base, ...(issue.path as Path)];
    const place = placeOf(schema, input, path);
    if (tokens && place.token) {
      if (place.token.allowed) return [];
      const message = "This decides which resources exist, so it cannot be a Terraform token. Pass a plain value.";
      return [{ ...problem("token-not-allowed", place.token.path, message), structural: true }];
    }
    if (tokens && issue.code === "custom" && !issue.params?.structural && holdsToken(place.value)) return [];
    if (issue.code !== "invalid_union") return describeIssue(issue, path, place);
    const ofOtherType = (each: z.core.$ZodIssue): boolean => each.code === "invalid_type" && each.path.length === 0;
    const branch = issue.errors.find((errors): boolean => !errors.some(ofOtherType)) ?? issue.errors[0] ?? [];
    return branch.flatMap((each): ShapeProblem[] => describe(each, path));
  };
  // Compiling a parser takes longer than the few parses that it would speed up.
  return (schema.safeParse(input, { jitless: true }).error?.issues ?? []).flatMap((issue): ShapeProblem[] =>
    describe(issue, []),
  );
}

/** Reports malformed props with the other findings at synth, or at once where nothing can be built from them. */
export function checkProps(
  construct: IConstruct,
  schema: z.ZodType,
  props: unknown,
  isOwn: (found: Problem) => boolean = (): boolean => true,
): void {
  const problems = shapeProblems(schema, props, true);
  if (problems.some((each): boolean => each.structural === true)) {
    throw new UserError(problems.map((each): string => `[${construct.node.path}] ${describeProblem(each)}`).join("\n"));
  }
  if (problems.length > 0) addRules(construct, (): Problem[] => problems.filter(isOwn));
}
