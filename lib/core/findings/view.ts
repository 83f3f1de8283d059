// What a rule sees of a construct's props. Only Terraform will know a token's value, so each token is UNKNOWN here.
import type { IResolvable } from "cdktf";
import { isRecord, isToken, mapValues } from "../terraform/tokens";

export const UNKNOWN = Symbol("unknown until Terraform runs");
export type Unknown = typeof UNKNOWN;

/** A token can stand for a scalar, for a list or for a map of names. A map with fixed keys is always there to see. */
export type View<T> = T extends IResolvable
  ? Unknown
  : T extends readonly (infer Item)[]
    ? readonly View<Item>[] | Unknown
    : T extends object
      ? { readonly [K in keyof T]: View<T[K]> } | (string extends keyof T ? Unknown : never)
      : T extends null | undefined
        ? T
        : T | Unknown;

export function viewOf<T>(value: T): View<T> {
  if (isToken(value)) return UNKNOWN as View<T>;
  return (Array.isArray(value) ? value.map(viewOf) : isRecord(value) ? mapValues(value, viewOf) : value) as View<T>;
}

/** The value, or nothing if it is unknown: for code that treats an unknown value as it does a missing one. */
export const known = <T>(value: T): Exclude<T, Unknown | IResolvable> | undefined =>
  value === UNKNOWN || isToken(value) ? undefined : (value as Exclude<T, Unknown | IResolvable>);

/** The items of a list that are known, each with its position. */
export function knownItems<T>(list: readonly T[] | Unknown | null | undefined): [number, Exclude<T, Unknown>][] {
  return [...(known(list) ?? []).entries()].filter(
    (entry): entry is [number, Exclude<T, Unknown>] => entry[1] !== UNKNOWN,
  );
}
