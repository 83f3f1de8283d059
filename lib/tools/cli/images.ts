import { UserError } from "../../core/errors";
import { kindOf } from "../../core/findings/codes";
import { isError } from "../../core/findings/findings";
import { describeFinding } from "../../platform/file/report";
import { inspect, requireConfigs, type Targets } from "./targets";

export function images(targets: Targets): void {
  const reports = requireConfigs(targets).flatMap(inspect);
  // Other errors do not stand in the way: mirroring is how `needs-internet` gets fixed.
  const malformed = reports
    .flatMap(({ findings }) => findings)
    .filter((each) => isError(each) && kindOf(each.code) === "malformed");
  if (malformed.length > 0) throw new UserError(malformed.map(describeFinding).join("\n"));
  const all = reports.flatMap(({ stack }) => stack?.certManager.images ?? []);
  for (const line of new Set(all.map(({ source, target }) => `${source} ${target}`))) console.log(line);
  if (all.length === 0) console.error("This config does not install cert-manager's chart, so it has no images.");
  else if (all.every(({ source, target }) => source === target)) {
    console.error("Each target is its source. Write `certManager.imageRegistry` to name your mirror.");
  }
}
