import { IPv4 } from "ipaddr.js";

export interface Cidr {
  readonly text: string;
  readonly address: IPv4;
  readonly prefix: number;
}

/** Nothing for a token or malformed text, so that rules skip those. */
export function parseCidr(text: string): Cidr | undefined {
  if (!IPv4.isValidCIDRFourPartDecimal(text)) return undefined;
  const [address, prefix] = IPv4.parseCIDR(text);
  return { text, address, prefix };
}

export function cidrObjection(text: string): string | undefined {
  const range = parseCidr(text);
  if (!range) {
    return IPv4.isValidFourPartDecimal(text)
      ? `Write ${text}/32 for one address.`
      : "Write an IPv4 range such as 10.0.0.0/22.";
  }
  const start = `${IPv4.networkAddressFromCIDR(text).toString()}/${range.prefix}`;
  return start === text ? undefined : `It does not start at its range's first address. Write ${start}.`;
}

export function overlaps(first: Cidr, second: Cidr): boolean {
  return first.address.match(second.address, Math.min(first.prefix, second.prefix));
}

/** The first of `ranges` that holds all of `range`. */
export function enclosing(range: Cidr, ranges: readonly string[]): string | undefined {
  return ranges.find((text) => {
    const outer = parseCidr(text);
    return outer !== undefined && outer.prefix <= range.prefix && overlaps(range, outer);
  });
}

export const sizeOf = (prefix: number): number => 2 ** (32 - prefix);
export const prefixFor = (addresses: number): number => 32 - Math.ceil(Math.log2(addresses));

export const DOCUMENTATION_RANGES = ["192.0.2.0/24", "198.51.100.0/24", "203.0.113.0/24"];
const PRIVATE_RANGES = ["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10"];
const OTHER_INTERNAL_RANGES = ["192.0.0.0/24", "192.88.99.0/24", "198.18.0.0/15", "240.0.0.0/4"];

/** Whether the range has addresses that are in use on the internet. Not so for a token or a size alone. */
export function isPublic(text: string | undefined): boolean {
  const range = parseCidr(text ?? "");
  return (
    range !== undefined && !enclosing(range, [...PRIVATE_RANGES, ...OTHER_INTERNAL_RANGES, ...DOCUMENTATION_RANGES])
  );
}

/** The prefix length of a range, or of a size alone such as /14. */
export function prefixOf(text: string | undefined): number | undefined {
  return /^\/\d\d?$/.test(text ?? "") ? Number(text?.slice(1)) : parseCidr(text ?? "")?.prefix;
}
