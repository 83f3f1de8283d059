import * as z from "zod";
import { finding } from "../../../core/findings/findings";
import { known } from "../../../core/findings/view";
import { atSynth, checked, defaulted, keyOf, matching, named, optional } from "../../../core/schema/building-blocks";
import { withDefaults } from "../../../core/schema/defaults";
import { sum } from "../../../core/sum";
import type { ClusterSettings, MaintenanceExclusionSettings } from "../../props";
import type { ClusterSetting } from "../setting";
import { LEAST_HOURS } from "./maintenance";

const BLOCKED = {
  "all-upgrades": "NO_UPGRADES",
  "minor-upgrades": "NO_MINOR_UPGRADES",
  "minor-and-node-upgrades": "NO_MINOR_OR_NODE_UPGRADES",
};
const HOUR = 3_600_000;
const DAY = 24 * HOUR;
const WEEKDAYS = ["sun", "mon", "tue", "wed", "thu", "fri", "sat"];
const MOST = { exclusions: 20, full: 3, daysOfFull: 90 };
/** GKE wants this many hours for maintenance in any stretch of this many days. */
const NEEDED = { hours: 48, days: 92 };
const PATH = ["maintenance", "exclusions"];

const moment = checked(
  atSynth(z.string()),
  (text) =>
    !z.union([z.iso.date(), z.iso.datetime({ offset: true })]).safeParse(text, { jitless: true }).success &&
    "Write a date such as 2027-11-20, or a time such as 2027-11-20T18:00:00Z.",
);

const exclusion = named(
  "MaintenanceExclusion",
  z.strictObject({
    start: moment.describe("When it starts. A date alone means 00:00 UTC."),
    end: moment.describe("When it ends. A date alone means 00:00 UTC, so that day is not excluded."),
    blocks: defaulted(atSynth(keyOf(BLOCKED)), "The upgrades that GKE must not make in that time.", "all-upgrades"),
  }),
);

interface Span {
  readonly start: number;
  readonly end: number;
}

function exclusionsOf(given: object | undefined): (Span & { name: string; blocks: keyof typeof BLOCKED })[] {
  return Object.entries(given ?? {})
    .map(([name, options]) => ({ name, ...withDefaults<MaintenanceExclusionSettings>(exclusion, options) }))
    .map((each) => ({ ...each, start: Date.parse(String(each.start)), end: Date.parse(String(each.end)) }))
    .filter(({ start, end }) => !Number.isNaN(start + end));
}

const without = ({ start, end }: Span, gap: Span): Span[] =>
  [
    { start, end: Math.min(end, gap.start) },
    { start: Math.max(start, gap.end), end },
  ].filter((part) => part.end > part.start);

/** The hours that GKE counts in the stretch that starts at `from`. */
function openHours(
  { days, start, hours }: ClusterSettings["maintenance"],
  gaps: readonly Span[],
  from: number,
): number {
  const opens = Date.parse(`1970-01-01T${start.padStart(5, "0")}:00Z`);
  const windows = Array.from({ length: NEEDED.days }, (_, index) => (Math.floor(from / DAY) + index) * DAY)
    .filter((day) => (days as readonly string[]).includes(WEEKDAYS[new Date(day).getUTCDay()] ?? ""))
    .map((day) => ({ start: day + opens, end: day + opens + hours * HOUR }));
  const open = gaps.reduce((spans, gap) => spans.flatMap((span) => without(span, gap)), windows);
  return sum(open.map((span) => (span.end - span.start) / HOUR).filter((length) => length >= LEAST_HOURS));
}

export const maintenanceExclusionsSetting: ClusterSetting = {
  keys: {
    "maintenance.exclusions": optional(
      z.record(matching(/^[A-Za-z0-9][-\w .]{0,62}$/, "a name of letters, digits, spaces, '-', '_' or '.'"), exclusion),
      "Times in which GKE must not upgrade the cluster, by name.",
    ),
  },

  attributes: { "maintenance_policy.maintenance_exclusion": "maintenance.exclusions" },

  terraform({ maintenance }) {
    // GKE answers in UTC, and the provider compares the text.
    const inUtc = (time: number): string => new Date(time).toISOString().replace(/\.\d+/, "");
    const maintenanceExclusion = exclusionsOf(maintenance.exclusions).map(({ name, start, end, blocks }) => ({
      exclusionName: name,
      startTime: inUtc(start),
      endTime: inUtc(end),
      exclusionOptions: { scope: BLOCKED[blocks] },
    }));
    return maintenanceExclusion.length > 0 ? { maintenancePolicy: { maintenanceExclusion } } : {};
  },

  *rules({ maintenance }) {
    const all = exclusionsOf(known(maintenance.exclusions));
    const full = all.filter(({ blocks }) => blocks === "all-upgrades");
    if (all.length > MOST.exclusions || full.length > MOST.full) {
      const message = `GKE takes ${MOST.exclusions} exclusions, of which ${MOST.full} may block all upgrades. Remove those that are over, or write \`blocks: minor-and-node-upgrades\`.`;
      yield finding("maintenance-window", PATH, message);
      return;
    }
    const isKnown = [maintenance.days, maintenance.start, maintenance.hours]
      .flat()
      .every((each) => known(each) !== undefined);
    for (const each of all) {
      const { name, start, end } = each;
      const isFull = full.includes(each);
      const hours =
        isFull && isKnown ? openHours(maintenance as ClusterSettings["maintenance"], full, start) : Infinity;
      const remedy = "Shorten it, or write `blocks: minor-and-node-upgrades`.";
      if (end <= start) {
        yield finding(
          "conflicting-settings",
          [...PATH, name, "end"],
          "It must end after it starts. For one day, write the next day as its end.",
        );
      } else if (isFull && end - start > MOST.daysOfFull * DAY) {
        yield finding(
          "maintenance-window",
          [...PATH, name],
          `GKE lets an exclusion block all upgrades for ${MOST.daysOfFull} days at most. ${remedy}`,
        );
      } else if (hours < NEEDED.hours && (known(maintenance.hours) ?? 0) >= LEAST_HOURS) {
        const why = `GKE needs ${NEEDED.hours} hours for maintenance in any ${NEEDED.days} days, and those from this start leave ${hours}.`;
        yield finding("maintenance-window", [...PATH, name], `${why} ${remedy} More \`days\` or \`hours\` help too.`);
      }
    }
  },
};
