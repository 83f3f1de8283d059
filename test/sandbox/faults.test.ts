import { tryFault } from "../../harness/faults";

test.each([
  ["503 from Google", 0.5],
  ["a failed pool operation", 0.8],
  ["the API server away during a refresh", 0.5],
  ["Ctrl-C", 0.9],
  ["a Helm install that times out", 0],
  ["a Helm upgrade that fails", 0],
] as const)("after %s, the next deploy succeeds and the plan after it is empty", async (fault, point) => {
  expect(await tryFault(fault, point)).toEqual({ struck: true, leftover: undefined });
});
