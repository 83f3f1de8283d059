import { type Path, problem, type Problems } from "../core/findings";
import { knownItems } from "../core/tokens";
import { type Cidr, overlaps, parseCidr } from "./cidr";
import { GOOGLE_DOMAINS, zoneDomain } from "./network-dns";
import { type NetworkOptions, type Ranges, rangesOf } from "./network-options";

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
const PREFIXES: Record<keyof Ranges, [number, number]> = { nodes: [4, 29], pods: [4, 24], services: [16, 28] };

function* rangeProblems(options: NetworkOptions): Problems {
  const seen: [string, Cidr, Path | undefined][] = [];
  for (const [use, text] of Object.entries(rangesOf(options)) as [keyof Ranges, string][]) {
    const range = parseCidr(text);
    if (!range) continue;
    const path = ["ranges", use];
    const given = options.ranges?.[use] !== undefined;
    const name = `the ${given ? "" : "default "}${use} range ${text}`;
    const clash = (other: string): boolean => [parseCidr(other)].some((each) => each && overlaps(range, each));
    const [widest, narrowest] = PREFIXES[use];
    const forbidden = FORBIDDEN.find(clash);
    if (forbidden) {
      yield problem(
        "range-unusable",
        path,
        `${name} overlaps ${forbidden}, which no subnet may use. Choose a private range.`,
      );
    } else if (range.prefix < widest || range.prefix > narrowest) {
      yield problem(
        "range-unusable",
        path,
        `GKE does not take ${name}. Write a size from /${widest} to /${narrowest}.`,
      );
    }
    for (const [otherName, other, otherPath] of seen) {
      if (!overlaps(range, other)) continue;
      const at = given ? path : (otherPath ?? path);
      yield problem("range-overlap", at, `${name} overlaps ${otherName}. Move one of them under \`ranges\`.`);
    }
    for (const [index, reserved] of knownItems(options.reservedRanges).filter(([, each]): boolean => clash(each))) {
      const message = `${name} overlaps the reserved range ${reserved}. Write another \`ranges.${use}\`.`;
      yield problem("range-overlap", given ? path : ["reservedRanges", index], message);
    }
    for (const [index, server] of use === "nodes" ? [] : knownItems(options.nameservers)) {
      if (!clash(`${server}/32`)) continue;
      const message = `the nameserver ${server} lies in ${name}, so no query would reach it. Write another \`ranges.${use}\`.`;
      yield problem("range-overlap", ["nameservers", index], message);
    }
    seen.push([name, range, given ? path : undefined]);
  }
}

export function* networkProblems(options: NetworkOptions): Problems {
  if (options.existing) {
    for (const key of ["ranges", "nameservers", "forwardDomains"] as const) {
      if (!options[key]) continue;
      const message = `\`${key}\` shapes a new network, and \`existing\` uses one as it is. Remove one of the two.`;
      yield problem("conflicting-settings", [key], message);
    }
    return;
  }
  yield* rangeProblems(options);
  if (options.forwardDomains && !options.nameservers) {
    yield problem(
      "conflicting-settings",
      ["forwardDomains"],
      "There is no resolver to forward to. Write `nameservers`.",
    );
  }
  for (const [index, domain] of knownItems(options.forwardDomains)) {
    if (!GOOGLE_DOMAINS.some((google): boolean => `.${zoneDomain(domain)}`.endsWith(`.${google}.`))) continue;
    const message = `Nodes need ${domain} to reach Google, so it must resolve in the VPC. Remove it.`;
    yield problem("google-names-forwarded", ["forwardDomains", index], message);
  }
}
