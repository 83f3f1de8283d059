// The files that a config is made of, and their merge.
import { existsSync } from "node:fs";
import * as path from "node:path";
import type { RuleCode } from "../../core/findings/codes";
import { finding, type Finding, type LocatedFinding, type Path } from "../../core/findings/findings";
import { quote } from "../../core/findings/wording";
import { sum } from "../../core/sum";
import { isRecord } from "../../core/terraform/tokens";
import type { Layer, Layers } from "./layer";
import { MOST_BYTES, MOST_EXPANSION, MOST_FILES } from "./limits";

const MIB = 2 ** 20;

export class Chain {
  /** Each base comes before the files that extend it, and once only, so that it cannot undo what one of them changed. */
  readonly layers: Layer[] = [];
  /** What keeps the chain from being merged. */
  readonly faults: LocatedFinding[] = [];
  private readonly seen = new Set<Layer>();
  private isTooLarge = false;

  constructor(
    readonly top: Layer,
    private readonly files: Layers,
  ) {
    this.add(top, []);
  }

  /** Maps merge, and all else replaces. The result shares nothing with the layers. */
  merged(): unknown {
    let merged: unknown;
    for (const { data, reader } of this.layers) {
      for (const dropped of reader?.drops ?? []) drop(merged, dropped);
      merged = merge(merged, data);
    }
    return merged;
  }

  /** The last file that writes the value. If none does, the last of those that come nearest to it. */
  locate(found: Finding): LocatedFinding {
    let best = { layer: this.top, offset: 0, depth: -1 };
    for (const layer of this.layers.toReversed()) {
      const place = layer.reader?.placeOf(found.path);
      if (place && place.depth > best.depth) best = { ...place, layer };
      if (place?.hidesBases) break;
    }
    return best.layer.at(found, best.offset);
  }

  private add(layer: Layer, above: readonly Layer[]): void {
    this.seen.add(layer);
    if (!layer.reader) this.faults.push(...layer.findings);
    const trail = [...above, layer];
    const names = layer.bases === undefined ? [] : [layer.bases].flat();
    for (const [index, name] of names.entries()) {
      if (this.isTooLarge) return;
      const refuse = (code: RuleCode, message: string): void => {
        const at = ["extends", ...(names.length > 1 ? [index] : [])];
        this.faults.push(layer.at(finding(code, at, message), layer.reader?.placeOf(at).offset ?? 0));
      };
      const file =
        typeof name === "string" &&
        name.trim() &&
        (path.isAbsolute(name) ? name : path.join(path.dirname(layer.file), name));
      if (!file) {
        refuse("invalid-value", `${quote(name)} is not valid here. Write the path of a file, or a list of paths.`);
      } else if (!existsSync(file)) {
        refuse(
          "extends-broken",
          `There is no file ${quote(file)}. Write its path from the folder of ${path.basename(layer.file)}.`,
        );
      } else {
        this.addBase(this.files.get(file), trail, refuse);
      }
    }
    this.layers.push(layer);
  }

  private addBase(base: Layer, trail: readonly Layer[], refuse: (code: RuleCode, message: string) => void): void {
    const excess = this.seen.has(base) ? undefined : excessOf([...this.seen, base]);
    if (trail.includes(base)) {
      const circle = [...trail.slice(trail.indexOf(base)), base].map(({ file }) => file).join(" extends ");
      refuse("extends-broken", `These files go in a circle: ${circle}. Remove one \`extends\`.`);
    } else if (excess) {
      this.isTooLarge = true;
      refuse("limit-exceeded", `With ${base.file}, ${excess}. Use fewer or smaller files.`);
    } else if (base.data !== undefined && !isRecord(base.data)) {
      refuse("extends-broken", `${base.file} holds no map of keys, so it cannot be a base. Name a config.`);
    } else if (!this.seen.has(base)) {
      this.add(base, trail);
    }
  }
}

function excessOf(layers: readonly Layer[]): string | undefined {
  if (layers.length > MOST_FILES) return `the config has more than ${MOST_FILES} files`;
  if (sum(layers.map(({ size }) => size.bytes)) > MOST_BYTES) {
    return `the config is larger than ${MOST_BYTES / MIB} MiB`;
  }
  const expansion = sum(layers.map(({ size }) => size.expansion));
  return expansion > MOST_EXPANSION ? `aliases expand the config by more than ${MOST_EXPANSION / MIB} MiB` : undefined;
}

function drop(data: unknown, [key, ...rest]: Path): void {
  if (!isRecord(data) || key === undefined || !Object.hasOwn(data, key)) return;
  if (rest.length > 0) drop(data[key], rest);
  else Reflect.deleteProperty(data, key);
}

/** Changes `base`, which is the caller's own. */
function merge(base: unknown, top: unknown): unknown {
  if (top === undefined) return base;
  if (!isRecord(top)) return Array.isArray(top) ? top.map((item) => merge(undefined, item)) : top;
  const merged = isRecord(base) ? base : {};
  for (const [key, value] of Object.entries(top)) {
    merged[key] = merge(Object.hasOwn(merged, key) ? merged[key] : undefined, value);
  }
  return merged;
}
