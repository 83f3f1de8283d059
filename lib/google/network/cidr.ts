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

export const sizeOf = ({ prefix }: Cidr): number => 2 ** (32 - prefix);
export const prefixFor = (addresses: number): number => 32 - Math.ceil(Math.log2(addresses));
