// Building blocks for the schemas. One schema gives a construct's props, the file format, the JSON Schema and the docs.
// Schemas only check: constructs apply the defaults, and the file reader forgives spellings.
import type { IResolvable } from "cdktf";
import * as z from "zod";
import { listOf } from "./wording";

/** Exactly one of the keys `K`. */
export type OneOf<T, K extends keyof T> = Omit<T, K> &
  { [Chosen in K]: Required<Pick<T, Chosen>> & Partial<Record<Exclude<K, Chosen>, never>> }[K];

const fixedAtSynth = new WeakSet<object>();

/** Marks a value that decides which resources exist, so that no Terraform token can stand for it. */
export function atSynth<T extends z.ZodType>(schema: T): T {
  // A copy, since the schema may serve elsewhere too. Its definition is what later copies share.
  const copy = schema.clone({ ...schema.def });
  fixedAtSynth.add(copy.def);
  return copy;
}

export function isFixedAtSynth(schema: z.ZodType): boolean {
  return fixedAtSynth.has(schema.def);
}

export function optional<T extends z.ZodType>(schema: T, description: string): z.ZodOptional<T> {
  return schema.optional().describe(description);
}

/** Text of a given form. `remedy` completes "Write ...". */
export function matching(pattern: RegExp, remedy: string): z.ZodString {
  return z.string().regex(pattern, `Write ${remedy}.`);
}

/** A check whose function returns the fault, in words, or nothing. */
export function checked<T extends z.ZodType>(schema: T, fault: (value: z.output<T>) => string | undefined | false): T {
  return schema.superRefine((value, context): void => {
    const message = fault(value);
    if (message) context.addIssue({ code: "custom", message });
  });
}

export function exactlyOne<T extends z.ZodObject>(schema: T, keys: readonly (keyof z.output<T> & string)[]): T {
  return schema.superRefine((value, context): void => {
    const given = keys.filter((key): boolean => value[key] !== undefined);
    if (given.length === 1) return;
    const found = given.length ? `it has ${listOf(given)}` : "it has none";
    const message = `Write exactly one of ${listOf(keys, "or")}; ${found}.`;
    context.addIssue({ code: "custom", message, params: { structural: true } });
  });
}

export function count(least: number, most: number = 1_000_000): z.ZodNumber {
  return z.number().int().min(least).max(most);
}

export const flag = z.boolean() as z.ZodType<boolean | IResolvable>;
export const nonEmptyText = matching(/\S/, "some text");
export const email = matching(/^(?=.{1,254}$)[^\s@$%"\\]+@[^\s@$%"\\]+\.[^\s@$%"\\]+$/, "an email address");
