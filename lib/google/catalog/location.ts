import { Fn, Op, Token } from "cdktf";
import { encodeArgument } from "../../core/terraform/text";
import { isToken } from "../../core/terraform/tokens";

const REGION = "^[a-z]+-[a-z]+[0-9]+";
/** GKE spreads a regional cluster's nodes over this many zones unless told otherwise. */
export const DEFAULT_ZONE_COUNT = 3;

export function regionOf(location: string): string {
  if (isToken(location)) return Token.asString(Fn.regex(REGION, encodeArgument(location)));
  return new RegExp(REGION).exec(location)?.[0] ?? location;
}

export function isZone(location: string): boolean {
  return !isToken(location) && regionOf(location) !== location;
}

/** The zones of a pool that names none. The provider lists a zonal cluster's own zone apart from `others`. */
export function clusterZones(location: string, others: string[]): string[] {
  if (isToken(location)) {
    return Token.asList(Fn.setunion(others, [Fn.regexall(`${REGION}-.+`, encodeArgument(location))]));
  }
  return isZone(location) ? Token.asList(Fn.setunion(others, [[location]])) : others;
}

/** In how many zones a pool has nodes. */
export function zoneCount(location: string, zones: readonly string[] | undefined): number {
  if (zones) return isToken(zones) ? Fn.lengthOf(zones) : new Set(zones).size;
  if (!isToken(location)) return isZone(location) ? 1 : DEFAULT_ZONE_COUNT;
  // cdktf puts no parentheses around a conditional, so it needs a function around it.
  return Fn.tonumber(Fn.conditional(Op.eq(regionOf(location), encodeArgument(location)), DEFAULT_ZONE_COUNT, 1));
}
