// Every key of platform.yaml, for the reference and for the walk.
import type { z } from "zod";
import { branchFor, childSchema, kindOfSchema } from "../lib/core/schema-walk";
import { platformConfig } from "../lib/platform-config";

/** Their insides are documented elsewhere: by Kubernetes, by the chart, or at another key. */
const NOT_EXPANDED = /(affinity|topologySpreadConstraints|values|\w+\.\w+\.scheduling)$/;

export interface SchemaKey {
  /** Such as `nodePools.*.taints[].key`, where `*` is a name and `[]` is an entry of a list. */
  readonly path: string;
  readonly schema: z.ZodType;
}

function keysInside(path: string, schema: z.ZodType): SchemaKey[] {
  const branch = branchFor(schema, "map");
  if (NOT_EXPANDED.test(path) || kindOfSchema(branch) === "scalar") return [];
  if (branch.def.type === "array") return keysInside(`${path}[]`, childSchema(branch, 0) as z.ZodType);
  if (branch.def.type === "record") return keysInside(`${path}.*`, childSchema(branch, "") as z.ZodType);
  return Object.entries<z.ZodType>((branch as z.ZodObject).shape).flatMap(([key, child]) => {
    const inner = path ? `${path}.${key}` : key;
    return [{ path: inner, schema: child }, ...keysInside(inner, child)];
  });
}

/** Each key comes before those inside it. */
export const SCHEMA_KEYS: readonly SchemaKey[] = keysInside("", platformConfig);

export const isOptional = ({ schema }: SchemaKey): boolean => schema.def.type === "optional";
