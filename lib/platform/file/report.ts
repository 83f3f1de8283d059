import type { Construct } from "constructs";
import { UserError } from "../../core/errors";
import {
  finding,
  type Finding,
  formatFinding,
  formatPath,
  isError,
  type LocatedFinding,
  type ShownFinding,
} from "../../core/findings/findings";
import { ownFindings } from "../../core/findings/rules";
import { idFor } from "../../core/terraform/names";
import { PlatformStack } from "../stack";
import { type ConfigFile, configsIn } from "./config-file";

/** The verdict on one file. Synth and `check` both give this one. */
export interface Report {
  readonly file: string;
  /** The config with all that it extends. Nothing if one of those files cannot be read. */
  readonly merged?: unknown;
  /** Nothing if the file is too malformed to build one. */
  readonly stack?: PlatformStack;
  readonly findings: readonly LocatedFinding[];
  readonly acknowledged: readonly LocatedFinding[];
  /** Gives a finding about the config its file and its line. */
  readonly locate: (finding: Finding) => LocatedFinding;
}

/** Without its place. A finding in a base says which stack it is about. */
export function explainFinding(finding: ShownFinding): string {
  const { file, stack } = finding;
  if (!stack || stack.file === file) return formatFinding(finding);
  return `${formatFinding(finding)}\n  This is in the stack ${stack.name ? `${stack.name}, ` : ""}from ${stack.file}.`;
}

export function describeFinding(finding: ShownFinding): string {
  return `${finding.file}:${finding.line} ${isError(finding) ? "" : "warning: "}${explainFinding(finding)}`;
}

function reportOn(scope: Construct, config: ConfigFile, fileByName: Map<string, string>): Report {
  const findings = [...config.findings];
  const { file, merged, props } = config;
  let stack: PlatformStack | undefined;
  if (props && fileByName.has(props.name)) {
    const message = `${fileByName.get(props.name)} has the name \`${props.name}\` too. Each stack needs its own.`;
    findings.push(config.locate(finding("duplicate-name", ["name"], message)));
  } else if (props) {
    fileByName.set(props.name, file);
    // A malformed name is reported already, and may not serve as an id.
    const id = findings.some(({ path }) => formatPath(path) === "name")
      ? `unnamed-${fileByName.size}`
      : idFor(props.name);
    stack = new PlatformStack(scope, id, props);
    for (const construct of stack.node.findAll()) {
      for (const own of ownFindings(construct)) {
        const found = { ...own, path: stack.pathInProps(construct, own.path) };
        if (!config.isSideEffect(found)) findings.push(config.locate(found));
      }
    }
  }
  findings.sort((a, b) => (a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1));
  return {
    file,
    merged,
    stack,
    locate: (found) => config.locate(found),
    findings: findings.filter(({ acknowledged }) => acknowledged === undefined),
    acknowledged: findings.filter(({ acknowledged }) => acknowledged !== undefined),
  };
}

/** Builds one stack in `scope` for the file, or for each config in the folder. */
export function reportsOn(scope: Construct, target: string): Report[] {
  const configs = configsIn(target);
  if (configs.length === 0) {
    throw new UserError(`${target} holds no .yaml, .yml or .json file. Name a config, or a folder of them.`);
  }
  const fileByName = new Map<string, string>();
  return configs.map((config) => reportOn(scope, config, fileByName));
}
