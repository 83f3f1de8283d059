import { finding, type Findings, type Path } from "../../core/findings/findings";
import { listOf, nearestKey, quote, wordsOf } from "../../core/findings/wording";
import { valueAt } from "../../core/key-paths";
import { encodeKey, encodeText } from "../../core/terraform/text";
import { isRecord, isToken } from "../../core/terraform/tokens";
import { type Attribute, attributesIn, attributesUnder, keyFor } from "./attributes";
import type { Overridable } from "./schema";

export type Arguments = Readonly<Record<string, unknown>>;

/** One name that is written under `overrides`, at any depth. */
interface Entry {
  /** Where it is written. */
  readonly at: Path;
  readonly name: string;
  /** The path of the block that holds it. */
  readonly parent: string;
  readonly path: string;
  readonly value: unknown;
  /** Nothing if the provider has no such name. */
  readonly attribute?: Attribute;
  /** Whether it is one value. A block is not, since each of its attributes is merged by itself. */
  readonly isLeaf: boolean;
}

const isMap = (value: unknown): value is Arguments => isRecord(value) && !isToken(value);
const camelCase = (name: string): string => name.replace(/_(.)/g, (_, first: string) => first.toUpperCase());

function encoded(value: unknown): unknown {
  if (typeof value === "string") return encodeText(value);
  if (isToken(value)) return value;
  if (Array.isArray(value)) return value.map(encoded);
  if (!isMap(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [encodeKey(key), encoded(each)]));
}

/** Maps merge, lists and plain values replace, and null leaves an attribute out. */
export function overlaid(base: unknown, top: unknown): unknown {
  if (!isMap(top)) return top ?? undefined;
  const below = isMap(base) ? base : {};
  const given = Object.entries(top).filter(([, value]) => value !== undefined);
  const merged = { ...below, ...Object.fromEntries(given.map(([key, value]) => [key, overlaid(below[key], value)])) };
  // A block that held only nulls is left out whole, since it may have required attributes.
  return given.length > 0 && Object.values(merged).every((value) => value === undefined) ? undefined : merged;
}

/** The `overrides` of one resource. */
export class Overrides {
  private readonly entries: Entry[];

  /** `ours` are the arguments that the keys give, as the bindings spell them. */
  constructor(
    private readonly resource: Overridable,
    given: Arguments | undefined,
    private readonly ours: object,
  ) {
    this.entries = isMap(given) ? [...this.entriesIn(given, "", ["overrides"], true)] : [];
  }

  /** The paths of the values that it sets or leaves out. */
  get paths(): string[] {
    return this.leaves.map(({ path }) => path);
  }

  /** In the provider's spelling, to lay over the resource's arguments. */
  get arguments(): Arguments[] {
    return this.leaves.map(
      ({ path, value }) =>
        path.split(".").reduceRight((inner, name) => ({ [name]: inner }), encoded(value)) as Arguments,
    );
  }

  /** The paths that the provider would leave as they are if their override were removed. */
  get lasting(): string[] {
    const lasts = ({ path, parent, attribute, value }: Entry): boolean =>
      value !== null &&
      !path.startsWith("timeouts") &&
      !this.isOurs(path) &&
      // The provider's schema does not say which blocks are computed, so any may be.
      (!attribute || attribute.computed || attribute.type.startsWith("block") || !this.isOurs(parent));
    return this.leaves
      .filter(lasts)
      .map(({ path }) => path)
      .sort();
  }

  /** Each path that is written, and each one under a block that is left out. */
  get mentioned(): string[] {
    const under = ({ path, value }: Entry): Attribute[] =>
      value === null ? attributesUnder(this.resource.type, path) : [];
    return [...this.paths, ...this.leaves.flatMap(under).map(({ path }) => path)];
  }

  /** `written` are the options of a resource that is `asFound`. There, only a key that is written is in an override's way. */
  *findings(written?: object): Findings {
    for (const entry of this.entries) {
      const { at, name, path, value, attribute, isLeaf } = entry;
      const { keys } = this.resource;
      const inside = value === null ? Object.keys(keys).find((each) => each.startsWith(`${path}.`)) : undefined;
      const key = isLeaf && attribute ? keyFor(keys, inside ?? path) : undefined;
      if (key && written && valueAt(written, key.split(".")) === undefined) continue;
      if (key) {
        const message = `The key \`${key}\` sets ${inside ?? path}, with its rules and guards. Write that, and remove this override.`;
        yield finding("override-has-key", at, message);
      } else if (!attribute) {
        yield finding(
          "override-unknown",
          at,
          `${this.resource.type} has no attribute ${quote(name)} here. ${this.remedyFor(entry)}`,
        );
      } else if (attribute.type.startsWith("block") && !keyFor(keys, path)) {
        yield* this.missingAttributes(entry);
      }
    }
  }

  private get leaves(): Entry[] {
    return this.entries.filter(({ isLeaf }) => isLeaf);
  }

  private isOurs(path: string): boolean {
    return path === "" || valueAt(this.ours, path.split(".").map(camelCase)) !== undefined;
  }

  /** Inside a block that repeats nothing is merged, so there `canMerge` is off. */
  private *entriesIn(block: Arguments, parent: string, above: Path, canMerge: boolean): Iterable<Entry> {
    for (const [name, value] of Object.entries(block).filter(([, each]) => each !== undefined)) {
      const attribute = attributesIn(this.resource.type, parent).find((each) => each.name === name);
      const [path, at] = [parent ? `${parent}.${name}` : name, [...above, name]];
      const blocks = attribute?.type.startsWith("block") && path !== "node_pool" ? [value].flat() : [];
      const isMerged = attribute?.type === "block" && isMap(blocks[0]) && Object.keys(blocks[0]).length > 0;
      yield { at, name, parent, path, value, attribute, isLeaf: canMerge && !isMerged };
      for (const [index, inner] of blocks.entries()) {
        if (isMap(inner)) {
          yield* this.entriesIn(inner, path, Array.isArray(value) ? [...at, index] : at, canMerge && isMerged);
        }
      }
    }
  }

  private remedyFor({ name, parent }: Entry): string {
    const names = attributesIn(this.resource.type, parent).map((each) => each.name);
    const nearest = nearestKey(name, names);
    if (nearest) return `Did you mean \`${nearest}\`?`;
    const snakeCase = wordsOf(name).join("_");
    const spellings = [snakeCase, `enable_${snakeCase}`, `${snakeCase}_config`];
    const elsewhere = attributesUnder(this.resource.type).find(
      (each) => spellings.includes(each.name) || each.path === name,
    );
    if (elsewhere) return `Did you mean \`${elsewhere.path}\`? Write each part of that as a map of its own.`;
    return "Check the provider's documentation. If a later release has it, acknowledge this finding.";
  }

  private *missingAttributes({ at, path, value }: Entry): Findings {
    for (const block of [value].flat().filter(isMap)) {
      const isLeftOut = Object.keys(block).length > 0 && overlaid({}, block) === undefined;
      const missing = attributesIn(this.resource.type, path).filter(
        (each) => each.required && (block[each.name] ?? undefined) === undefined && !this.isOurs(each.path),
      );
      if (isLeftOut || missing.length === 0) continue;
      yield finding(
        "invalid-value",
        at,
        `The provider requires ${listOf(missing.map(({ name }) => `\`${name}\``))} in this block. Add it.`,
      );
    }
  }
}
