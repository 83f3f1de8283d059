import type { Construct } from "constructs";
import { UserError } from "../core/errors";
import { describeProblem, type Finding, findingsOf, formatPath, problem, toFinding } from "../core/findings";
import { idFor } from "../core/names";
import { PlatformStack } from "../stack";
import { configFilesIn, type LocatedFinding, readConfigFile } from "./config-file";

/** The verdict on one file. Synth and `check` both give this one. */
export interface Report {
  readonly file: string;
  /** Nothing if the file is too malformed to build one. */
  readonly stack?: PlatformStack;
  readonly findings: readonly LocatedFinding[];
  readonly acknowledged: readonly LocatedFinding[];
}

export const isError = ({ severity }: Finding): boolean => severity === "error";

export function describeFinding(finding: LocatedFinding): string {
  return `${finding.file}:${finding.line} ${isError(finding) ? "" : "warning: "}${describeProblem(finding)}`;
}

function reportOn(scope: Construct, file: string, fileByName: Map<string, string>): Report {
  const config = readConfigFile(file);
  const findings = [...config.findings];
  const { props } = config;
  let stack: PlatformStack | undefined;
  if (props && fileByName.has(props.name)) {
    const message = `${fileByName.get(props.name)} has the name \`${props.name}\` too. Each stack needs its own.`;
    findings.push(config.locate(toFinding(problem("duplicate-name", ["name"], message))));
  } else if (props) {
    fileByName.set(props.name, file);
    // A malformed name is reported already, and may not serve as an id.
    const id = findings.some(({ path }) => formatPath(path) === "name")
      ? `unnamed-${fileByName.size}`
      : idFor(props.name);
    try {
      stack = new PlatformStack(scope, id, props);
    } catch (error) {
      // The values that no construct can be built from are reported already.
      if (!findings.some(isError)) throw error;
    }
  }

  const shapeReported = config.findings.length > 0;
  for (const construct of stack?.node.findAll() ?? []) {
    for (const finding of findingsOf(construct)) {
      if (shapeReported && finding.code === "invalid-value") continue;
      findings.push(config.locate({ ...finding, path: (stack as PlatformStack).pathInProps(construct, finding.path) }));
    }
  }
  findings.sort((a, b): number => a.line - b.line);
  return {
    file,
    stack,
    findings: findings.filter(({ acknowledged }): boolean => acknowledged === undefined),
    acknowledged: findings.filter(({ acknowledged }): boolean => acknowledged !== undefined),
  };
}

/** Builds one stack in `scope` for the file, or for each config in the folder. */
export function reportsOn(scope: Construct, target: string): Report[] {
  const files = configFilesIn(target);
  if (files.length === 0) {
    throw new UserError(`${target} holds no .yaml, .yml or .json file. Name a config, or a folder of them.`);
  }
  const fileByName = new Map<string, string>();
  return files.map((file): Report => reportOn(scope, file, fileByName));
}
