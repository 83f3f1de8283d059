import type { ClusterSetting } from "../setting";

/** The keys are the network's. This is what they write on the cluster. */
export const rangesSetting: ClusterSetting = {
  keys: {},

  attributes: {
    network: "network",
    subnetwork: "network",
    cluster_ipv4_cidr: "network.ranges.pods",
    "ip_allocation_policy.cluster_ipv4_cidr_block": "network.ranges.pods",
    "ip_allocation_policy.services_ipv4_cidr_block": "network.ranges.services",
    "ip_allocation_policy.cluster_secondary_range_name": "network.existing.podRange",
    "ip_allocation_policy.services_secondary_range_name": "network.existing.serviceRange",
    "private_cluster_config.master_ipv4_cidr_block": "network.ranges.controlPlane",
  },

  terraform(_, { network }) {
    const { podRangeName, serviceRangeName, knownRanges } = network;
    return {
      network: network.networkId,
      subnetwork: network.subnetworkId,
      ipAllocationPolicy: {
        clusterSecondaryRangeName: podRangeName,
        servicesSecondaryRangeName: serviceRangeName,
        clusterIpv4CidrBlock: podRangeName ? undefined : knownRanges.pods,
        servicesIpv4CidrBlock: serviceRangeName ? undefined : knownRanges.services,
      },
      privateClusterConfig: { masterIpv4CidrBlock: knownRanges.controlPlane },
    };
  },
};
