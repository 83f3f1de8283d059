// Maps that another project defines and documents. They are checked here, and passed on as they are written.
import * as z from "zod";
import { listOf } from "../findings/wording";
import { checked } from "./building-blocks";

type Field = z.ZodType | Shape | readonly [Field];

/** A key that ends with `!` is required, and a list of one field stands for a list of them. */
export interface Shape {
  readonly [key: string]: Field;
}

function schemaOf(field: Field): z.ZodType {
  if (field instanceof z.ZodType) return field;
  return Array.isArray(field) ? z.array(schemaOf(field[0] as Field)) : mapOf(field as Shape);
}

export function mapOf(shape: Shape): z.ZodObject {
  const entries = Object.entries(shape).map(([key, field]) =>
    key.endsWith("!") ? [key.slice(0, -1), schemaOf(field)] : [key, schemaOf(field).optional()],
  );
  return z.strictObject(Object.fromEntries(entries) as Record<string, z.ZodType>);
}

/** Built on first use, since most configs have none. The reference and the props do not look inside. */
export function foreignFields(build: () => z.ZodType): z.ZodLazy {
  let built: z.ZodType | undefined;
  return z.lazy(() => (built ??= build()));
}

const givenAmong = (map: Record<string, unknown>, keys: readonly string[]): string[] =>
  keys.filter((key) => map[key] !== undefined);

export function atMostOne(schema: z.ZodObject, ...keys: string[]): z.ZodObject {
  return checked(schema, (map) => {
    const given = givenAmong(map, keys);
    return given.length > 1 && `${listOf(given)} exclude each other. Keep one.`;
  });
}

export function atLeastOne(schema: z.ZodObject, ...keys: string[]): z.ZodObject {
  return checked(schema, (map) => givenAmong(map, keys).length === 0 && `Write one of ${listOf(keys, "or")}.`);
}

export function requiring(schema: z.ZodObject, key: string, ...needed: string[]): z.ZodObject {
  return checked(schema, (map) => {
    const missing = needed.filter((other) => map[other] === undefined);
    return map[key] !== undefined && missing.length > 0 && `${key} needs ${listOf(missing)} beside it.`;
  });
}

export function allOrNone(schema: z.ZodObject, ...keys: string[]): z.ZodObject {
  return checked(schema, (map) => {
    const given = givenAmong(map, keys);
    const missing = keys.filter((key) => !given.includes(key));
    return given.length > 0 && missing.length > 0 && `${listOf(missing)} must be written with ${listOf(given)}.`;
  });
}
