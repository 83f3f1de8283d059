import fc from "fast-check";
import { overloaded } from "../../../../lib/kubernetes/scheduling/overload";

const BINS = ["a", "b", "c", "d"];

test("a maximum flow finds an overloaded set exactly when trying every subset does", () => {
  const demand = fc.record({ amount: fc.nat(6), bins: fc.subarray(BINS, { minLength: 1 }) });
  const property = fc.property(
    fc.array(demand, { maxLength: 7 }),
    fc.tuple(...BINS.map(() => fc.nat(8))),
    (given, sizes) => {
      const capacity = new Map(BINS.map((bin, index) => [bin, sizes[index]]));
      const isOver = (set) =>
        set.reduce((total, { amount }) => total + amount, 0) >
        [...new Set<string>(set.flatMap(({ bins }) => bins))].reduce((total, bin) => total + capacity.get(bin), 0);
      const subsets = Array.from({ length: 2 ** given.length }, (_, mask) =>
        given.filter((_, index) => mask & (1 << index)),
      );
      const found = overloaded(
        given.map((of) => ({ of, ...of })),
        capacity,
      );
      expect([found.length > 0, isOver(found)]).toEqual(Array(2).fill(subsets.some(isOver)));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
