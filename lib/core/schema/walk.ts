import type * as z from "zod";

export type Kind = "map" | "list" | "scalar";

type Wrapper = z.ZodOptional<z.ZodType> | z.ZodNullable<z.ZodType> | z.ZodLazy<z.ZodType>;

export function kindOfValue(value: unknown): Kind {
  return Array.isArray(value) ? "list" : typeof value === "object" && value !== null ? "map" : "scalar";
}

export function kindOfSchema(schema: z.ZodType): Kind {
  const { type } = schema.def;
  return type === "array" ? "list" : type === "object" || type === "record" ? "map" : "scalar";
}

/** The schema that applies to a value of this kind: past any wrapper, and into a union's branch. */
export function branchFor(schema: z.ZodType, kind: Kind): z.ZodType {
  const { def } = schema as Wrapper | z.ZodUnion<z.ZodType[]>;
  if (def.type === "optional" || def.type === "nullable") return branchFor(def.innerType, kind);
  if (def.type === "lazy") return branchFor(def.getter(), kind);
  if (def.type !== "union") return schema;
  return def.options.find((option) => kindOfSchema(option) === kind) ?? def.options[0] ?? schema;
}

/** The schema of one entry of a map or a list, if the schema says anything about it. */
export function childSchema(schema: z.ZodType, key: string | number): z.ZodType | undefined {
  const { def } = branchFor(schema, typeof key === "number" ? "list" : "map") as
    z.ZodArray<z.ZodType> | z.ZodRecord<z.ZodString, z.ZodType> | z.ZodObject<Record<string, z.ZodType>>;
  if (def.type === "array") return def.element;
  if (def.type === "record") return def.valueType;
  return def.type === "object" && Object.hasOwn(def.shape, key) ? def.shape[key] : undefined;
}
