import * as z from "zod";
import { atSynth, matching, optional } from "../core/schema";
import { egress } from "../kubernetes/kubeconfig-cluster";
import { cidr, ipAddress, project, resourceName } from "./schema";

const DEFAULT_RANGES = { nodes: "10.0.0.0/22", pods: "10.4.0.0/14", services: "10.8.0.0/20" };
export type Ranges = typeof DEFAULT_RANGES;

const domain = matching(
  /^(?=.{1,254}$)(\.|([A-Za-z0-9_][-\w]{0,62}\.)*[A-Za-z0-9_][-\w]{0,62}\.?)$/,
  "a domain such as corp.internal",
);

export const networkOptions = z.strictObject({
  ranges: optional(
    z.strictObject({
      nodes: optional(cidr, `The subnet's own range. Default: ${DEFAULT_RANGES.nodes}.`),
      pods: optional(cidr, `Default: ${DEFAULT_RANGES.pods}.`),
      services: optional(cidr, `Default: ${DEFAULT_RANGES.services}.`),
    }),
    "The address ranges of a new network.",
  ),
  reservedRanges: optional(z.array(cidr), "Ranges in use elsewhere, which ours must not overlap."),
  egress: optional(egress, "`none` builds no NAT, so nodes reach only Google and your own networks. Default: nat."),
  nameservers: optional(z.array(ipAddress).min(1), "Resolvers for every node, through Cloud DNS forwarding zones."),
  forwardDomains: optional(
    atSynth(z.array(atSynth(domain)).min(1)),
    "What to ask `nameservers`. Default: every name but Google's.",
  ),
  existing: optional(
    z.strictObject({
      project: optional(project, "The Shared VPC host project. Default: the cluster's project."),
      network: resourceName.describe("The VPC's name."),
      subnetwork: resourceName.describe("The subnet's name, in the cluster's region."),
      podRange: resourceName.describe("The name of the subnet's secondary range for pods."),
      serviceRange: optional(resourceName, "The name of its range for services. Default: one that GKE manages."),
    }),
    "Use this network, and build none. Its NAT, DNS and Private Google Access are yours to provide.",
  ),
});
export type NetworkOptions = Readonly<z.infer<typeof networkOptions>>;

export function rangesOf({ ranges }: NetworkOptions): Ranges {
  return {
    nodes: ranges?.nodes ?? DEFAULT_RANGES.nodes,
    pods: ranges?.pods ?? DEFAULT_RANGES.pods,
    services: ranges?.services ?? DEFAULT_RANGES.services,
  };
}
