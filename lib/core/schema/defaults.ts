import type * as z from "zod";
import { isRecord, isToken } from "../terraform/tokens";
import { notesOf } from "./building-blocks";
import { branchFor } from "./walk";

/**
 * The options with each default that their schema names, also inside maps with fixed keys. `Settings` is the interface
 * that `npm run generate` writes for that result.
 */
export function withDefaults<Settings>(schema: z.ZodType, options: unknown): Settings {
  const { shape } = branchFor(schema, "map") as Partial<z.ZodObject<Record<string, z.ZodType>>>;
  if (!shape || !isRecord(options) || isToken(options)) return options as Settings;
  const filled = { ...options };
  for (const [key, child] of Object.entries(shape)) {
    const value = options[key] ?? notesOf(child).defaultValue;
    if (value !== undefined) filled[key] = withDefaults(child, value);
  }
  return filled as Settings;
}
