// What a scalar means, given what the schema wants there. YAML alone would make 1.30 a number and "3" text.
import type { Scalar } from "yaml";
import type * as z from "zod";
import { branchFor } from "../../core/schema/walk";

const BOOLEANS = new Map(Object.entries({ true: true, yes: true, on: true, false: false, no: false, off: false }));
const DAY = /^(mon|tue|wed|thu|fri|sat|sun)(s|r|rs|day|sday|nesday|rsday|urday)$/;

/** NoSchedule, NO_SCHEDULE and no-schedule are one word, and so are Saturday and sat. */
const spelling = (word: string): string => word.toLowerCase().replace(/[-_ ]/g, "").replace(DAY, "$1");

export function scalarValue({ value, source }: Scalar.Parsed, schema: z.ZodType | undefined): unknown {
  const branch = schema && branchFor(schema, "scalar");
  switch (branch?.def.type) {
    case "string":
      return source;
    case "number":
      return /^[-+]?\d+(\.\d+)?$/.test(source) ? Number(source) : value;
    case "boolean":
      return BOOLEANS.get(source.toLowerCase()) ?? value;
    case "enum":
      return (branch as z.ZodEnum).options.find((option) => spelling(String(option)) === spelling(source)) ?? source;
    default:
      // JSON has no infinity, and a double would round a long number.
      return typeof value === "number" && !(Math.abs(value) <= Number.MAX_SAFE_INTEGER) ? source : value;
  }
}

/** kubectl and Helm read YAML 1.1, where `defaultMode: 0644` is octal and `yes` is true. What is pasted must mean the same. */
export function kubernetesValue(node: Scalar.Parsed): unknown {
  const { source, type, tag } = node;
  if (type !== "PLAIN" || tag) return scalarValue(node, undefined);
  if (/^0[0-7]+$/.test(source)) return parseInt(source, 8);
  return /^([A-Z]?[a-z]+|[A-Z]+)$/.test(source) && BOOLEANS.has(source.toLowerCase())
    ? BOOLEANS.get(source.toLowerCase())
    : scalarValue(node, undefined);
}
