import { readdirSync, statSync } from "node:fs";
import * as path from "node:path";
import { finding, type Finding, type LocatedFinding } from "../../core/findings/findings";
import { valueAt } from "../../core/key-paths";
import { shapeFindings } from "../../core/schema/shape";
import { asLiterals } from "../../core/terraform/text";
import { isRecord } from "../../core/terraform/tokens";
import { platformConfig } from "../schema";
import { Chain } from "./chain";
import { Layers } from "./layer";
import { salvage, type Salvage } from "./salvage";

const OF_OTHER_TOOLS = /^\.|^(package(-lock)?|tsconfig.*|cdktf|.*\.schema)\.json$/;

/** One stack's config: a file, with all that it extends. */
export interface ConfigFile extends Pick<Salvage, "props" | "isSideEffect"> {
  readonly file: string;
  /** The files' values once they are merged. Nothing if one of them cannot be read, or if they hold a secret. */
  readonly merged?: unknown;
  readonly findings: readonly LocatedFinding[];
  locate(finding: Finding): LocatedFinding;
}

/** The file itself, or those in the folder. */
function filesIn(target: string): string[] {
  try {
    if (!statSync(target).isDirectory()) return [target];
    const names = readdirSync(target).filter((name) => /\.(ya?ml|json)$/i.test(name) && !OF_OTHER_TOOLS.test(name));
    return names.sort().map((name) => path.join(target, name));
  } catch {
    // Reading it as a file reports why.
    return [target];
  }
}

function configOf(chain: Chain): ConfigFile {
  const { file, data: own } = chain.top;
  const merged = chain.faults.length > 0 ? undefined : chain.merged();
  const name = valueAt(merged ?? own, ["name"]);
  const ofStack = (found: LocatedFinding): LocatedFinding => ({
    ...found,
    stack: { file, name: typeof name === "string" ? name : undefined },
  });
  const locate = (found: Finding): LocatedFinding => ofStack(chain.locate(found));
  const unbuilt = { file, isSideEffect: () => false, locate };
  if (chain.faults.length > 0) return { ...unbuilt, findings: chain.faults.map(ofStack) };
  if (merged === undefined || (isRecord(merged) && Object.keys(merged).length === 0)) {
    const message = "The file is empty. Write at least `name`, `project` and `location`.";
    return { ...unbuilt, findings: [locate(finding("unreadable-file", [], message))] };
  }
  const malformed = shapeFindings(platformConfig, merged, false);
  const { props, isSideEffect, findings: later } = salvage(asLiterals(merged), malformed);
  const findings = [
    ...chain.layers.flatMap((layer) => layer.findings).map(ofStack),
    ...[...malformed, ...later].map(({ code, path, message }) => locate(finding(code, path, message))),
  ];
  return {
    file,
    merged: malformed.some(({ isSecret }) => isSecret) ? undefined : merged,
    props,
    findings,
    isSideEffect,
    locate,
  };
}

/** The config in a file, or each one in a folder. There a file without `name` that another extends is only a base. */
export function configsIn(target: string): ConfigFile[] {
  const layers = new Layers();
  // These are read first, so that each keeps the path that the folder gives it.
  const tops = filesIn(target).map((file) => layers.get(file));
  const chains = tops.map((top) => new Chain(top, layers));
  const basesOf = (some: readonly Chain[]): Set<unknown> =>
    new Set(some.flatMap(({ top, layers }) => layers.filter((each) => each !== top)));
  const extended = basesOf(chains);
  const isStack = ({ top }: Chain): boolean => valueAt(top.data, ["name"]) !== undefined || !extended.has(top);
  // Nameless files that extend only each other would otherwise pass in silence.
  const used = basesOf(chains.filter(isStack));
  return chains.filter((chain) => isStack(chain) || !used.has(chain.top)).map(configOf);
}
