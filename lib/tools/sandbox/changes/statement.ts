import type { Change } from "../terraform/plan";

/** One thing that a deploy does, in the user's words. A Helm release's change has one for each object. */
export interface Statement {
  readonly verb: Change["action"] | "move";
  readonly what: string;
  /** What that does to things that run. */
  readonly effect?: string;
}

/** Such as `nodePools.general: maxNodes 3 -> 6, spot false -> true`. */
export const about = (subject: string, details: readonly string[]): string =>
  details.length > 0 ? `${subject}: ${[...new Set(details)].join(", ")}` : subject;
