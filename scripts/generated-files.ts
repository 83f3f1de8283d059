import { changesPage } from "./changes-page";
import { configReference } from "./config-reference";
import { jsonSchema } from "./json-schema";
import { propsFiles } from "./props";
import { rulesPage } from "./rules-page";

export function generatedFiles(): Record<string, string> {
  return {
    "platform.schema.json": `${JSON.stringify(jsonSchema(), null, 2)}\n`,
    "docs/config.md": configReference(),
    "docs/changes.md": changesPage(),
    "docs/rules.md": rulesPage(),
    ...propsFiles(),
  };
}
