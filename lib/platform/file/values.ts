// From a YAML tree to plain values, led by the schema, and back from a path to its place in the text.
import { isAlias, isCollection, isMap, isScalar, isSeq, type ParsedNode, type YAMLMap } from "yaml";
import type * as z from "zod";
import { finding, type Finding, type Path } from "../../core/findings/findings";
import { quote } from "../../core/findings/wording";
import { branchFor, childSchema, kindOfSchema } from "../../core/schema/walk";
import { FileError } from "./file-error";
import { kubernetesValue, scalarValue } from "./scalars";
import { OVERRIDE, RESET, type Tree } from "./syntax";

/** Top-level keys that hold anchors, or name the JSON Schema. */
export const IGNORED_KEY = /^(x-|\$schema$)/;

interface Entry {
  readonly offset: number;
  readonly node: ParsedNode | null;
}

export interface Place {
  readonly offset: number;
  /** How many keys of the path are written. */
  readonly depth: number;
  /** Whether nothing that a base says at the path is left, since a list, a plain value or a tag is on the way. */
  readonly hidesBases: boolean;
}

const isEmpty = (node: ParsedNode): boolean =>
  isScalar(node) ? /^(|~|null)$/.test(node.source) : isCollection(node) && node.items.length === 0;

export class ValueReader {
  /** Where this file drops what its bases say. */
  readonly drops: Path[] = [];
  readonly findings: (Finding & { offset: number })[] = [];
  private readonly entriesByMap = new Map<YAMLMap, Map<string, Entry>>();

  constructor(
    private readonly tree: Tree,
    private readonly isManifest: boolean = false,
  ) {}

  read(schema: z.ZodType): unknown {
    return this.valueOf(this.tree.root, schema, []);
  }

  /** Where the value at `path` is written, or else the nearest one above it. */
  placeOf(path: Path): Place {
    let [depth, hidesBases] = [0, false];
    let place: Entry = { node: this.tree.root, offset: this.tree.root?.range[0] ?? 0 };
    for (const key of path) {
      const node = this.target(place.node);
      const item = isSeq(node) && typeof key === "number" ? node.items[key] : undefined;
      const next = item
        ? { node: item, offset: item.range[0] }
        : isMap(node)
          ? this.entriesOf(node, path).get(String(key))
          : undefined;
      if (!next) break;
      place = next;
      depth++;
      const value = this.target(next.node);
      hidesBases ||=
        isSeq(value) || value?.tag === RESET || value?.tag === OVERRIDE || (isScalar(value) && value.value !== null);
    }
    return { offset: place.offset, depth, hidesBases };
  }

  private target(node: ParsedNode | null): ParsedNode | null {
    return isAlias(node) ? (this.tree.aliases.get(node) ?? null) : node;
  }

  /** A map's own keys win over merged ones, and an earlier merge over a later one. */
  private entriesOf(map: YAMLMap.Parsed, path: Path): Map<string, Entry> {
    const cached = this.entriesByMap.get(map);
    if (cached) return cached;
    const own = new Map<string, Entry>();
    const merged: [string, Entry][][] = [];
    for (const { key: written, value: node } of map.items) {
      const key = this.target(written);
      const [offset] = written.range;
      if (!isScalar(key)) {
        throw new FileError(
          "unreadable-file",
          'A key must be text. Quote a value that starts with "{" or "[".',
          offset,
        );
      }
      if (key.source === "<<" && key.type === "PLAIN") {
        const sources = this.target(node);
        for (const source of isSeq(sources) ? sources.items.map((item) => this.target(item)) : [sources]) {
          if (!isMap(source)) {
            throw new FileError(
              "unreadable-file",
              "`<<` merges maps. Write `<<: *anchor` with a map's anchor.",
              offset,
            );
          }
          merged.unshift([...this.entriesOf(source, path)]);
        }
      } else if (own.has(key.source)) {
        const message = `The key ${quote(key.source)} is here twice, and one would be lost. Merge the two, or remove one.`;
        this.findings.push({ ...finding("duplicate-key", [...path, key.source], message), offset });
      } else if (key.source === "__proto__" || key.source.includes("{TfToken[")) {
        throw new FileError("unreadable-file", `cdktf cannot carry the key ${quote(key.source)}. Rename it.`, offset);
      } else {
        own.set(key.source, { node, offset });
      }
    }
    const entries = new Map([...merged.flat(), ...own]);
    this.entriesByMap.set(map, entries);
    return entries;
  }

  /** An entry with no value: an empty map or empty text where one of those is meant, and otherwise not there. */
  private emptyValue(schema: z.ZodType | undefined, isNamed: boolean, isBlank: boolean): unknown {
    if (!schema || schema.safeParse(null).success) return isNamed && isBlank && schema ? "" : null;
    const branch = branchFor(schema, "scalar");
    if (kindOfSchema(branch) === "map") {
      return isNamed || branch.safeParse({}, { jitless: true }).success ? {} : undefined;
    }
    return isNamed ? (isBlank && branch.def.type === "string" ? "" : null) : undefined;
  }

  private noteDrop(node: ParsedNode, path: Path): void {
    const refuse = (message: string): never => {
      throw new FileError("unreadable-file", message, node.range[0]);
    };
    if (path.length === 0 || path.some((key) => typeof key === "number")) {
      refuse(
        `${node.tag} is for a key of a map that a base may have. A list replaces the base's whole, so write the entries to keep.`,
      );
    }
    if (node.tag === RESET && !isEmpty(node)) {
      refuse(
        `${RESET} drops the key, so this value would be lost. Remove the value, or write ${OVERRIDE} to put it in place of the base's.`,
      );
    }
    if (node.tag === OVERRIDE && isScalar(node)) {
      refuse(`A plain value replaces the base's by itself. Remove ${OVERRIDE}, or write ${RESET} to drop the key.`);
    }
    this.drops.push(path);
  }

  private valueOf(
    written: ParsedNode | null,
    schema: z.ZodType | undefined,
    path: Path,
    isNamed: boolean = true,
  ): unknown {
    const node = this.target(written);
    if (node?.tag === RESET || node?.tag === OVERRIDE) {
      this.noteDrop(node, path);
      if (node.tag === RESET) return undefined;
    }
    if (isSeq(node)) {
      return node.items.map((item, index) =>
        this.valueOf(item, schema && childSchema(schema, index), [...path, index]),
      );
    }
    if (isMap(node)) {
      const holdsNames = schema !== undefined && branchFor(schema, "map").def.type === "record";
      const entries = [...this.entriesOf(node, path)]
        .filter(([key]) => path.length > 0 || this.isManifest || !IGNORED_KEY.test(key))
        .map(([key, entry]) => [
          key,
          this.valueOf(entry.node, schema && childSchema(schema, key), [...path, key], holdsNames),
        ]);
      return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
    }
    if (!isScalar(node) || node.value === null) {
      return this.emptyValue(schema, isNamed, !isScalar(node) || node.source === "");
    }
    if (!schema && (this.isManifest || path[0] === "objects" || path[0] === "charts")) return kubernetesValue(node);
    // One value where a list is meant is a list of one.
    const isList = schema !== undefined && kindOfSchema(branchFor(schema, "scalar")) === "list";
    return isList ? [scalarValue(node, childSchema(schema, 0))] : scalarValue(node, schema);
  }
}
