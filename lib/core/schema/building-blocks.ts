// One schema gives a construct's props, their types, the file format, the JSON Schema and the reference.
// A schema only checks. `withDefaults` applies the defaults that it names, and the file reader forgives spellings.
import * as z from "zod";
import { listOf } from "../findings/wording";

/** What a deploy does when a key's value changes. */
export type Effect = "in place" | "new nodes" | "stops at plan" | "no effect";

/** What a schema says beyond its checks. */
export interface Notes {
  /** Of the interface that is generated for a map with fixed keys. */
  readonly name?: string;
  readonly defaultValue?: unknown;
  /** What leaving the key out means, where no one value says it. */
  readonly otherwise?: string;
  /** No Terraform token may stand for the value, since it decides which resources exist. */
  readonly atSynth?: boolean;
  /** A token from `booleanValue` may stand for the value. */
  readonly resolvable?: boolean;
  /** What is written here may be a secret, so no message repeats it. */
  readonly confidential?: boolean;
  /** The map takes exactly one of these keys. */
  readonly oneOf?: readonly string[];
  readonly change?: { readonly effect: Effect; readonly detail?: string };
  /** For the key that takes what has no key of its own: what to do about an unknown key in the map that holds it. */
  readonly adviseOnUnknownKey?: (key: string, suggestion: string | undefined) => string;
}

// A schema that zod derives from another, as `describe` does, inherits its notes.
const notes = z.registry<Notes>();

/** On a copy, since the schema may serve elsewhere too. */
function noted<T extends z.ZodType>(schema: T, added: Notes): T {
  const copy = schema.clone();
  notes.add(copy, added as never);
  return copy;
}

export const notesOf = (schema: z.ZodType): Notes => notes.get(schema) ?? {};
export const named = <T extends z.ZodType>(name: string, schema: T): T => noted(schema, { name });
export const atSynth = <T extends z.ZodType>(schema: T): T => noted(schema, { atSynth: true });

export const confidential = <T extends z.ZodType>(schema: T): T => noted(schema, { confidential: true });

export function advising<T extends z.ZodType>(adviseOnUnknownKey: Notes["adviseOnUnknownKey"], schema: T): T {
  return noted(schema, { adviseOnUnknownKey });
}

/** Declares what a change to the key does, for the cluster's guard, the manual and the walk. */
export function onChange<T extends z.ZodType>(effect: Effect, schema: T, detail?: string): T {
  return noted(schema, { change: { effect, detail } });
}

/** A key that may be left out. `otherwise` completes "Default: ...". */
export function optional<T extends z.ZodType>(
  schema: T,
  description: string,
  otherwise: string = "none",
): z.ZodOptional<T> {
  return noted(schema.optional().describe(description), { otherwise });
}

/** A key with a default. This is the one place where that value is written. */
export function defaulted<T extends z.ZodType>(
  schema: T,
  description: string,
  defaultValue: z.input<T>,
): z.ZodOptional<T> {
  return noted(schema.optional().describe(description), { defaultValue });
}

/** Text of a given form. `remedy` completes "Write ...". */
export function matching(pattern: RegExp, remedy: string): z.ZodString {
  return z.string().regex(pattern, `Write ${remedy}.`);
}

/** A check whose function returns the finding's message, or nothing if the value is fine. */
export function checked<T extends z.ZodType>(schema: T, check: (value: z.output<T>) => string | undefined | false): T {
  return schema.superRefine((value, context) => {
    const message = check(value);
    if (message) context.addIssue({ code: "custom", message });
  });
}

export function exactlyOne<T extends z.ZodObject>(schema: T, keys: readonly string[]): T {
  const refined = schema.superRefine((value, context) => {
    const given = keys.filter((key) => value[key] !== undefined);
    if (given.length === 1) return;
    const found = given.length ? `it has ${listOf(given)}` : "it has none";
    const message = `Write exactly one of ${listOf(keys, "or")}; ${found}.`;
    context.addIssue({ code: "custom", message, params: { structural: true } });
  });
  return noted(refined, { oneOf: keys });
}

export function count(least: number, most: number = 1_000_000): z.ZodNumber {
  return z.number().int().min(least).max(most);
}

/** The keys of a table, as a choice. */
export function keyOf<T extends object>(table: T): z.ZodEnum<{ [K in keyof T & string]: K }> {
  return z.enum(Object.keys(table) as (keyof T & string)[]);
}

export const flag = noted(z.boolean(), { resolvable: true });
export const nonEmptyText = matching(/\S/, "some text");
export const email = matching(/^(?=.{1,254}$)[^\s@$%"\\]+@[^\s@$%"\\]+\.[^\s@$%"\\]+$/, "an email address");

/** The key that `gke-platform import` writes on what we did not make. `description` says what we then leave as it is. */
export const asFound = (description: string): z.ZodOptional<z.ZodBoolean> =>
  defaulted(atSynth(z.boolean()), description, false);
