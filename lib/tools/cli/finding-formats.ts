// The forms in which commands print findings for programs.
import { formatPath, type ShownFinding } from "../../core/findings/findings";
import { explainFinding } from "../../platform/file/report";

export function toJson({ severity, code, path, file, line, stack, message, acknowledged }: ShownFinding): object {
  return { severity, code, path: formatPath(path), file, line, stack: stack?.name, message, reason: acknowledged };
}

/** In GitHub Actions, prints the workflow commands that show each finding on its line in a pull request. */
export function annotate(findings: readonly ShownFinding[], print: (line: string) => void): void {
  for (const finding of process.env.GITHUB_ACTIONS === "true" ? findings : []) {
    const file = finding.file.replace(/[%\r\n:,]/g, encodeURIComponent);
    const message = explainFinding(finding).replace(/[%\r\n]/g, encodeURIComponent);
    print(`::${finding.severity} file=${file},line=${finding.line},title=${finding.code}::${message}`);
  }
}
