// The config while it is being put together.
import { Document, isCollection, isMap, isScalar, visit } from "yaml";
import type { Path } from "../../core/findings/findings";

export type Fields = Record<string, unknown>;

const LONGEST_FLOW = 90;

/** Without what is empty, at the top only. Nothing if all is. */
export function pruned(fields: Fields): Fields | undefined {
  const entries = Object.entries(fields).filter(([, value]) => !isEmpty(value));
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export const isEmpty = (value: unknown): boolean =>
  value === undefined ||
  value === "" ||
  (typeof value === "object" && value !== null && Object.keys(value).length === 0);

export class Draft {
  readonly config: Fields = {};
  /** Each thing that stays as it is, with the reason. */
  readonly leftAlone = new Map<string, string>();
  private readonly comments: [Path, string][] = [];

  /** The map at this key, which is made if it is not there. */
  section(key: string): Record<string, Fields> {
    return (this.config[key] ??= {}) as Record<string, Fields>;
  }

  comment(path: Path, text: string): void {
    this.comments.push([path, text]);
  }

  toString(): string {
    // Others read YAML 1.1, where `on` and `1:30` are not text.
    const document = new Document(pruned(this.config), { aliasDuplicateObjects: false, compat: "yaml-1.1" });
    const commented = this.comments.map(([path]) => path);
    const holders = new Set(
      commented.flatMap((path) => path.map((_, depth) => document.getIn(path.slice(0, depth), true))),
    );
    visit(document, (_, node, ancestors) => {
      if (!isCollection(node) || holders.has(node) || ancestors.length <= 3) return;
      node.flow = JSON.stringify(node).length <= LONGEST_FLOW;
      return node.flow ? visit.SKIP : undefined;
    });
    for (const [path, text] of this.comments) {
      const holder = path.length > 1 ? document.getIn(path.slice(0, -1), true) : document.contents;
      const key = isMap(holder)
        ? holder.items.find((pair) => isScalar(pair.key) && pair.key.value === path.at(-1))?.key
        : undefined;
      if (isScalar(key)) key.commentBefore = [key.commentBefore, ` ${text}`].filter(Boolean).join("\n");
    }
    for (const { key, value } of isMap(document.contents) ? document.contents.items.slice(1) : []) {
      if (isScalar(key) && isCollection(value)) key.spaceBefore = true;
    }
    return document.toString({ lineWidth: 140 });
  }
}
