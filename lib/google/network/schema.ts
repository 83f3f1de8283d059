import * as z from "zod";
import {
  atSynth,
  checked,
  count,
  defaulted,
  keyOf,
  matching,
  named,
  onChange,
  optional,
} from "../../core/schema/building-blocks";
import { withDefaults } from "../../core/schema/defaults";
import { egress } from "../../kubernetes/cluster/schema";
import type { NetworkOptions, NetworkRanges, NetworkSettings } from "../props";
import { cidr, ipAddress, project, resourceName } from "../schema";
import { cidrObjection } from "./cidr";

const domain = matching(
  /^(?=.{1,254}$)(\.|([A-Za-z0-9_][-\w]{0,62}\.)*[A-Za-z0-9_][-\w]{0,62}\.?)$/,
  "a domain such as corp.internal",
);

const rangeOrSize = checked(z.string(), (text) => !/^\/\d\d?$/.test(text) && cidrObjection(text));

const MOST_NAT_ADDRESSES = 300;
const ownAddress = matching(
  /^((projects\/[-\w.:]+\/regions\/[-\w]+\/addresses\/)?[a-z][-a-z0-9]{0,62}|(\d{1,3}\.){3}\d{1,3})$/,
  "the name or the IPv4 address of a reserved address",
);

export const FLOW_LOG_INTERVALS = {
  "5s": "5_SEC",
  "30s": "30_SEC",
  "1m": "1_MIN",
  "5m": "5_MIN",
  "10m": "10_MIN",
  "15m": "15_MIN",
};

const flowLogs = z.strictObject({
  sampling: optional(z.number().min(0).max(1), "The share of the flows that is logged.", "0.5"),
  interval: optional(keyOf(FLOW_LOG_INTERVALS), "How much time one entry covers.", "5s"),
});

const ranges = z.strictObject({
  nodes: onChange(
    "stops at plan",
    defaulted(cidr, "The range of the nodes, which is the subnet's own.", "10.0.0.0/22"),
    "It may grow in place.",
  ),
  pods: onChange(
    "stops at plan",
    defaulted(
      rangeOrSize,
      "The range of the pods. Each node takes a block of it. On an existing subnet GKE makes it, and a size such as /14 is enough.",
      "10.4.0.0/14",
    ),
  ),
  services: onChange(
    "stops at plan",
    defaulted(
      rangeOrSize,
      "The range of the Services' cluster addresses. On an existing subnet it may be a size too.",
      "10.8.0.0/20",
    ),
  ),
  controlPlane: onChange(
    "stops at plan",
    optional(cidr, "A /28 for the control plane's private endpoint.", "an address in the nodes' range"),
  ),
  proxies: onChange(
    "stops at plan",
    optional(cidr, "A range such as a /23 for Google's proxies, which a regional or an internal gateway needs."),
    "It may be added and removed.",
  ),
});

const existing = z.strictObject({
  project: optional(project, "The host project of a Shared VPC.", "the cluster's project"),
  network: resourceName.describe("The VPC's name."),
  subnetwork: resourceName.describe("The subnet's name, in the cluster's region."),
  podRange: optional(
    resourceName,
    "The name of the subnet's secondary range for pods.",
    "one that GKE makes from `ranges.pods`",
  ),
  serviceRange: optional(resourceName, "The name of its secondary range for Services.", "one that GKE manages"),
});

export const networkOptions = named(
  "NetworkOptions",
  z.strictObject({
    ranges: defaulted(named("NetworkRanges", ranges), "The address ranges. The defaults are for a new network.", {}),
    reservedRanges: onChange(
      "no effect",
      optional(z.array(cidr), "Ranges that are in use elsewhere. Synth refuses a range of ours that overlaps one."),
    ),
    egress: onChange(
      "in place",
      optional(
        egress,
        "Whether nodes reach the internet. With `none` they reach only Google and your own networks.",
        "nat on a new network, and unknown on an existing one",
      ),
    ),
    natAddresses: onChange(
      "in place",
      optional(
        atSynth(
          z.union([
            atSynth(count(0, MOST_NAT_ADDRESSES)),
            atSynth(z.array(atSynth(ownAddress)).max(MOST_NAT_ADDRESSES)),
          ]),
        ),
        "The fixed addresses that the nodes reach the internet from: how many to reserve, or a list of your own. They are in the output `nat_addresses`.",
        "addresses that Google may change",
      ),
      "Releasing a reserved one stops the plan while it is protected. So does removing the key, until a deploy with 0.",
    ),
    deletionProtection: optional(
      atSynth(z.boolean()),
      "Stops any plan that would release a reserved NAT address, which nobody can get back. To release one, deploy `false` first.",
      "the cluster's",
    ),
    flowLogs: optional(
      z.union([atSynth(z.boolean()), named("FlowLogOptions", flowLogs)]),
      "Logs the subnet's connections. Write `true`, or a map with the keys below.",
      "off",
    ),
    nameservers: onChange(
      "in place",
      optional(
        z.array(ipAddress).min(1),
        "Resolvers of your own that every node asks, through Cloud DNS forwarding zones.",
        "Google's",
      ),
    ),
    forwardDomains: onChange(
      "in place",
      optional(
        atSynth(z.array(atSynth(domain)).min(1)),
        "The domains to ask `nameservers` about.",
        "every name but Google's",
      ),
    ),
    existing: onChange(
      "stops at plan",
      optional(
        named("ExistingNetwork", existing),
        "Uses this network and builds none. Its NAT, DNS and Private Google Access are yours to provide.",
        "a new VPC",
      ),
    ),
  }),
);

/** An existing network has no defaults. */
export function rangesOf(options: NetworkOptions): NetworkRanges {
  return options.existing ? (options.ranges ?? {}) : withDefaults<NetworkSettings>(networkOptions, options).ranges;
}
