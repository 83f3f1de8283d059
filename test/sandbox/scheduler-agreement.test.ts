import { compareWithScheduler } from "../../harness/scheduler-agreement";

test("the proof and the real scheduler agree on 400 generated pairs of pools and pods", async () => {
  const { schedulable, unschedulable, disagreements } = await compareWithScheduler(400, 1);
  expect(disagreements).toEqual([]);
  expect(Math.min(schedulable, unschedulable)).toBeGreaterThan(120);
});
