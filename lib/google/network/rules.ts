import { finding, type Findings, type Path } from "../../core/findings/findings";
import { known, knownItems, type View } from "../../core/findings/view";
import type { NetworkOptions, NetworkRanges } from "../props";
import { type Cidr, overlaps, parseCidr, prefixOf } from "./cidr";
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
const PREFIXES: Record<keyof NetworkRanges, [number, number]> = {
  nodes: [4, 29],
  pods: [4, 24],
  services: [16, 28],
  controlPlane: [28, 28],
  proxies: [4, 26],
};
/** Docker's default bridge, which GKE keeps the control plane away from. */
const NOT_FOR_CONTROL_PLANE = "172.17.0.0/16";
const OF_A_NEW_NETWORK = ["nameservers", "forwardDomains", "natAddresses", "flowLogs"] as const;

function* rangeFindings(options: View<NetworkOptions>, ranges: NetworkRanges): Findings {
  const seen: [string, Cidr, Path | undefined][] = [];
  for (const [use, text] of Object.entries(ranges) as [keyof NetworkRanges, string][]) {
    const [range, prefix] = [parseCidr(text), prefixOf(text)];
    if (prefix === undefined) continue;
    const path = ["ranges", use];
    const given = options.ranges?.[use] !== undefined;
    const name = `the ${given ? "" : "default "}${use} range ${text}`;
    const clash = (other: string): boolean => [parseCidr(other)].some((each) => each && range && overlaps(range, each));
    const [widest, narrowest] = PREFIXES[use];
    const forbidden = [...FORBIDDEN, ...(use === "controlPlane" ? [NOT_FOR_CONTROL_PLANE] : [])].find(clash);
    if (forbidden) {
      yield finding(
        "range-unusable",
        path,
        `${name} overlaps ${forbidden}, which it may not use. Choose another private range.`,
      );
    } else if (prefix < widest || prefix > narrowest) {
      const sizes = widest === narrowest ? `a /${widest}` : `a size from /${widest} to /${narrowest}`;
      yield finding("range-unusable", path, `GKE does not take ${name}. Write ${sizes}.`);
    } else if (!range && !options.existing) {
      yield finding(
        "invalid-value",
        path,
        `A new subnet needs the whole range, and ${text} is only a size. Write one such as 10.4.0.0${text}.`,
      );
    }
    if (!range) continue;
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

function* existingFindings(options: View<NetworkOptions>, project: string): Findings {
  const { existing, ranges = {} } = options;
  const ofNew = [
    ...OF_A_NEW_NETWORK.filter((key) => options[key]).map((key) => [key]),
    ...(["nodes", "proxies"] as const).filter((key) => ranges[key]).map((key) => ["ranges", key]),
  ];
  for (const path of ofNew) {
    const message = `\`${path.join(".")}\` shapes a new network, and \`existing\` uses one as it is. Remove one of the two.`;
    yield finding("conflicting-settings", path, message);
  }
  const host = known(existing?.project);
  for (const [use, key] of [
    ["pods", "podRange"],
    ["services", "serviceRange"],
  ] as const) {
    if (ranges[use] && existing?.[key]) {
      const message = `\`ranges.${use}\` has GKE make a range, and \`existing.${key}\` names one that is there. Remove one of the two.`;
      yield finding("conflicting-settings", ["ranges", use], message);
    } else if (ranges[use] && host && known(project) && host !== project) {
      const message = `GKE cannot make a range in a Shared VPC. Have the host project add one, and name it in \`existing.${key}\`.`;
      yield finding("gke-refuses", ["ranges", use], message);
    }
  }
  if (!existing?.podRange && !ranges.pods) {
    const message =
      "`podRange` is required. Name the subnet's secondary range for pods, or have GKE make one with `ranges: { pods: /14 }`.";
    yield finding("invalid-value", ["existing", "podRange"], message);
  }
}

export function* networkFindings(options: View<NetworkOptions>, ranges: NetworkRanges, project: string): Findings {
  yield* rangeFindings(options, ranges);
  if (options.existing) {
    yield* existingFindings(options, project);
    return;
  }
  if (options.natAddresses && options.egress === "none") {
    yield finding(
      "conflicting-settings",
      ["natAddresses"],
      "With `egress: none` there is no NAT. Remove one of the two.",
    );
  }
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
