import { createHash } from "node:crypto";
import { Fn, TerraformStack } from "cdktf";
import type { IConstruct } from "constructs";
import { encodeArgument } from "./text";
import { isToken, resolvedText } from "./tokens";

const DIGEST_LENGTH = 8;

export function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, DIGEST_LENGTH);
}

/**
 * A readable name within a length limit, unique to `identity`. A token gives the same name as its value would,
 * so moving a literal into a variable replaces nothing.
 */
export function derivedName(readable: string, identity: string, limit: number): string {
  const room = limit - DIGEST_LENGTH - 1;
  const head = isToken(readable)
    ? Fn.replace(Fn.substr(encodeArgument(readable), 0, room), ".", "-")
    : readable.slice(0, room).replaceAll(".", "-");
  const tail = isToken(identity) ? Fn.substr(Fn.sha256(encodeArgument(identity)), 0, DIGEST_LENGTH) : digest(identity);
  return `${head}-${tail}`;
}

/** Text for a construct id. A token's number differs from run to run, so its expression stands in for it. */
export function stableId(scope: IConstruct, text: string): string {
  return isToken(text) ? resolvedText(scope, text).replace(/[^\w.-]+/g, "") : text;
}

/** A user's name as a construct id. The constructs library mistakes `constructor` for a child that it has already. */
export function idFor(name: string): string {
  return name in Object.prototype ? `${name}_` : name;
}

/** A Terraform identifier for the construct, unique within its stack. */
export function identifierOf(construct: IConstruct): string {
  return TerraformStack.of(construct)
    .getLogicalId(construct.node)
    .replace(/^(?![A-Za-z_])/, "_");
}
