// The one way that users' text enters Terraform and Helm. Text stays text, and tokens still resolve.
import { Fn, type IResolveContext, Lazy, Token } from "cdktf";
import { isRecord, isToken, mapValues, TOKEN_IN_TEXT } from "./tokens";

/** What Terraform would evaluate or normalize, and what cdktf would take for one of its own markers. */
const ACTIVE = /[$%"\\]|(?<=[#&])\{|e(?=\+289)|[^ -~]/gu;
const CDKTF_MARKER = /[$#&]\{TfToken\[|\de\+289|^(String|Any) Map Token Value$/;

/** HCL and YAML share these escapes, so the same quoted text is valid in both. */
function escape(literal: string): string {
  return literal.replace(ACTIVE, (character: string) => {
    if (character === '"' || character === "\\") return `\\${character}`;
    const hex = (character.codePointAt(0) ?? 0).toString(16);
    return hex.length > 4 ? `\\U${hex.padStart(8, "0")}` : `\\u${hex.padStart(4, "0")}`;
  });
}

const isExpression = (resolved: unknown): resolved is string => typeof resolved === "string" && resolved.includes("${");

/** The text as a quoted HCL template. */
function template(value: string, context: IResolveContext): string {
  const parts = value.split(TOKEN_IN_TEXT).map((part: string, index: number) => {
    if (index % 2 === 0) return escape(part);
    const resolved: unknown = context.resolve(part);
    return isExpression(resolved) ? resolved : escape(String(resolved));
  });
  return `"${parts.join("")}"`;
}

/** A token for an HCL expression, which may stand in an attribute or in the arguments of a Terraform function. */
function expression(produce: (context: IResolveContext) => string): string {
  return Lazy.stringValue({
    produce(context: IResolveContext): string {
      const { suppressBraces } = context;
      context.suppressBraces = false;
      const hcl = produce(context);
      context.suppressBraces = suppressBraces;
      return suppressBraces ? hcl : `\${${hcl}}`;
    },
  });
}

/** For an argument of `Fn`, which refuses quotes and garbles text that has tokens in it. */
export function encodeArgument(value: string): string {
  return expression((context: IResolveContext) => template(value, context));
}

/** Writes a scalar or a token as an HCL expression. */
export type ToHcl = (value: unknown) => string;

/** For an expression that we write by hand around users' values. It is produced at synth. */
export function encodeExpression(produce: (hcl: ToHcl) => string): string {
  return expression((context) =>
    produce(function hcl(value): string {
      if (typeof value === "string") return template(value, context);
      const resolved: unknown = isToken(value) ? context.resolve(value) : value;
      return isExpression(resolved) ? `"${resolved}"` : json(resolved, context);
    }),
  );
}

/** For a string attribute. */
export function encodeText(value: string): string {
  // Terraform also drops a byte-order mark from the start of an attribute.
  const isPlain = !/[$%]|^\ufeff/.test(value) && !isToken(value);
  return isPlain ? value : encodeArgument(value);
}

export function encodeTextMap(map: Record<string, string>): Record<string, string> {
  return isToken(map) ? map : mapValues(map, encodeText);
}

/** Terraform reads the keys of a map as templates too, and cdktf resolves no token there. */
export const encodeKey = (key: string): string => (/[$%]/.test(key) ? `\${"${escape(key)}"}` : key);

/** The text behind each token that `asLiteral` has made. */
const literals = new Map<string, string>();

/** Text from a file holds no tokens, so whatever looks like one is hidden from cdktf. */
function asLiteral(value: string): string {
  if (!CDKTF_MARKER.test(value)) return value;
  const token = expression(() => `"${escape(value).replace(" ", "\\u0020")}"`);
  literals.set(token, value);
  return token;
}

export function asLiterals(value: unknown): unknown {
  if (typeof value === "string") return asLiteral(value);
  return Array.isArray(value) ? value.map(asLiterals) : isRecord(value) ? mapValues(value, asLiterals) : value;
}

function json(value: unknown, context: IResolveContext): string {
  if (typeof value === "string") {
    const literal = isToken(value) ? literals.get(value) : value;
    if (literal !== undefined) return `"${escape(literal)}"`;
    // A lone string token keeps its Terraform type, since `Fn` gives maps and numbers as those too.
    const quoted = template(value, context);
    return `\${jsonencode(${Token.isUnresolved(value) ? quoted : `tostring(${quoted})`})}`;
  }
  if (isToken(value)) {
    const resolved: unknown = context.resolve(value);
    return isExpression(resolved) ? `\${jsonencode("${resolved}")}` : json(resolved, context);
  }
  if (Array.isArray(value)) return `[${value.map((item: unknown) => json(item, context)).join(",")}]`;
  if (!isRecord(value)) return JSON.stringify(value ?? null);
  const keys = Object.keys(value).filter((key: string) => value[key] !== undefined);
  return `{${keys
    .sort()
    .map((key: string) => `"${escape(key)}":${json(value[key], context)}`)
    .join(",")}}`;
}

/** For Helm values: JSON with sorted keys, produced at synth so that it sees everything added until then. */
export function encodeValues(produce: () => unknown): string {
  return Lazy.stringValue({ produce: (context: IResolveContext): string => json(produce(), context) });
}

/** The second map wins. Either may be a token. */
export function mergeMaps(first: Record<string, string>, second: Record<string, string>): Record<string, string> {
  if (!isToken(first) && !isToken(second)) return { ...first, ...second };
  return Token.asStringMap(Fn.merge([encodeTextMap(first), encodeTextMap(second)]));
}
