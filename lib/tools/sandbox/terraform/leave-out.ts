import { groupBy } from "../../../core/group-by";
import type { Block, StackConfig } from "./output";

interface Entry {
  readonly address: string;
  /** Its arguments, as text. */
  readonly text: string;
  remove(): void;
}

function entriesIn(config: StackConfig): Entry[] {
  const entries = (prefix: string, map: Block | undefined): Entry[] =>
    Object.entries(map ?? {}).map(([name, value]) => ({
      address: prefix + name,
      text: JSON.stringify(value) ?? "",
      remove: () => void Reflect.deleteProperty(map as Block, name),
    }));
  const typed = (prefix: string, section: StackConfig["resource"]): Entry[] =>
    Object.entries(section ?? {}).flatMap(([type, blocks]) => entries(`${prefix}${type}.`, blocks));
  return [
    ...typed("", config.resource),
    ...typed("data.", config.data),
    ...typed("ephemeral.", config.ephemeral),
    ...entries("local.", config.locals),
    ...entries("output.", config.output),
  ];
}

/** Takes these resources out of the config, with all that refers to them. Returns the addresses of the latter. */
export function leaveOut(config: StackConfig, addresses: readonly string[]): string[] {
  if (addresses.length === 0) return [];
  const entries = entriesIn(config);
  const references = entries.flatMap((entry) =>
    (entry.text.match(/\b((data|ephemeral)\.)?\w+\.[\w-]+/g) ?? []).map((target) => ({ entry, target })),
  );
  const users = groupBy(references, ({ target }) => target);
  const gone = new Set(addresses);
  for (const address of gone) for (const { entry } of users.get(address) ?? []) gone.add(entry.address);
  for (const entry of entries) if (gone.has(entry.address)) entry.remove();
  // Terraform refuses a type with no block under it.
  for (const section of [config.resource, config.data, config.ephemeral]) {
    for (const [type, blocks] of Object.entries(section ?? {})) {
      if (Object.keys(blocks ?? {}).length === 0) Reflect.deleteProperty(section as Block, type);
    }
  }
  if (Object.keys(config.output ?? {}).length === 0) delete config.output;
  return [...gone].slice(addresses.length);
}
