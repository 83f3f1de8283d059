import { readdirSync, statSync } from "node:fs";
import * as path from "node:path";
import { LineCounter } from "yaml";
import { isRemoteChart } from "../cert-manager/chart-source";
import { asLiteral } from "../core/encode";
import { type Finding, type Path, type Problem, problem, toFinding } from "../core/findings";
import { isAnchored } from "../core/paths";
import { shapeProblems } from "../core/shape";
import { isRecord, mapValues } from "../core/tokens";
import { platformConfig, type PlatformStackProps } from "../platform-config";
import { FileError } from "./file-error";
import { parseTree, readText } from "./syntax";
import { ValueReader } from "./values";

const OF_OTHER_TOOLS = /^\.|^(package(-lock)?|tsconfig.*|cdktf|.*\.schema)\.json$/;

export interface LocatedFinding extends Finding {
  readonly file: string;
  readonly line: number;
}

export interface ConfigFile {
  /** Nothing if the file is too malformed to build a stack from. */
  readonly props?: PlatformStackProps;
  readonly findings: readonly LocatedFinding[];
  locate(finding: Finding): LocatedFinding;
}

/** The file itself, or the configs in the folder. */
export function configFilesIn(target: string): string[] {
  try {
    if (!statSync(target).isDirectory()) return [target];
    const names = readdirSync(target).filter(
      (name): boolean => /\.(ya?ml|json)$/i.test(name) && !OF_OTHER_TOOLS.test(name),
    );
    return names.sort().map((name): string => path.join(target, name));
  } catch {
    // Reading it as a file reports why.
    return [target];
  }
}

function asText(value: unknown): unknown {
  if (typeof value === "string") return asLiteral(value);
  return Array.isArray(value) ? value.map(asText) : isRecord(value) ? mapValues(value, asText) : value;
}

/** A path in the file is relative to the file. */
function rebasePaths({ existingCluster, certManager }: PlatformStackProps, folder: string): void {
  const rebase = (file: string): string => (isAnchored(file) ? file : path.join(folder, file));
  const kubeconfig = existingCluster?.kubeconfig;
  if (kubeconfig) kubeconfig.path = rebase(kubeconfig.path);
  if (certManager?.chart && !isRemoteChart(certManager.chart)) certManager.chart = rebase(certManager.chart);
  for (const secret of certManager?.imagePullSecrets ?? []) {
    if (typeof secret !== "string") secret.dockerConfigFile = rebase(secret.dockerConfigFile);
  }
}

export function readConfigFile(file: string): ConfigFile {
  const lines = new LineCounter();
  const at = (finding: Finding, offset: number): LocatedFinding => ({
    ...finding,
    file,
    line: Math.max(1, lines.linePos(offset).line),
  });
  try {
    const reader = new ValueReader(parseTree(readText(file), lines));
    const data = reader.read(platformConfig);
    if (data === undefined || (isRecord(data) && Object.keys(data).length === 0)) {
      throw new FileError("unreadable-file", "The file is empty. Write at least `name`, `project` and `location`.");
    }
    const locate = (finding: Finding): LocatedFinding => at(finding, reader.offsetOf(finding.path));
    const malformed = shapeProblems(platformConfig, data, false);
    const findings = [
      ...reader.problems.map(({ offset, ...found }): LocatedFinding => at(toFinding(found), offset)),
      ...malformed.map(({ code, path, message }): LocatedFinding => locate(toFinding({ code, path, message }))),
    ];
    if (malformed.some(({ structural }) => structural)) return { findings, locate };
    const props = asText(withoutUnknownKeys(data, malformed)) as PlatformStackProps;
    rebasePaths(props, path.dirname(file));
    return { props, findings, locate };
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    const finding = at(toFinding(problem(error.code, [], error.message)), error.offset);
    return { findings: [finding], locate: (other): LocatedFinding => at(other, 0) };
  }
}

/** So that the other rules can still run, and report with them. */
function withoutUnknownKeys(data: unknown, problems: readonly Problem[]): unknown {
  const parentOf = (keys: Path): unknown =>
    keys.slice(0, -1).reduce((value, key) => (value as Record<string, unknown>)[key], data);
  for (const { path } of problems.filter(({ code }): boolean => code === "unknown-key")) {
    Reflect.deleteProperty(parentOf(path) as object, path.at(-1) as string);
  }
  return data;
}
