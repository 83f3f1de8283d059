// Every key of platform.yaml, for the reference and for the walk.
import { stringify } from "yaml";
import type { z } from "zod";
import { notesOf } from "../lib/core/schema/building-blocks";
import { branchFor, childSchema, kindOfSchema } from "../lib/core/schema/walk";
import { isRecord } from "../lib/core/terraform/tokens";
import { fileFormat, platformConfig } from "../lib/platform/schema";

/** Their insides are documented elsewhere: by Kubernetes, by the chart, by the provider, or at another key. */
const NOT_EXPANDED = /(affinity|topologySpreadConstraints|values|objects|\w+\.[\w*]+\.scheduling)$/;

/** Its fields are another project's, and are checked as that project defines them. */
const isForeign = (schema: z.ZodType): boolean =>
  (schema.def.type === "optional" ? (schema as z.ZodOptional<z.ZodType>).unwrap() : schema).def.type === "lazy";

export interface SchemaKey {
  /** Such as `nodePools.*.taints[].key`, where `*` is a name and `[]` is an entry of a list. */
  readonly path: string;
  readonly schema: z.ZodType;
}

function keysInside(path: string, schema: z.ZodType): SchemaKey[] {
  const branch = branchFor(schema, "map");
  if (NOT_EXPANDED.test(path) || isForeign(schema) || kindOfSchema(branch) === "scalar") return [];
  if (branch.def.type === "array") return keysInside(`${path}[]`, childSchema(branch, 0) as z.ZodType);
  if (branch.def.type === "record") return keysInside(`${path}.*`, childSchema(branch, "") as z.ZodType);
  return Object.entries<z.ZodType>((branch as z.ZodObject).shape).flatMap(([key, child]) => {
    const inner = path ? `${path}.${key}` : key;
    return [{ path: inner, schema: child }, ...keysInside(inner, child)];
  });
}

/** Each key comes before those inside it. */
export const SCHEMA_KEYS: readonly SchemaKey[] = keysInside("", platformConfig);

/** With the key that only a file has. */
export const FILE_KEYS: readonly SchemaKey[] = [{ path: "extends", schema: fileFormat.shape.extends }, ...SCHEMA_KEYS];

export const isOptional = ({ schema }: SchemaKey): boolean => schema.def.type === "optional";

/** Completes "Default: ...". */
export function defaultInWords(schema: z.ZodType): string {
  const { defaultValue, otherwise = "none" } = notesOf(schema);
  if (defaultValue === undefined) return otherwise;
  if (isRecord(defaultValue) && Object.keys(defaultValue).length === 0) return "the defaults of its keys";
  return `\`${stringify(defaultValue, { flow: true, flowCollectionPadding: false }).trim()}\``;
}
