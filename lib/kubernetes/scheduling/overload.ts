// Whether several demands can all be met from the bins that each may use. By Hall's theorem they can, unless some of
// them together need more than all of their bins hold. A maximum flow finds such a set without trying every subset.
import { groupBy } from "../../core/group-by";
import { sum } from "../../core/sum";

/** Amounts in cores are decimal fractions, so a remainder this small, against its demand, is a rounding error. */
const ROUNDING = 1e-9;

export interface Demand<T> {
  readonly of: T;
  readonly amount: number;
  readonly bins: readonly string[];
}

interface Source<T> {
  readonly members: readonly T[];
  readonly bins: readonly string[];
  unmet: number;
}

/** The ones that together need more than their bins hold. None if all can be met. */
export function overloaded<T>(demands: readonly Demand<T>[], capacity: ReadonlyMap<string, number>): T[] {
  const bounded = demands.filter(
    ({ amount, bins }) => amount > 0 && bins.every((bin) => capacity.get(bin) !== Infinity),
  );
  const sources = [...groupBy(bounded, ({ bins }) => bins.join("\n")).values()].map<Source<T>>((alike) => ({
    members: alike.map(({ of }) => of),
    bins: alike[0]?.bins ?? [],
    unmet: sum(alike.map(({ amount }) => amount)),
  }));
  const free = new Map(capacity);
  /** What each source has put in each bin. */
  const stored = new Map([...capacity.keys()].map((bin) => [bin, new Map<Source<T>, number>()]));
  const storedIn = (bin: string): Map<Source<T>, number> => stored.get(bin) as Map<Source<T>, number>;

  /** Meets more of the source, moving others aside if need be. If it cannot, returns all that compete with it. */
  function augment(start: Source<T>, slack: number): Source<T>[] | undefined {
    // Each source that is reached would leave `bin`, to make room for `by`.
    const reached = new Map<Source<T>, { by: Source<T>; bin: string } | undefined>([[start, undefined]]);
    const seen = new Set<string>();
    for (const source of reached.keys()) {
      for (const bin of source.bins) {
        if (seen.has(bin)) continue;
        seen.add(bin);
        const room = free.get(bin) ?? 0;
        if (room <= slack) {
          for (const [other, amount] of storedIn(bin)) {
            if (amount > slack && !reached.has(other)) reached.set(other, { by: source, bin });
          }
          continue;
        }
        const moves: { by: Source<T>; bin: string; out?: Source<T> }[] = [{ by: source, bin }];
        for (let out = source, link = reached.get(out); link; out = link.by, link = reached.get(out)) {
          moves.push({ ...link, out });
        }
        const amount = Math.min(
          start.unmet,
          ...moves.map((move) => (move.out ? (storedIn(move.bin).get(move.out) ?? 0) : room)),
        );
        for (const move of moves) {
          const held = storedIn(move.bin);
          held.set(move.by, (held.get(move.by) ?? 0) + amount);
          if (move.out) held.set(move.out, (held.get(move.out) ?? 0) - amount);
        }
        free.set(bin, room - amount);
        start.unmet -= amount;
        return undefined;
      }
    }
    return [...reached.keys()];
  }

  for (const source of sources) {
    const slack = source.unmet * ROUNDING;
    while (source.unmet > slack) {
      const competing = augment(source, slack);
      if (competing) return competing.flatMap(({ members }) => members);
    }
  }
  return [];
}
