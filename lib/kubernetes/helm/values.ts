import { isRecord, isToken } from "../../core/terraform/tokens";

export type Values = Readonly<Record<string, unknown>>;

/** As Helm merges: maps deeply, all else whole. A null stays, to remove the chart's own default too. */
export function mergeValues<T>(base: T, over: unknown): T {
  if (over === undefined) return base;
  if (!isRecord(base) || !isRecord(over) || isToken(base) || isToken(over)) return over as T;
  const merged = Object.entries(over).map(([key, value]) => [
    key,
    Object.hasOwn(base, key) ? mergeValues(base[key], value) : value,
  ]);
  return { ...base, ...Object.fromEntries(merged) } as T;
}

export function withoutNulls(map: Readonly<Record<string, string | null>> | null | undefined): Record<string, string> {
  return Object.fromEntries(Object.entries(map ?? {}).filter((entry): entry is [string, string] => entry[1] !== null));
}
