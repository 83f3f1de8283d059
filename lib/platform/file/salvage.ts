// Makes a malformed config fit to build a stack from, so that the other rules can report along with the schema.
import { Lazy, Token } from "cdktf";
import type * as z from "zod";
import type { RuleCode } from "../../core/findings/codes";
import { type Finding, finding, formatPath, type Path } from "../../core/findings/findings";
import { quote } from "../../core/findings/wording";
import { overlap, valueAt } from "../../core/key-paths";
import { notesOf } from "../../core/schema/building-blocks";
import { placeOf, type ShapeFinding, shapeFindings, takesToken } from "../../core/schema/shape";
import { branchFor } from "../../core/schema/walk";
import { isToken } from "../../core/terraform/tokens";
import type { PlatformStackProps } from "../props";
import { platformConfig } from "../schema";

const MOST_ROUNDS = 12;
const THE_CLUSTER = ["cluster", "network", "nodePools", "existingCluster"];

/** The rules that read other sections of the file than the one that they report in. */
const RESTS_ON: Partial<Record<RuleCode, readonly string[]>> = {
  unschedulable: [...THE_CLUSTER, "certManager"],
  "needs-internet": [...THE_CLUSTER, "certManager"],
  "range-too-small": THE_CLUSTER,
  "group-not-applied": THE_CLUSTER,
  "operator-unsupported": THE_CLUSTER,
  "private-endpoint-unrouted": THE_CLUSTER,
  "pod-not-admitted": ["namespaces", "certManager"],
  "no-solver": ["issuers"],
};

export interface Salvage {
  /** Nothing if too little is left. */
  readonly props?: PlatformStackProps;
  /** What the schema found only once the values of a wrong type were out of its way. */
  readonly findings: readonly Finding[];
  /** Whether a rule may report this only because of what was taken out. */
  readonly isSideEffect: (found: Finding) => boolean;
}

/** A token in place of a bad value, since no rule says anything about a token. */
function unknownValue(schema: z.ZodType | undefined, path: Path): unknown {
  if (!schema || !takesToken(schema, path) || path.includes("values")) return undefined;
  const branch = branchFor(schema, "scalar");
  const token = Lazy.anyValue({ produce: () => undefined });
  if (branch.def.type === "number") return Token.asNumber(token);
  if (branch.def.type === "string" || branch.def.type === "enum") return Token.asString(token);
  return notesOf(branch).resolvable ? token : undefined;
}

const startsWith = (path: Path, prefix: Path): boolean => prefix.every((key, index) => path[index] === key);

function mayFollowFrom(dropped: Path, { code, path, message }: Finding): boolean {
  const [section, name] = dropped;
  if (startsWith(path, dropped.slice(0, 2)) || (path.length > 1 && startsWith(dropped, path))) return true;
  if (code === "unknown-reference" || code === "wrong-namespace") {
    return dropped.length === 1 ? section !== "deletionProtection" : message.includes(quote(name));
  }
  return RESTS_ON[code]?.includes(`${section}`) ?? false;
}

/** Changes `data`. Each bad value becomes unknown, or else is dropped with as little around it as can be. */
export function salvage(data: unknown, malformed: readonly ShapeFinding[]): Salvage {
  const dropped: Path[] = [];
  const findings: Finding[] = [];
  const reported = new Set(malformed.map(({ path }) => formatPath(path)));

  function takeOut({ code, path, structural }: ShapeFinding): void {
    const { schema, value } = placeOf(platformConfig, data, path);
    const parent = valueAt(data, path.slice(0, -1));
    const key = path.at(-1);
    if (key === undefined || typeof parent !== "object" || parent === null) return;
    const unknown = isToken(value) ? undefined : unknownValue(schema, path);
    if (unknown !== undefined) Reflect.set(parent, key, unknown);
    else if (code === "unknown-key") Reflect.deleteProperty(parent, key);
    else if (!structural) return;
    // A gap would renumber a list's other items, so the list goes whole. So does a map that lacks a key it needs.
    else if (value === undefined || Array.isArray(parent)) {
      takeOut({ ...finding(code, path.slice(0, -1), ""), structural });
    } else if (Reflect.deleteProperty(parent, key)) dropped.push(path);
  }

  const isSideEffect = (found: Finding): boolean =>
    (malformed.length > 0 && ["placement-unproved", "acknowledgement-unused", "invalid-value"].includes(found.code)) ||
    dropped.some((path) => mayFollowFrom(path, found));

  let left = malformed;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    if (left.length === 0) return { props: data as PlatformStackProps, findings, isSideEffect };
    left.forEach(takeOut);
    const again = shapeFindings(platformConfig, data, true);
    for (const each of again) {
      const isNew = !reported.has(formatPath(each.path)) && !dropped.some((path) => overlap(path, each.path));
      // A key that is missing only now was made necessary by a drop, as `project` is by that of `existingCluster`.
      const isWritten = dropped.length === 0 || valueAt(data, each.path) !== undefined;
      if (isNew && isWritten && each.code === "invalid-value") findings.push(each);
      reported.add(formatPath(each.path));
    }
    left = again.filter(({ structural }) => structural);
  }
  return { findings, isSideEffect };
}
