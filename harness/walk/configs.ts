// Reads and edits a config by path.
import type { Path } from "../../lib/core/findings/findings";
import { valueAt } from "../../lib/core/key-paths";
import { isRecord } from "../../lib/core/terraform/tokens";

export type Config = Record<string, unknown>;

export const pathOf = (text: string): Path => text.split(".").map((key) => (/^\d+$/.test(key) ? Number(key) : key));

/** A copy with the value at `path`, or without one if it is undefined. */
export function withValue<T>(config: T, [key, ...rest]: Path, value: unknown): T {
  if (key === undefined) return structuredClone(value) as T;
  if (value === undefined && valueAt(config, [key, ...rest]) === undefined) return config;
  const inner = withValue(valueAt(config, [key]), rest, value);
  if (typeof key === "number") {
    const list: unknown[] = Array.isArray(config) ? config : [];
    return list.toSpliced(key, 1, ...(inner === undefined ? [] : [inner])) as T;
  }
  const entries = Object.entries({ ...(isRecord(config) ? config : {}), [key]: inner });
  return Object.fromEntries(entries.filter(([, each]) => each !== undefined)) as T;
}

/** The values that a schema key has in a config, as JSON, by their own paths. */
export function valuesOf(config: unknown, key: string): Map<string, string> {
  let found: [string, unknown][] = [["", config]];
  for (const step of key.replaceAll("[]", ".*").split(".")) {
    found = found.flatMap(([path, value]) =>
      Object.entries(typeof value === "object" ? (value ?? {}) : {})
        .filter(([name]) => step === "*" || name === step)
        .map<[string, unknown]>(([name, inner]) => [`${path}.${name}`, inner]),
    );
  }
  return new Map(found.map(([path, value]) => [path, JSON.stringify(value)]));
}
