// The walk's edits, with no deploy. test/sandbox/walk.test.ts takes a few steps, and the benchmark takes all.
import { writeFileSync } from "node:fs";
import { applyEdits, Editor, EVERY_ACTION } from "../../harness/walk/editor";
import { ROUTES } from "../../harness/walk/routes";
import { isValidFile } from "../../harness/walk/walk";
import { fileWith } from "../support/cli";

function stepsOf(route, seed, most = Infinity) {
  const file = fileWith({});
  const editor = new Editor(route, seed, (config) => (writeFileSync(file, JSON.stringify(config)), isValidFile(file)));
  const steps = [];
  for (let config = route.start; steps.length < most; config = applyEdits(config, steps.at(-1))) {
    const edits = editor.next(config);
    if (edits.length === 0) break;
    editor.record(config, applyEdits(config, edits));
    steps.push(edits);
  }
  return { steps, done: editor.done };
}

test("some walk changes every key of the schema, and adds and removes every optional one", () => {
  const done = new Set(Object.values(ROUTES).flatMap((route) => [...stepsOf(route, 1).done]));
  expect(EVERY_ACTION.length).toBeGreaterThan(500);
  expect(EVERY_ACTION.filter((action) => !done.has(action))).toEqual([]);
});

test("a seed gives the same steps each time, and each step edits several keys", () => {
  const [first, again, other] = [1, 1, 2].map((seed) => stepsOf(ROUTES.teams, seed, 2).steps);
  expect(again).toEqual(first);
  expect(other).not.toEqual(first);
  expect(Math.min(...first.map((edits) => edits.length))).toBeGreaterThan(1);
});
