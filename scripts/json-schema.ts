import { z } from "zod";
import { IGNORED_KEY } from "../lib/platform/file/values";
import { fileFormat } from "../lib/platform/schema";
import { SCHEMA_KEYS } from "./schema-keys";

type Schema = z.core.JSONSchema.BaseSchema;

/** An editor should not flag what the file reader takes: a bare 1.30 as text, an empty entry, another spelling. */
function forgive({ jsonSchema: schema }: { jsonSchema: Schema }): void {
  const types = (...all: string[]): void => void Object.assign(schema, { type: all });
  // Any key may come from a base, or from a file that extends this one.
  delete schema.required;
  if (schema.enum) {
    const anyCase = (word: unknown): string =>
      [...String(word).replace(/[- ]/g, "")]
        .map((letter) => `[${letter.toUpperCase()}${letter.toLowerCase()}]`)
        .join("[-_ ]?");
    const isDays = schema.enum.includes("mon");
    schema.anyOf = [
      { enum: schema.enum },
      { pattern: `^(${schema.enum.map(anyCase).join("|")})${isDays ? "[A-Za-z]*" : ""}$` },
    ];
    delete schema.enum;
  } else if (schema.type === "string") types("string", "number", "boolean", "null");
  else if (schema.type === "object") types("object", "null");
  else if (schema.type === "array") types("array", "string", "null");
}

export function jsonSchema(): object {
  // The provider's attributes would make the file four times as large.
  for (const { schema } of SCHEMA_KEYS.filter(({ path }) => path.endsWith(".overrides"))) {
    (schema as z.ZodOptional<z.ZodType>).unwrap()._zod.toJSONSchema = (): Schema => ({ type: "object" });
  }
  const schema = z.toJSONSchema(fileFormat, { target: "draft-7", reused: "ref", override: forgive });
  return { title: "platform.yaml of cdktf-gke-platform", ...schema, patternProperties: { [IGNORED_KEY.source]: {} } };
}
