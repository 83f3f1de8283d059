import { configReference } from "./config-reference";
import { jsonSchema } from "./json-schema";
import { rulesPage } from "./rules-page";

export function generatedFiles(): Record<string, string> {
  return {
    "platform.schema.json": `${JSON.stringify(jsonSchema(), null, 2)}\n`,
    "docs/config.md": configReference(),
    "docs/rules.md": rulesPage(),
  };
}
