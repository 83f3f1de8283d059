import { isDeepStrictEqual } from "node:util";
import { isRecord, isToken } from "./tokens";

export type DeepPartial<T> = T extends readonly unknown[]
  ? T
  : T extends object
    ? { [K in keyof T]?: DeepPartial<T[K]> }
    : T;

const isBlock = (value: unknown): value is Record<string, unknown> => isRecord(value) && !isToken(value);

function merge(base: unknown, part: unknown, path: string): unknown {
  if (base === undefined || part === undefined) return base ?? part;
  if (isBlock(base) && isBlock(part)) {
    const keys = new Set([...Object.keys(base), ...Object.keys(part)]);
    return Object.fromEntries([...keys].map((key) => [key, merge(base[key], part[key], `${path}.${key}`)]));
  }
  if (isDeepStrictEqual(base, part)) return base;
  throw new Error(`Two settings write ${path.slice(1)}, with different values.`);
}

/** One resource's arguments from the parts that its settings write. A clash is a bug of ours, and is never settled by order. */
export function mergeArguments<T>(parts: readonly (DeepPartial<T> | undefined)[]): T {
  return parts.reduce<unknown>((merged, part) => merge(merged, part, ""), {}) as T;
}
