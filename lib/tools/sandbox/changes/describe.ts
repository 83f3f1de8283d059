// A plan in the user's words.
import type { Change, PlannedChange } from "../terraform/plan";
import { describeRelease, trafficOf } from "./releases";
import { describeResource } from "./resources";
import type { Statement } from "./statement";

export interface DescribedChange extends Change {
  /** None for what exists only in the state, and that no one would miss. */
  readonly statements: readonly Statement[];
  /** The apply tried it, and it failed. */
  failed?: boolean;
}

const VERBS: readonly Statement["verb"][] = ["destroy", "replace", "move", "update", "import", "create"];

/** What destroys or restarts comes first. */
export const byHarm = (a: Statement, b: Statement): number => harmOf(a) - harmOf(b);

function harmOf({ verb, effect }: Statement): number {
  const isHarmless = !effect && verb !== "destroy" && verb !== "replace";
  return (isHarmless ? VERBS.length : 0) + VERBS.indexOf(verb);
}

/** Of the guards, only the lifting of one is news. Its address names what it guards. */
function describeGuard({ action, address }: PlannedChange): Statement[] {
  const subject = /_deletionProtection_false_(.+)_[0-9A-F]{8}$/.exec(address)?.[1];
  if (action !== "destroy" || !subject) return [];
  return [
    {
      verb: "update",
      what: `${subject.replace(/_guard$/, "").replaceAll("_", ".")}: its deletion protection is lifted`,
    },
  ];
}

export function describeChanges(changes: readonly PlannedChange[]): DescribedChange[] {
  const traffic = trafficOf(changes.filter(({ type }) => type === "helm_release"));
  const statementsOf = (change: PlannedChange): Statement[] => {
    if (change.type === "helm_release") return describeRelease(change, traffic);
    return change.type === "terraform_data" ? describeGuard(change) : [describeResource(change)];
  };
  const described = changes.map((change) => ({
    action: change.action,
    address: change.address,
    statements: statementsOf(change).sort(byHarm),
  }));
  const harm = ({ statements: [first] }: DescribedChange): number => (first ? harmOf(first) : 2 * VERBS.length);
  return described.sort((a, b) => harm(a) - harm(b));
}
