// Which values differ between two versions of a resource or an object.
import { isDeepStrictEqual } from "node:util";
import { valueAt } from "../../../core/key-paths";
import { isRecord } from "../../../core/terraform/tokens";
import type { Block } from "../terraform/output";
import { Hidden } from "../terraform/plan";

export interface Difference {
  readonly path: readonly string[];
  readonly before: unknown;
  readonly after: unknown;
}

const isMap = (value: unknown): value is Block => isRecord(value) && !(value instanceof Hidden);

/** Terraform gives a block as a list of one, and what is not set as an empty value. */
function simplified(value: unknown): unknown {
  const [only] = Array.isArray(value) && value.length === 1 ? (value as unknown[]) : [];
  // A variable or a taint makes sense only whole.
  if (isMap(only) && !["value", "effect", "operator"].some((key) => key in only)) return only;
  return value === null || value === "" || (Array.isArray(value) && value.length === 0) ? undefined : value;
}

export function* differences(old: unknown, next: unknown, path: readonly string[] = []): Iterable<Difference> {
  if (isDeepStrictEqual(old, next)) return;
  const [before, after] = [simplified(old), simplified(next)];
  if ([before, after].every((each) => each === undefined || isMap(each))) {
    for (const key of new Set([before, after].flatMap((each) => Object.keys(each ?? {})))) {
      yield* differences(valueAt(before, [key]), valueAt(after, [key]), [...path, key]);
    }
  } else if (!isDeepStrictEqual(before, after)) {
    // A list is shown whole, also where one side has a single entry.
    const areLists = Array.isArray(old) && Array.isArray(next) && before !== undefined && after !== undefined;
    yield areLists ? { path, before: old, after: next } : { path, before, after };
  }
}
