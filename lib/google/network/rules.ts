import { finding, type Findings, type Path } from "../../core/findings/findings";
import { knownItems, type View } from "../../core/findings/view";
import type { NetworkOptions, NetworkRanges } from "../props";
import { type Cidr, overlaps, parseCidr } from "./cidr";
import { GOOGLE_DOMAINS, zoneDomain } from "./dns";

/** No subnet may overlap these. */
const FORBIDDEN = [
  "0.0.0.0/8",
  "127.0.0.0/8",
  "169.254.0.0/16",
  "199.36.153.4/30",
  "199.36.153.8/30",
  "224.0.0.0/4",
  "255.255.255.255/32",
];
const PREFIXES: Record<keyof NetworkRanges, [number, number]> = { nodes: [4, 29], pods: [4, 24], services: [16, 28] };

function* rangeFindings(options: View<NetworkOptions>, ranges: Required<NetworkRanges>): Findings {
  const seen: [string, Cidr, Path | undefined][] = [];
  for (const [use, text] of Object.entries(ranges) as [keyof NetworkRanges, string][]) {
    const range = parseCidr(text);
    if (!range) continue;
    const path = ["ranges", use];
    const given = options.ranges?.[use] !== undefined;
    const name = `the ${given ? "" : "default "}${use} range ${text}`;
    const clash = (other: string): boolean => [parseCidr(other)].some((each) => each && overlaps(range, each));
    const [widest, narrowest] = PREFIXES[use];
    const forbidden = FORBIDDEN.find(clash);
    if (forbidden) {
      yield finding(
        "range-unusable",
        path,
        `${name} overlaps ${forbidden}, which no subnet may use. Choose a private range.`,
      );
    } else if (range.prefix < widest || range.prefix > narrowest) {
      yield finding(
        "range-unusable",
        path,
        `GKE does not take ${name}. Write a size from /${widest} to /${narrowest}.`,
      );
    }
    for (const [otherName, other, otherPath] of seen) {
      if (!overlaps(range, other)) continue;
      const at = given ? path : (otherPath ?? path);
      yield finding("range-overlap", at, `${name} overlaps ${otherName}. Move one of them under \`ranges\`.`);
    }
    for (const [index, reserved] of knownItems(options.reservedRanges).filter(([, each]) => clash(each))) {
      const message = `${name} overlaps the reserved range ${reserved}. Write another \`ranges.${use}\`.`;
      yield finding("range-overlap", given ? path : ["reservedRanges", index], message);
    }
    for (const [index, server] of use === "nodes" ? [] : knownItems(options.nameservers)) {
      if (!clash(`${server}/32`)) continue;
      const message = `the nameserver ${server} lies in ${name}, so no query would reach it. Write another \`ranges.${use}\`.`;
      yield finding("range-overlap", ["nameservers", index], message);
    }
    seen.push([name, range, given ? path : undefined]);
  }
}

export function* networkFindings(options: View<NetworkOptions>, ranges: Required<NetworkRanges>): Findings {
  if (options.existing) {
    for (const key of ["ranges", "nameservers", "forwardDomains"] as const) {
      if (!options[key]) continue;
      const message = `\`${key}\` shapes a new network, and \`existing\` uses one as it is. Remove one of the two.`;
      yield finding("conflicting-settings", [key], message);
    }
    return;
  }
  yield* rangeFindings(options, ranges);
  if (options.forwardDomains && !options.nameservers) {
    yield finding(
      "conflicting-settings",
      ["forwardDomains"],
      "There is no resolver to forward to. Write `nameservers`.",
    );
  }
  for (const [index, domain] of knownItems(options.forwardDomains)) {
    if (!GOOGLE_DOMAINS.some((google) => `.${zoneDomain(domain)}`.endsWith(`.${google}.`))) continue;
    const message = `Nodes need ${domain} to reach Google, so it must resolve in the VPC. Remove it.`;
    yield finding("google-names-forwarded", ["forwardDomains", index], message);
  }
}
