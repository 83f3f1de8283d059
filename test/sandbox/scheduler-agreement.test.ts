import { compareWithScheduler } from "../../harness/scheduler-agreement";
import { generateCrowds, generatePairs } from "../../harness/scheduling-pairs";

test("the proof and the real scheduler agree on 400 generated pairs of pools and pods", async () => {
  const { schedulable, unschedulable, disagreements } = await compareWithScheduler(generatePairs(400, 1));
  expect(disagreements).toEqual([]);
  expect(Math.min(schedulable, unschedulable)).toBeGreaterThan(120);
});

test("it refuses no set of several workloads that the real scheduler places", async () => {
  const { schedulable, unschedulable, notPacked, disagreements } = await compareWithScheduler(generateCrowds(150, 1));
  expect(disagreements).toEqual([]);
  expect(Math.min(schedulable, unschedulable)).toBeGreaterThan(notPacked * 2);
});
