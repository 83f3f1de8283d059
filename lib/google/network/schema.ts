import * as z from "zod";
import { atSynth, defaulted, matching, named, onChange, optional } from "../../core/schema/building-blocks";
import { withDefaults } from "../../core/schema/defaults";
import { egress } from "../../kubernetes/cluster/schema";
import type { NetworkOptions, NetworkRanges, NetworkSettings } from "../props";
import { cidr, ipAddress, project, resourceName } from "../schema";

const domain = matching(
  /^(?=.{1,254}$)(\.|([A-Za-z0-9_][-\w]{0,62}\.)*[A-Za-z0-9_][-\w]{0,62}\.?)$/,
  "a domain such as corp.internal",
);

const ranges = z.strictObject({
  nodes: onChange(
    "stops at plan",
    defaulted(cidr, "The range of the nodes, which is the subnet's own.", "10.0.0.0/22"),
    "It may grow in place.",
  ),
  pods: onChange(
    "stops at plan",
    defaulted(cidr, "The range of the pods. Each node takes a block of it.", "10.4.0.0/14"),
  ),
  services: onChange("stops at plan", defaulted(cidr, "The range of the Services' cluster addresses.", "10.8.0.0/20")),
});

const existing = z.strictObject({
  project: optional(project, "The host project of a Shared VPC.", "the cluster's project"),
  network: resourceName.describe("The VPC's name."),
  subnetwork: resourceName.describe("The subnet's name, in the cluster's region."),
  podRange: resourceName.describe("The name of the subnet's secondary range for pods."),
  serviceRange: optional(resourceName, "The name of its secondary range for Services.", "one that GKE manages"),
});

export const networkOptions = named(
  "NetworkOptions",
  z.strictObject({
    ranges: defaulted(named("NetworkRanges", ranges), "The address ranges of a new network.", {}),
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

export function rangesOf(options: NetworkOptions): Required<NetworkRanges> {
  return withDefaults<NetworkSettings>(networkOptions, options).ranges;
}
