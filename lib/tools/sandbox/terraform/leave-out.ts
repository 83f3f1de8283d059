import { groupBy } from "../../../core/group-by";
import { type Block, providerOf, type StackConfig } from "./output";
import { providerAddress } from "./safety";

export interface NotRehearsed {
  readonly address: string;
  readonly why: string;
}

/** An output of another stack counts as an address of its own. */
const REFERENCE = /\bdata\.terraform_remote_state\.[\w-]+\.outputs\.[\w-]+|\b((data|ephemeral)\.)?\w+\.[\w-]+/g;

interface Entry {
  readonly address: string;
  /** The addresses that it refers to. */
  readonly uses: readonly string[];
  remove(): void;
}

function referencesIn(value: unknown): string[] {
  const found = (JSON.stringify(value) ?? "").replaceAll("\\n", " ").match(REFERENCE) ?? [];
  return found.flatMap((each) => [
    each,
    ...(each.includes(".outputs.") ? [each.replace(/\.outputs\.[\w-]+$/, "")] : []),
  ]);
}

function entriesIn(config: StackConfig, providersOfModule: (name: string) => string[]): Entry[] {
  const entries = (
    prefix: string,
    map: Block | undefined,
    providers?: (name: string, block: Block) => string[],
  ): Entry[] =>
    Object.entries(map ?? {}).map(([name, value]) => ({
      address: prefix + name,
      uses: [...referencesIn(value), ...(providers?.(name, value as Block) ?? []).map((each) => `provider.${each}`)],
      remove: () => void Reflect.deleteProperty(map as Block, name),
    }));
  const typed = (prefix: string, section: StackConfig["resource"]): Entry[] =>
    Object.entries(section ?? {}).flatMap(([type, blocks]) =>
      entries(`${prefix}${type}.`, blocks, (_, block) => [providerOf(type, block)]),
    );
  const inList = (list: Block[] | undefined, addressOf: (block: Block) => string): Entry[] =>
    (list ?? []).map((block) => ({
      address: addressOf(block),
      uses: referencesIn(block),
      remove: () => void list?.splice(list.indexOf(block), 1),
    }));
  return [
    ...typed("", config.resource),
    ...typed("data.", config.data),
    ...typed("ephemeral.", config.ephemeral),
    ...entries("module.", config.module, providersOfModule),
    ...entries("local.", config.locals),
    ...entries("output.", config.output),
    ...entries("check.", config.check),
    ...inList(config.import, ({ to }) => `import.${String(to)}`),
    ...Object.entries(config.provider ?? {}).flatMap(([type, blocks]) =>
      inList(blocks, ({ alias }) => providerAddress(type, alias)),
    ),
  ];
}

/** Terraform refuses a label with no block under it. */
function dropEmpty(holder: Block | undefined, keys: readonly string[] = Object.keys(holder ?? {})): void {
  for (const key of keys) {
    if (holder?.[key] && Object.keys(holder[key]).length === 0) Reflect.deleteProperty(holder, key);
  }
}

/** Takes what has a reason out of the config, with all that depends on it. Returns the reason for each address. */
export function leaveOut(
  config: StackConfig,
  reasons: Iterable<readonly [address: string, why: string]>,
  providersOfModule: (name: string) => string[],
): Map<string, string> {
  const gone = new Map(reasons);
  const entries = entriesIn(config, providersOfModule);
  const users = groupBy(
    entries.flatMap((entry) => entry.uses.map((target) => ({ entry, target }))),
    ({ target }) => target,
  );
  for (const [address, why] of gone) {
    const passedOn =
      address.startsWith("provider.") || why.startsWith("it depends on") ? why : `it depends on ${address}`;
    for (const { entry } of users.get(address) ?? []) if (!gone.has(entry.address)) gone.set(entry.address, passedOn);
  }
  const left = entries.filter(({ address }) => gone.has(address));
  for (const entry of left) entry.remove();
  for (const section of [config.resource, config.data, config.ephemeral, config.provider]) dropEmpty(section);
  dropEmpty(config, ["resource", "data", "ephemeral", "provider", "module", "locals", "output", "check", "import"]);
  return new Map(left.map(({ address }) => [address, gone.get(address) as string]));
}
