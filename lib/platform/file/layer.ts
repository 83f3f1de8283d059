// One file of a config, read but not yet merged with those that it extends.
import { realpathSync } from "node:fs";
import * as path from "node:path";
import { LineCounter } from "yaml";
import { type Finding, finding, type LocatedFinding } from "../../core/findings/findings";
import { isRecord } from "../../core/terraform/tokens";
import { fileFormat } from "../schema";
import { FileError } from "./file-error";
import { rebasePaths } from "./paths";
import { parseTree, readText } from "./syntax";
import { ValueReader } from "./values";

export interface Layer {
  /** As it was named, so that a finding can be followed from the working directory. */
  readonly file: string;
  /** What it says, without `extends`. Nothing if it is empty or cannot be read. */
  readonly data?: unknown;
  /** The value of `extends`. */
  readonly bases?: unknown;
  /** Nothing if it cannot be read. */
  readonly reader?: ValueReader;
  readonly findings: readonly LocatedFinding[];
  /** What it counts against the limits of a whole chain. */
  readonly size: { readonly bytes: number; readonly expansion: number };
  at(found: Finding, offset: number): LocatedFinding;
}

function readLayer(file: string): Layer {
  const lines = new LineCounter();
  const at: Layer["at"] = (found, offset) => ({ ...found, file, line: Math.max(1, lines.linePos(offset).line) });
  try {
    const text = readText(file);
    const tree = parseTree(text, lines);
    const reader = new ValueReader(tree);
    const whole = reader.read(fileFormat);
    const { extends: bases, ...rest } = isRecord(whole) ? whole : {};
    rebasePaths(rest, path.dirname(file));
    const findings = reader.findings.map(({ offset, ...found }) => at(found, offset));
    const size = { bytes: Buffer.byteLength(text), expansion: tree.expansion };
    return { file, data: isRecord(whole) ? rest : whole, bases, reader, findings, size, at };
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    const findings = [at(finding(error.code, [], error.message), error.offset)];
    return { file, findings, size: { bytes: 0, expansion: 0 }, at };
  }
}

/** Reads each file once, however many configs extend it and by whichever path. */
export class Layers {
  private readonly byIdentity = new Map<string, Layer>();

  get(file: string): Layer {
    let identity = file;
    try {
      // A link to a file is a file of its own, since the paths in it start from the link's folder.
      identity = path.join(realpathSync(path.dirname(file)), path.basename(file));
    } catch {
      // Reading it reports why.
    }
    const layer = this.byIdentity.get(identity) ?? readLayer(file);
    this.byIdentity.set(identity, layer);
    return layer;
  }
}
