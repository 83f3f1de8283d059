// Whether a live object still has each field that we set, as a Terraform expression.
import type { ToHcl } from "../../core/terraform/text";
import { isRecord, isToken } from "../../core/terraform/tokens";

/** The provider gives every field of a CRD's schema, and fills a missing object with nulls. Only a scalar is a sign. */
const HOLDS_A_SCALAR = String.raw`\":[^n{]`;

/** Pairs of an expression on the live object and the value that it must have. */
function* expectations(live: string, value: unknown, hcl: ToHcl): Iterable<[string, unknown]> {
  if (value === null) {
    yield [`can(regex("${HOLDS_A_SCALAR}", jsonencode({ value = ${live} })))`, false];
  } else if (isToken(value)) {
    yield [live, value];
  } else if (Array.isArray(value)) {
    yield [`try(length(${live}), 0)`, value.length];
    for (const [index, item] of value.entries()) yield* expectations(`${live}[${index}]`, item, hcl);
  } else if (isRecord(value)) {
    for (const key of Object.keys(value).sort()) {
      yield* expectations(/^[a-z]+$/i.test(key) ? `${live}.${key}` : `${live}[${hcl(key)}]`, value[key], hcl);
    }
  } else if (value !== undefined) {
    yield [live, value];
  }
}

/** A field that is null must be absent. Both sides are compared as JSON, since `==` tells a list from a tuple. */
export function hasFields(live: string, fields: object, hcl: ToHcl): string {
  const pairs = [...expectations("it", fields, hcl)];
  const found = pairs.map(([expression]) => expression).join(", ");
  const wanted = pairs.map(([, value]) => hcl(value)).join(", ");
  return `try(jsonencode([for it in [${live}] : [${found}]]) == jsonencode([[${wanted}]]), false)`;
}
