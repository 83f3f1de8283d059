// Checks values against a schema, and words each finding with the value and the remedy.
import type { IConstruct } from "constructs";
import type * as z from "zod";
import { UserError } from "../errors";
import { finding, type Finding, formatFinding, type Path } from "../findings/findings";
import { addRules } from "../findings/rules";
import { choicesAmong, nearestKey, quote, suggest } from "../findings/wording";
import { holdsToken, isToken } from "../terraform/tokens";
import { type Notes, notesOf } from "./building-blocks";
import { branchFor, childSchema, kindOfSchema, kindOfValue } from "./walk";

export interface ShapeFinding extends Finding {
  /** The value does not even have its declared type, so no construct can be built from it. */
  readonly structural?: boolean;
  /** The value may be a secret, so the config must not be printed. */
  readonly isSecret?: boolean;
}

export interface Place {
  readonly schema: z.ZodType | undefined;
  readonly value: unknown;
  /** A token that stands at or above this place. */
  readonly token?: { readonly path: Path; readonly allowed: boolean };
  /** From the nearest map, at or above this place, that has a way to pass what it has no key for. */
  readonly advise?: Notes["adviseOnUnknownKey"];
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

const WHERE_A_VALUE_IS =
  "A secret has no place in a config. Write where it is: `{ file: PATH }` or `{ secretManager: NAME }`.";

/** Constructs read lists of objects, and objects, piece by piece. Everything else they can hand to Terraform whole. */
export function takesToken(schema: z.ZodType | undefined, path: Path): boolean {
  if (!schema || path.includes("values")) return true;
  const branch = branchFor(schema, "scalar");
  if (notesOf(branch).atSynth || branch.def.type === "object") return false;
  if (kindOfSchema(branch) === "scalar") return true;
  const item = childSchema(branch, branch.def.type === "array" ? 0 : "");
  return !item || kindOfSchema(branchFor(item, "map")) === "scalar";
}

function adviserOf(map: z.ZodType | undefined): Notes["adviseOnUnknownKey"] {
  const overrides = map && childSchema(map, "overrides");
  return overrides && notesOf(overrides).adviseOnUnknownKey;
}

export function placeOf(root: z.ZodType, input: unknown, path: Path): Place {
  let place: Place = { schema: root, value: input, advise: adviserOf(root) };
  for (const [index, key] of path.entries()) {
    const schema = place.schema && childSchema(place.schema, key);
    const value = (place.value as Record<string | number, unknown> | undefined)?.[key];
    const here = path.slice(0, index + 1);
    const token = place.token ?? (isToken(value) ? { path: here, allowed: takesToken(schema, here) } : undefined);
    place = { schema, value, token, advise: adviserOf(schema) ?? place.advise };
  }
  return place;
}

function describeIssue(issue: z.core.$ZodIssue, path: Path, { schema, value, advise }: Place): ShapeFinding[] {
  const invalid = (message: string, structural: boolean = false, isSecret?: boolean): ShapeFinding[] => [
    { ...finding("invalid-value", path, message), structural, isSecret },
  ];
  if (value === undefined && issue.code !== "invalid_key") {
    return invalid(`\`${String(path.at(-1))}\` is required. ${schema?.description ?? ""}`.trim(), true);
  }
  if (issue.code === "invalid_type" && schema && notesOf(schema).confidential) {
    const remedy = kindOfSchema(branchFor(schema, "map")) === "map" ? WHERE_A_VALUE_IS : "Write text.";
    return invalid(`The value is not valid here. ${remedy}`, true, true);
  }
  const size = Array.isArray(value) ? "The list" : quote(value);
  switch (issue.code) {
    case "unrecognized_keys": {
      const keys = Object.keys((branchFor(schema as z.ZodType, "map") as z.ZodObject).shape);
      return issue.keys.map((key) => {
        const nearest = nearestKey(key, keys);
        const remedy = advise?.(key, nearest) ?? (nearest ? `Did you mean \`${nearest}\`?` : choicesAmong(keys));
        const isSecret = notesOf(schema as z.ZodType).confidential;
        return { ...finding("unknown-key", [...path, key], `unknown key ${quote(key)}. ${remedy}`), isSecret };
      });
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
      // A check may mark its finding as structural, or ask with `whole` that the value not be quoted before its message.
      const params = issue.code === "custom" ? issue.params : undefined;
      const subject = kindOfValue(value) === "scalar" && !params?.whole ? `${quote(value)} is not valid here. ` : "";
      return invalid(subject + issue.message, params?.structural === true, params?.isSecret === true);
    }
  }
}

/** With `tokens`, what only Terraform can see is skipped. */
export function shapeFindings(schema: z.ZodType, input: unknown, tokens: boolean): ShapeFinding[] {
  const describe = (issue: z.core.$ZodIssue, base: Path): ShapeFinding[] => {
    const path = [...base, ...(issue.path as Path)];
    const place = placeOf(schema, input, path);
    if (tokens && place.token) {
      if (place.token.allowed) return [];
      const message = "This decides which resources exist, so it cannot be a Terraform token. Pass a plain value.";
      return [{ ...finding("token-not-allowed", place.token.path, message), structural: true }];
    }
    if (tokens && issue.code === "custom" && !issue.params?.structural && holdsToken(place.value)) return [];
    if (issue.code !== "invalid_union") return describeIssue(issue, path, place);
    const ofOtherType = (each: z.core.$ZodIssue): boolean => each.code === "invalid_type" && each.path.length === 0;
    const branch = issue.errors.find((errors) => !errors.some(ofOtherType)) ?? issue.errors[0] ?? [];
    return branch.flatMap((each) => describe(each, path));
  };
  // Compiling a parser takes longer than the few parses that it would speed up.
  return (schema.safeParse(input, { jitless: true }).error?.issues ?? []).flatMap((issue) => describe(issue, []));
}

/** Reports malformed props with the other findings at synth, or at once where nothing can be built from them. */
export function checkProps(
  construct: IConstruct,
  schema: z.ZodType,
  props: unknown,
  isOwn: (found: Finding) => boolean = (): boolean => true,
): void {
  const findings = shapeFindings(schema, props, true);
  if (findings.some((each) => each.structural === true)) {
    throw new UserError(findings.map((each) => `[${construct.node.path}] ${formatFinding(each)}`).join("\n"));
  }
  if (findings.length > 0) addRules(construct, () => findings.filter(isOwn));
}
