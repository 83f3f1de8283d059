import { Fn, Token } from "cdktf";
import * as z from "zod";
import { finding } from "../../../core/findings/findings";
import { UNKNOWN } from "../../../core/findings/view";
import { defaulted, keyOf, matching } from "../../../core/schema/building-blocks";
import { encodeArgument } from "../../../core/terraform/text";
import { isToken, mapStrings, translate } from "../../../core/terraform/tokens";
import type { ClusterSetting } from "../setting";

const DAYS = { mon: "MO", tue: "TU", wed: "WE", thu: "TH", fri: "FR", sat: "SA", sun: "SU" };
/** A recurring window takes its time of day and its length from a first occurrence. Any past date serves. */
const FIRST_WINDOW_DAY = "2024-01-01";
/** One such block a week gives the 48 hours in 92 days that GKE wants. It does not count shorter ones. */
export const LEAST_HOURS = 4;

export const maintenanceSetting: ClusterSetting = {
  keys: {
    "maintenance.days": defaulted(z.array(keyOf(DAYS)).min(1), "The days of the week that have a window.", [
      "sat",
      "sun",
    ]),
    "maintenance.start": defaulted(
      matching(/^([01]?\d|2[0-3]):[0-5]\d$/, "a time of day such as 02:00"),
      "When each window opens, in UTC.",
      "02:00",
    ),
    "maintenance.hours": defaulted(z.number().min(1).max(24), "How long each window lasts.", 6),
  },

  attributes: {
    "maintenance_policy.recurring_window": "maintenance",
    "maintenance_policy.daily_maintenance_window": "maintenance",
  },

  terraform({ maintenance: { days, start, hours } }) {
    const startTime = `${FIRST_WINDOW_DAY}T${start.padStart(5, "0")}:00Z`;
    const end = new Date(Date.parse(startTime) + Math.round(hours * 3600) * 1000);
    const endTime = Number.isNaN(end.getTime())
      ? Fn.timeadd(encodeArgument(startTime), Token.asString(Fn.format("%vh", [hours])))
      : end.toISOString().replace(".000", "");
    const names = mapStrings(days, (day) => translate(DAYS, day));
    const recurrence = `FREQ=WEEKLY;BYDAY=${isToken(names) ? Fn.join(",", names) : names.join(",")}`;
    return { maintenancePolicy: { recurringWindow: { startTime, endTime, recurrence } } };
  },

  *rules({ maintenance: { hours } }) {
    if (hours === UNKNOWN || hours >= LEAST_HOURS) return;
    const why = `GKE needs 48 hours in 92 days, and does not count windows of ${hours} hours.`;
    yield finding("maintenance-window", ["maintenance", "hours"], `${why} Write \`hours: ${LEAST_HOURS}\` or more.`);
  },
};
