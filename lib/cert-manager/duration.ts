import * as z from "zod";
import { checked } from "../core/schema/building-blocks";

const UNIT_SECONDS: Readonly<Record<string, number>> = { h: 3600, m: 60, s: 1, ms: 0.001 };
const PART = /(\d+(?:\.\d+)?)(ms|h|m|s)/g;
const DAYS_IN: Readonly<Record<string, number>> = { d: 1, w: 7, y: 365 };

/** Seconds in a Go duration, which is what cert-manager reads. Nothing for a token or malformed text. */
export function parseDuration(text: string | undefined): number | undefined {
  if (!text || text.length > 64 || text.replace(PART, "") !== "") return undefined;
  return [...text.matchAll(PART)].reduce(
    (total, [, n, unit]) => total + Number(n) * (UNIT_SECONDS[unit ?? ""] ?? 0),
    0,
  );
}

export function duration(least: string): z.ZodString {
  return checked(z.string(), (text) => {
    const seconds = parseDuration(text);
    if (seconds !== undefined) return seconds < (parseDuration(least) ?? 0) && `Write at least ${least}.`;
    const [, amount, unit = ""] = /^(\d{1,6}) ?([dwy])/.exec(text) ?? [];
    const hours = Number(amount) * (DAYS_IN[unit] ?? NaN) * 24;
    return `cert-manager counts in h, m and s. Write ${hours ? `${hours}h` : "a duration such as 2160h"}.`;
  });
}
