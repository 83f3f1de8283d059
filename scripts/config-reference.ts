import type { z } from "zod";
import { groupBy } from "../lib/core/group-by";
import { branchFor, childSchema } from "../lib/core/schema/walk";
import { MOST_BYTES, MOST_DEPTH, MOST_EXPANSION, MOST_FILES, MOST_LIST_ITEMS } from "../lib/platform/file/limits";
import { defaultInWords, FILE_KEYS, isOptional, type SchemaKey } from "./schema-keys";

const MIB = 2 ** 20;
const TYPE_NAMES: Readonly<Record<string, string>> = { string: "text", object: "map", record: "map" };

const INTRODUCTION = `# Config reference

<!-- Written by \`npm run generate\` from the schema. -->

\`main.ts\` reads \`PLATFORM_CONFIG\`: a file, or a folder with one stack for each \`.yaml\`, \`.yml\` or \`.json\` file. The default
is \`platform.yaml\`. \`PlatformStack\` takes the same keys as props. [platform.schema.json](../platform.schema.json) gives
editors completion, and [examples/](../examples) has whole configs.

## How a file is read

- It is YAML or JSON in UTF-8. A byte-order mark, CRLF, comments, anchors and merge keys are fine. Top-level keys that start
  with \`x-\` are ignored, so they can hold anchors.
- An unknown or a duplicate key is an error.
- Where text is meant, \`1.30\` and \`true\` are text, as typed. Where a list is meant, one value is a list of one. An entry with
  no value is an empty one.
- Choices may be in any case and in Terraform's spelling (\`NO_SCHEDULE\`), and days may be written out.
- A relative path is relative to the file that it is written in. [Environments](environments.md) explains \`extends\`.
- \`\${...}\`, \`%{...}\` and \`{{...}}\` are plain text.
- A config, with all that it extends, may have ${MOST_FILES} files and ${MOST_BYTES / MIB} MiB, and its aliases may expand it by ${MOST_EXPANSION / MIB} MiB. It may
  nest ${MOST_DEPTH} levels deep, and a list may have ${MOST_LIST_ITEMS} entries.

In the tables, \`*\` is a name that you choose and \`[]\` is an entry of a list.
`;

function typeOf(schema: z.ZodType): string {
  const kinds = (["scalar", "list", "map"] as const).map((kind) => nameOf(branchFor(schema, kind)));
  return [...new Set(kinds)].join(", or ");
}

function nameOf(branch: z.ZodType): string {
  const { type } = branch.def;
  if (type === "enum") return (branch as z.ZodEnum).options.map((option) => `\`${option}\``).join(", ");
  if (type === "array") return `list of ${typeOf(childSchema(branch, 0) as z.ZodType).replace(/^map$/, "maps")}`;
  return TYPE_NAMES[type] ?? type;
}

function table(title: string, keys: readonly SchemaKey[]): string {
  const rows = keys.map((key) => {
    const otherwise = isOptional(key) ? defaultInWords(key.schema) : "**required**";
    return `| \`${key.path}\` | ${typeOf(key.schema)} | ${otherwise} | ${key.schema.description ?? ""} |`;
  });
  return `\n## ${title}\n\n| Key | Type | Default | What it does |\n|---|---|---|---|\n${rows.join("\n")}\n`;
}

export function configReference(): string {
  const sections = groupBy(FILE_KEYS, ({ path }) => /^(\w+)\./.exec(path)?.[1] ?? "Top level");
  return INTRODUCTION + [...sections].map(([title, keys]) => table(title, keys)).join("");
}
