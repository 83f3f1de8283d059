import { describeFinding, isError } from "../config/report";
import { kindOf } from "../core/codes";
import { UserError } from "../core/errors";
import { inspect } from "./check";

export function images(target: string): void {
  const reports = inspect(target);
  // Other errors do not stand in the way: mirroring is how `needs-internet` gets fixed.
  const malformed = reports
    .flatMap(({ findings }) => findings)
    .filter((each) => isError(each) && kindOf(each.code) === "malformed");
  if (malformed.length > 0) throw new UserError(malformed.map(describeFinding).join("\n"));
  const all = reports.flatMap(({ stack }) => stack?.certManager.images ?? []);
  for (const line of new Set(all.map(({ source, target }): string => `${source} ${target}`))) console.log(line);
  if (all.length === 0) console.error("This config does not install cert-manager's chart, so it has no images.");
  else if (all.every(({ source, target }): boolean => source === target)) {
    console.error("Each target is its source. Write `certManager.imageRegistry` to name your mirror.");
  }
}
