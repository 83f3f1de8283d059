import { readdirSync, statSync } from "node:fs";
import * as path from "node:path";
import { LineCounter } from "yaml";
import { type Finding, finding, type LocatedFinding } from "../../core/findings/findings";
import { shapeFindings } from "../../core/schema/shape";
import { isAnchored } from "../../core/terraform/paths";
import { asLiteral } from "../../core/terraform/text";
import { isRecord, mapValues } from "../../core/terraform/tokens";
import { isRemoteChart } from "../../kubernetes/helm/chart-source";
import type { PlatformStackProps } from "../props";
import { platformConfig } from "../schema";
import { FileError } from "./file-error";
import { type Salvage, salvage } from "./salvage";
import { parseTree, readText } from "./syntax";
import { ValueReader } from "./values";

const OF_OTHER_TOOLS = /^\.|^(package(-lock)?|tsconfig.*|cdktf|.*\.schema)\.json$/;

export interface ConfigFile extends Pick<Salvage, "props" | "isSideEffect"> {
  readonly findings: readonly LocatedFinding[];
  locate(finding: Finding): LocatedFinding;
}

/** The file itself, or the configs in the folder. */
export function configFilesIn(target: string): string[] {
  try {
    if (!statSync(target).isDirectory()) return [target];
    const names = readdirSync(target).filter((name) => /\.(ya?ml|json)$/i.test(name) && !OF_OTHER_TOOLS.test(name));
    return names.sort().map((name) => path.join(target, name));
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
  const rebase = <K extends string>(holder: Partial<Record<K, string>> | undefined, key: K): void => {
    const file = holder?.[key];
    if (holder && file !== undefined && !isAnchored(file)) holder[key] = path.join(folder, file);
  };
  rebase(existingCluster?.kubeconfig, "path");
  if (!isRemoteChart(certManager?.chart ?? "")) rebase(certManager, "chart");
  for (const secret of certManager?.imagePullSecrets ?? []) {
    if (typeof secret !== "string") rebase(secret, "dockerConfigFile");
  }
}

export function readConfigFile(file: string): ConfigFile {
  const lines = new LineCounter();
  const at = (found: Finding, offset: number): LocatedFinding => ({
    ...found,
    file,
    line: Math.max(1, lines.linePos(offset).line),
  });
  try {
    const reader = new ValueReader(parseTree(readText(file), lines));
    const data = reader.read(platformConfig);
    if (data === undefined || (isRecord(data) && Object.keys(data).length === 0)) {
      throw new FileError("unreadable-file", "The file is empty. Write at least `name`, `project` and `location`.");
    }
    const locate = (found: Finding): LocatedFinding => at(found, reader.offsetOf(found.path));
    const malformed = shapeFindings(platformConfig, data, false);
    const { props, isSideEffect, findings: later } = salvage(asText(data), malformed);
    if (props) rebasePaths(props, path.dirname(file));
    const findings = [
      ...reader.findings.map(({ offset, ...found }) => at(found, offset)),
      ...[...malformed, ...later].map(({ code, path, message }) => locate(finding(code, path, message))),
    ];
    return { props, findings, isSideEffect, locate };
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    const findings = [at(finding(error.code, [], error.message), error.offset)];
    return { findings, isSideEffect: () => false, locate: (other) => at(other, 0) };
  }
}
