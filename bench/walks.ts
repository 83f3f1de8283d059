// npm run bench -- walks. WALK_SEED, WALK_ROUTES and WALK_ENGINE vary it, and CERT_MANAGER_CHART gives the real chart.
import { EVERY_ACTION } from "../harness/walk/editor";
import { ROUTES } from "../harness/walk/routes";
import { walk } from "../harness/walk/walk";
import type { EngineName } from "../lib/tools/sandbox/terraform/engine";

export async function walks(): Promise<string[][]> {
  // Each sandbox listens for the exit, and every route has two at a time.
  process.setMaxListeners(0);
  const { WALK_SEED = "1", WALK_ROUTES, WALK_ENGINE, CERT_MANAGER_CHART: chart } = process.env;
  const options = { seed: Number(WALK_SEED), engine: WALK_ENGINE as EngineName | undefined, chart };
  const routes = Object.entries(ROUTES).filter(([name]) => WALK_ROUTES?.split(",").includes(name) ?? true);
  const done = new Set<string>();
  const rows = routes.map(async ([name, route]) => {
    const log = (line: string): void => console.error(`${name}: ${line}`);
    const { steps, edits, stops, compared, faults, actions } = await walk(route, { ...options, log });
    log(`done${faults.length > 0 ? `; the last fault was in ${faults.at(-1)}` : ""}`);
    for (const action of actions) done.add(action);
    return [name, steps, edits, stops, compared, faults.length].map(String);
  });
  const table = [["ROUTE", "STEPS", "EDITS", "STOPS", "COMPARED", "FAULTS"], ...(await Promise.all(rows))];
  const keyOf = (action: string): string => action.replace(/^\w+ /, "");
  const missed = EVERY_ACTION.filter((action) => !done.has(action));
  console.log(`Edited ${new Set([...done].map(keyOf)).size} of ${new Set(EVERY_ACTION.map(keyOf)).size} keys.`);
  // A key that a plan refuses to add can then be neither changed nor removed.
  if (!WALK_ROUTES) console.log(`Not reached: ${missed.join(", ") || "nothing"}.`);
  return table;
}
