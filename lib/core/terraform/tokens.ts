import {
  DefaultTokenResolver,
  Fn,
  FOR_EXPRESSION_VALUE,
  forExpression,
  type IResolvable,
  StringConcat,
  TerraformIterator,
  Token,
  Tokenization,
} from "cdktf";
import type { IConstruct } from "constructs";

/** How cdktf writes a string token, or a number token, inside a string. */
export const TOKEN_IN_TEXT = /(\$\{TfToken\[[\w:.-]+\]\}|-1\.888154589\d*e\+289)/;

/** Whether only Terraform will know this value. A list or map that merely holds a token is not one. */
export function isToken(value: unknown): boolean {
  if (typeof value === "string") return TOKEN_IN_TEXT.test(value);
  if (Token.isUnresolved(value)) return true;
  return isRecord(value) && Object.keys(value)[0]?.startsWith("&{TfToken[") === true;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The value as Terraform will read it. */
export function resolvedText(scope: IConstruct, value: unknown): string {
  const resolver = new DefaultTokenResolver(new StringConcat());
  return String(Tokenization.resolve(value ?? "", { scope, resolver }));
}

/** Whether a token hides anywhere in the value. */
export function holdsToken(value: unknown): boolean {
  return isToken(value) || (typeof value === "object" && value !== null && Object.values(value).some(holdsToken));
}

/** Sorted and without repeats, so that reordering a list in the config changes nothing in the plan. */
export function asSet<T extends string>(list: readonly T[]): T[] {
  return holdsToken(list) ? (list as T[]) : [...new Set(list)].sort();
}

export function translate<K extends string>(table: Readonly<Record<K, string>>, key: K): string {
  return isToken(key) ? Token.asString(Fn.lookup(table, key)) : table[key];
}

export function mapStrings<T extends string>(list: readonly T[], convert: (item: T) => string): string[] {
  if (!isToken(list)) return asSet(list).map(convert);
  return Token.asList(forExpression(list, convert(Token.asString(FOR_EXPRESSION_VALUE) as T)));
}

/** One nested block per item. Terraform needs a `dynamic` block when the list is a token. */
export function mapBlocks<B extends object>(list: readonly string[], convert: (item: string) => B): B[] | IResolvable {
  if (!isToken(list)) return asSet(list).map(convert);
  const iterator = TerraformIterator.fromList([...list]);
  // Inside a dynamic block, cdktf leaves the keys as they are.
  const inTerraform = (key: string): string => key.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
  const block = Object.entries(convert(Token.asString(iterator.value)));
  return iterator.dynamic(Object.fromEntries(block.map(([key, value]) => [inTerraform(key), value])));
}

export function mapValues<A, B>(map: Readonly<Record<string, A>>, convert: (value: A) => B): Record<string, B> {
  return Object.fromEntries(Object.entries(map).map(([key, value]) => [key, convert(value)]));
}
