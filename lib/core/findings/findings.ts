// What rules report. `rules.ts` runs them.
import { maskPasswords } from "../passwords";
import { kindOf, type RuleCode } from "./codes";

/** Keys and list positions, from the top of a construct's props or of a file. */
export type Path = readonly (string | number)[];

/** One thing that is wrong with a config, or that may be. */
export interface Finding {
  /** The rule that reports it. */
  readonly code: RuleCode;
  /** An error stops synth, and a warning does not. */
  readonly severity: "error" | "warning";
  /** Where the value is written. */
  readonly path: Path;
  /** What is wrong, and what to write instead. */
  readonly message: string;
  /** Whether only an acknowledgement with its whole path lets it pass. */
  readonly losesData?: boolean;
  /** The reason that the user gave. An acknowledged finding stops nothing. */
  readonly acknowledged?: string;
}

export type Findings = Iterable<Finding>;

export function finding(code: RuleCode, path: Path, message: string): Finding {
  return { code, severity: kindOf(code) === "warning" ? "warning" : "error", path, message: maskPasswords(message) };
}

export const isError = ({ severity }: Pick<Finding, "severity">): boolean => severity === "error";

export function losingData(found: Finding): Finding {
  return { ...found, losesData: true };
}

export function* under(prefix: Path, findings: Findings): Findings {
  for (const each of findings) yield { ...each, path: [...prefix, ...each.path] };
}

export function formatPath(path: Path): string {
  return path.map((key, index) => (typeof key === "number" ? `[${key}]` : index ? `.${key}` : key)).join("");
}

export function formatFinding({ code, path, message }: Pick<ShownFinding, "code" | "path" | "message">): string {
  const [first, ...rest] = message.split("\n");
  return [`${path.length ? `${formatPath(path)}: ` : ""}${first} [${code}]`, ...rest].join("\n");
}

/** A finding about a config file. */
export interface LocatedFinding extends Finding {
  /** The file where the value is written, as it was named. */
  readonly file: string;
  /** The line of the value, from 1. For a missing key, the line of the map that lacks it. */
  readonly line: number;
  /** The stack that it is about, which has another file where the value is written in a base. */
  readonly stack?: { readonly file: string; readonly name?: string };
}

/** As a command prints it. Those of `preflight` have codes that are no rule's. */
export type ShownFinding = Omit<LocatedFinding, "code"> & { readonly code: string };
