export interface Finding {
  /** Stable, for scripts. */
  readonly code: string;
  readonly cause: string;
  /** The best remedy first. */
  readonly fixes: readonly string[];
}

export function finding(code: string, cause: string, ...fixes: string[]): Finding {
  return { code, cause, fixes };
}

const MOST_NAMED = 10;

/** Names for a sentence. A cluster may have thousands. */
export function some(names: Iterable<string | undefined>): string {
  const all = [...new Set(names)].sort();
  return all.slice(0, MOST_NAMED).join(", ") + (all.length > MOST_NAMED ? ` and ${all.length - MOST_NAMED} more` : "");
}
