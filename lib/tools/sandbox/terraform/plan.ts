// A saved plan, as `show -json` gives it.
import { digest } from "../../../core/terraform/names";
import type { Block } from "./output";

export const ACTIONS = ["destroy", "replace", "import", "update", "create"] as const;

export interface Change {
  readonly action: (typeof ACTIONS)[number];
  readonly address: string;
}

/** Stands for a value that only the apply will give. */
export const NOT_YET_KNOWN = Symbol("not yet known");

/** A value that its provider marks as sensitive. It can be compared, and never printed. */
export class Hidden {
  readonly digest: string;
  constructor(value: unknown) {
    this.digest = digest(JSON.stringify(value));
  }
}

export interface PlannedChange extends Change {
  readonly type: string;
  readonly before?: Block;
  readonly after?: Block;
  /** An earlier deploy failed to create it. */
  readonly isTainted: boolean;
}

interface ResourceChange {
  readonly address: string;
  readonly type: string;
  readonly action_reason?: string;
  readonly change: Block & { readonly actions: readonly string[] };
}

const BY_VERB: Readonly<Record<string, Change["action"] | undefined>> = {
  create: "create",
  update: "update",
  delete: "destroy",
};

/** `marks` has the shape of the value, with `true` at each place that `mark` is for. */
function marked(value: unknown, marks: unknown, mark: (value: unknown) => unknown): unknown {
  if (marks === true) return mark(value);
  if (typeof marks !== "object" || !marks || typeof value !== "object" || !value) return value;
  const copy = (Array.isArray(value) ? [...(value as unknown[])] : { ...value }) as Block;
  for (const [key, inner] of Object.entries(marks)) if (inner) copy[key] = marked(copy[key], inner, mark);
  return copy;
}

const hide = (value: unknown): unknown =>
  value === null || value === undefined || value === NOT_YET_KNOWN ? value : new Hidden(value);

export function changesIn(plan: string): PlannedChange[] {
  const { resource_changes: all = [] } = JSON.parse(plan) as { resource_changes?: ResourceChange[] };
  return all.flatMap(({ address, type, action_reason: reason, change }) => {
    const action =
      change.actions.length > 1 ? "replace" : change.importing ? "import" : BY_VERB[change.actions[0] ?? ""];
    if (!action) return [];
    const before = marked(change.before, change.before_sensitive, hide) ?? undefined;
    const after =
      marked(
        marked(change.after, change.after_unknown, () => NOT_YET_KNOWN),
        change.after_sensitive,
        hide,
      ) ?? undefined;
    return {
      action,
      address,
      type,
      before: before as Block,
      after: after as Block,
      isTainted: reason === "replace_because_tainted",
    };
  });
}
