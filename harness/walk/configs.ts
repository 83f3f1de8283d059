// Reads and edits a config by path.
import { isRecord } from "../../lib/core/terraform/tokens";

export type Config = Record<string, unknown>;
export type Path = readonly (string | number)[];

export const pathOf = (text: string): Path => text.split(".").map((key) => (/^\d+$/.test(key) ? Number(key) : key));

export function valueAt(config: unknown, path: Path): unknown {
  return path.reduce((value, key) => (typeof value === "object" ? (value as Config | null)?.[key] : undefined), config);
}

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

export const overlap = (a: Path, b: Path): boolean => a.every((key, index) => index >= b.length || b[index] === key);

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
