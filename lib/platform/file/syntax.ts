// From a file's bytes to a YAML tree that is within the limits and whose aliases are known.
import { readFileSync, statSync } from "node:fs";
import {
  type Alias,
  Composer,
  type CST,
  type Document,
  isAlias,
  isCollection,
  isPair,
  isScalar,
  isSeq,
  Lexer,
  type LineCounter,
  type ParsedNode,
  Parser,
  type Tags,
  type YAMLError,
} from "yaml";
import { messageOf } from "../../core/errors";
import { quote } from "../../core/findings/wording";
import { FileError } from "./file-error";
import { MOST_BYTES, MOST_DEPTH, MOST_EXPANSION, MOST_LIST_ITEMS, VALUE_COST } from "./limits";

export interface Tree {
  readonly root: ParsedNode | null;
  /** Where its document starts in the text. */
  readonly start: number;
  readonly aliases: ReadonlyMap<Alias, ParsedNode>;
  /** What the aliases add to the file, up to the end of this document. */
  readonly expansion: number;
}

/** Both drop what a base says at their key. `!override` then gives a value of its own. */
export const RESET = "!reset";
export const OVERRIDE = "!override";

const TAGS: Tags = [RESET, OVERRIDE].flatMap((tag) => [
  { tag, resolve: (text: string): string => text },
  { tag, collection: "map" as const, resolve: (map: unknown): unknown => map },
  { tag, collection: "seq" as const, resolve: (list: unknown): unknown => list },
]);

const HINTS: Partial<Record<YAMLError["code"], string>> = {
  TAB_AS_INDENT: "Indent with spaces.",
  BLOCK_AS_IMPLICIT_KEY: 'Check the indentation here, and quote a value that holds ": ".',
  TAG_RESOLVE_FAILED: `Quote a value that starts with "!". The only tags here are !reset and !override.`,
  BAD_ALIAS: 'Quote a value that starts with "*" or "&".',
};

const tooDeep = (offset: number): FileError =>
  new FileError("limit-exceeded", `The file nests more than ${MOST_DEPTH} levels deep. Flatten it.`, offset);

export function readText(file: string): string {
  try {
    const stats = statSync(file);
    if (stats.size > MOST_BYTES) {
      throw new FileError(
        "limit-exceeded",
        `The file is larger than ${MOST_BYTES / 2 ** 20} MiB. Split it into one file for each stack.`,
      );
    }
    if (stats.isCharacterDevice()) throw new Error("it is a device");
    // YAML counts a lone carriage return as a line break, and the library does not.
    return new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(file)).replace(/\r\n?/g, "\n");
  } catch (error) {
    if (error instanceof FileError) throw error;
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ERR_ENCODING_INVALID_ENCODED_DATA") {
      throw new FileError("unreadable-file", "The file is not UTF-8. Save it with that encoding.");
    }
    throw new FileError(
      "unreadable-file",
      code === "ENOENT" ? "There is no such file. Check its path." : `The file cannot be read: ${messageOf(error)}.`,
    );
  }
}

/** Feeds the parser piece by piece, so that deep nesting is refused before anything recurses into it. */
function* tokensOf(text: string, lines: LineCounter): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    if (parser.stack.length > MOST_DEPTH + 2) throw tooDeep(parser.offset);
  }
  yield* parser.end();
}

/** Finds each alias's target, and measures what expanding them would cost without expanding any. */
function resolveAliases(root: ParsedNode | null, expansion: number): Omit<Tree, "root" | "start"> {
  type Size = { cost: number; depth: number };
  const anchors = new Map<string, { node: ParsedNode; size?: Size }>();
  const aliases = new Map<Alias, ParsedNode>();

  function measure(node: ParsedNode | null, level: number): Size {
    if (isAlias(node)) {
      const [offset] = node.range;
      const { node: target, size } = anchors.get(node.source) ?? {};
      if (!target) {
        const message = `*${node.source} refers to no anchor. If it is text, such as a wildcard, quote it: "*${node.source}".`;
        throw new FileError("unreadable-file", message, offset);
      }
      if (!size) {
        throw new FileError("unreadable-file", `*${node.source} lies inside its own anchor. Move it out.`, offset);
      }
      if (level + size.depth > MOST_DEPTH) throw tooDeep(offset);
      if ((expansion += size.cost) > MOST_EXPANSION) {
        throw new FileError(
          "limit-exceeded",
          `Aliases expand the file by more than ${MOST_EXPANSION / 2 ** 20} MiB. Use fewer.`,
          offset,
        );
      }
      aliases.set(node, target);
      return size;
    }
    if (isSeq(node) && node.items.length > MOST_LIST_ITEMS) {
      throw new FileError(
        "limit-exceeded",
        `This list has more than ${MOST_LIST_ITEMS} entries. Shorten it.`,
        node.range[0],
      );
    }
    const anchor = node?.anchor ? { node, size: undefined as Size | undefined } : undefined;
    if (anchor) anchors.set(anchor.node.anchor as string, anchor);
    const size = { cost: VALUE_COST + (isScalar(node) ? node.source.length : 0), depth: 0 };
    for (const item of isCollection(node) ? node.items : []) {
      for (const child of isPair(item) ? [item.key, item.value] : [item]) {
        const { cost, depth } = measure(child, level + 1);
        size.cost += cost;
        size.depth = Math.max(size.depth, depth + 1);
      }
    }
    if (anchor) anchor.size = size;
    return size;
  }

  measure(root, 0);
  return { aliases, expansion };
}

function syntaxError({ code, message, pos: [offset] }: YAMLError, text: string): FileError {
  const [line = ""] = text.slice(text.lastIndexOf("\n", offset) + 1).split("\n", 1);
  const oddSpace = /(?! )\p{Zs}/u.exec(line)?.[0];
  const hint = oddSpace ? `The line has the character ${quote(oddSpace)}. Write a plain space.` : (HINTS[code] ?? "");
  return new FileError("unreadable-file", `This is not valid YAML: ${message}. ${hint}`.trim(), offset);
}

/** One tree for each document that is not empty. */
export function parseTrees(text: string, lines: LineCounter): Tree[] {
  // The library's own check for duplicate keys takes quadratic time. Ours is in `values.ts`.
  const composer = new Composer({ uniqueKeys: false, merge: false, schema: "core", customTags: TAGS });
  const documents = [...composer.compose(tokensOf(text, lines), true, text.length)];
  const isEmpty = ({ contents }: Document.Parsed): boolean =>
    !contents || (isScalar(contents) && contents.source === "");
  for (const { errors, warnings } of documents) {
    const error = errors[0] ?? warnings.find(({ code }) => code === "TAG_RESOLVE_FAILED");
    if (error) throw syntaxError(error, text);
  }
  let expanded = 0;
  return documents
    .filter((document) => !isEmpty(document))
    .map(({ contents: root, range: [start] }) => {
      const tree = { root, start, ...resolveAliases(root, expanded) };
      expanded = tree.expansion;
      return tree;
    });
}

export function parseTree(text: string, lines: LineCounter): Tree {
  const [first = { root: null, start: 0, ...resolveAliases(null, 0) }, second] = parseTrees(text, lines);
  if (!second) return first;
  const message = "A second document starts here. Put each stack in a file of its own.";
  throw new FileError("unreadable-file", message, second.start);
}
