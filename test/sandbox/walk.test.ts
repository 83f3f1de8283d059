import { ROUTES } from "../../harness/walk/routes";
import { walk } from "../../harness/walk/walk";

test.each([
  ["standard", 1, "terraform"],
  ["teams", 2, "tofu"],
  ["cert-manager", 2, "terraform"],
] as const)("the first steps of the walk %s end where a fresh deploy would", async (route, steps, engine) => {
  const { faults, compared } = await walk(ROUTES[route], { seed: 7, steps, engine });
  expect({ faults, compared }).toEqual({ faults: [], compared: steps });
});
