import type { Construct } from "constructs";
import { UserError } from "../../core/errors";
import { finding, formatFinding, formatPath, isError, type LocatedFinding } from "../../core/findings/findings";
import { ownFindings } from "../../core/findings/rules";
import { idFor } from "../../core/terraform/names";
import { PlatformStack } from "../stack";
import { configFilesIn, readConfigFile } from "./config-file";

/** The verdict on one file. Synth and `check` both give this one. */
export interface Report {
  readonly file: string;
  /** Nothing if the file is too malformed to build one. */
  readonly stack?: PlatformStack;
  readonly findings: readonly LocatedFinding[];
  readonly acknowledged: readonly LocatedFinding[];
}

export function describeFinding(finding: LocatedFinding): string {
  return `${finding.file}:${finding.line} ${isError(finding) ? "" : "warning: "}${formatFinding(finding)}`;
}

function reportOn(scope: Construct, file: string, fileByName: Map<string, string>): Report {
  const config = readConfigFile(file);
  const findings = [...config.findings];
  const { props } = config;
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
  findings.sort((a, b) => a.line - b.line);
  return {
    file,
    stack,
    findings: findings.filter(({ acknowledged }) => acknowledged === undefined),
    acknowledged: findings.filter(({ acknowledged }) => acknowledged !== undefined),
  };
}

/** Builds one stack in `scope` for the file, or for each config in the folder. */
export function reportsOn(scope: Construct, target: string): Report[] {
  const files = configFilesIn(target);
  if (files.length === 0) {
    throw new UserError(`${target} holds no .yaml, .yml or .json file. Name a config, or a folder of them.`);
  }
  const fileByName = new Map<string, string>();
  return files.map((file) => reportOn(scope, file, fileByName));
}
