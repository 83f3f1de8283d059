// What the parts of a `PlatformStack` share.
import type { Construct, IConstruct } from "constructs";
import { finding, type Finding, type Path } from "../core/findings/findings";
import { quote, suggest } from "../core/findings/wording";
import type { ICluster } from "../kubernetes/cluster/cluster";

/** In the order of their keys, so that the order in a file changes nothing. */
export const entriesOf = <T>(map: Readonly<Record<string, T>> = {}): [string, T][] =>
  Object.entries(map).sort(([a], [b]) => (a < b ? -1 : 1));

/** The stack that is being built, as its sections see it. */
export interface Sections {
  readonly stack: Construct;
  readonly cluster: ICluster;
  /** Has the findings of a construct reported at this place of the props. */
  readonly from: <T extends IConstruct>(path: Path, construct: T) => T;
  /** For a finding that is about no one construct. Its path starts at the top of the props. */
  readonly report: (found: Finding) => void;
}

/** The entry of `section` that a key names. If there is none, that is reported at `path`. */
export function lookUp<T>(
  { report }: Pick<Sections, "report">,
  section: string,
  entries: ReadonlyMap<string, T>,
  key: string,
  path: Path,
): T | undefined {
  if (!entries.has(key)) {
    const message = `There is no ${section.slice(0, -1)} ${quote(key)} under \`${section}\`. ${suggest(key, [...entries.keys()])}`;
    report(finding("unknown-reference", path, message));
  }
  return entries.get(key);
}
