// Raw values that the chart's schema rejects, or that the chart never reads.
import { finding, type Findings, formatPath, type Path } from "../../core/findings/findings";
import { UNKNOWN } from "../../core/findings/view";
import { nearestKey, quote, suggest } from "../../core/findings/wording";
import { kindOfValue } from "../../core/schema/walk";
import { chartKeys, type ValueTree, type ValueType } from "./chart-keys";

const PER_WORKLOAD = ["tolerations", "affinity", "topologySpreadConstraints"];

const TYPES: Readonly<Record<ValueType, readonly [string, (value: unknown) => boolean]>> = {
  text: ["text, in quotes", (value) => typeof value === "string"],
  flag: ["true or false", (value) => typeof value === "boolean"],
  number: ["a number", (value) => typeof value === "number"],
  list: ["a list", (value) => kindOfValue(value) === "list"],
  map: ["a map", (value) => kindOfValue(value) === "map"],
  any: ["", () => true],
};

function* strangerFindings(path: Path, tree: ValueTree, minor: string): Findings {
  const [key, name] = [String(path.at(-1)), formatPath(path)];
  const toScheduling =
    PER_WORKLOAD.includes(key) && `Write \`scheduling.${key}\`, which reaches every workload that takes it.`;
  if (path[0] !== "global") {
    yield finding(
      "value-unknown",
      path,
      `${name} is not a value of chart ${minor}. ${toScheduling || suggest(key, Object.keys(tree))}`,
    );
  } else if (toScheduling) {
    yield finding("value-unknown", path, `${name} does nothing: the chart never reads it. ${toScheduling}`);
  } else {
    // Other charts share `global`, so it takes any key.
    const meant = nearestKey(key, Object.keys(tree));
    if (meant) yield finding("no-effect", path, `The chart never reads ${name}. Did you mean \`${meant}\`?`);
  }
}

export function* keyFindings(
  values: unknown,
  minor: string,
  tree: ValueTree = chartKeys(minor),
  at: Path = [],
): Findings {
  for (const [key, value] of Object.entries(values ?? {})) {
    const path = [...at, key];
    const expected = Object.hasOwn(tree, key) ? tree[key] : undefined;
    // In Helm, null removes a default.
    if (value === null || value === undefined) continue;
    if (expected === undefined) yield* strangerFindings(path, tree, minor);
    if (expected === undefined || value === UNKNOWN) continue;
    const [inWords, fits] = TYPES[typeof expected === "string" ? expected : "map"];
    if (!fits(value)) {
      yield finding(
        "value-unknown",
        path,
        `The chart rejects ${quote(value)} as ${formatPath(path)}. Write ${inWords}.`,
      );
    } else if (typeof expected === "object") yield* keyFindings(value, minor, expected, path);
  }
}
