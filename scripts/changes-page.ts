import { notesOf } from "../lib/core/schema/building-blocks";
import { SCHEMA_KEYS } from "./schema-keys";

const INTRODUCTION = `# What a change does

<!-- Written by \`npm run generate\` from the schema. -->

This page says what a deploy does when you change a key of a deployed stack. A key that is not listed changes in place.
[Operating](operating.md) explains the guards, and what happens when you remove a whole entry.

- **In place**: the resource is updated, and nothing is created again.
- **New nodes**: the pool gets new nodes, and its pods move to them.
- **Stops at plan**: the plan fails before anything changes, and its message says what to do.
- **No effect**: nothing happens on a deployed stack.

| Key | A change | Note |
|---|---|---|
`;

export function changesPage(): string {
  const rows = SCHEMA_KEYS.flatMap(({ path, schema }) => {
    const { effect = "in place", detail = "" } = notesOf(schema).change ?? {};
    return effect === "in place" && !detail ? [] : `| \`${path}\` | ${effect} | ${detail} |\n`;
  });
  return INTRODUCTION + rows.join("");
}
