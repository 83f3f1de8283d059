import { testRules } from "../../../support/rule-cases";
import { MIRROR, network, SHARED_VPC } from "../../../support/rule-configs";

const EIGHT_NODES = { ranges: { pods: "10.4.0.0/21" } };
const SUBNET = { network: "shared", subnetwork: "gke" };
const provisioning = (cpu) => ({ cluster: { autoProvisioning: { limits: { cpu, memory: "1Ti" } } } });

// prettier-ignore
testRules([
  ["invalid-value", "network.ranges.pods", "Write 10.4.0.0/14", network({ ranges: { pods: "10.5.0.0/14" } }), network({ ranges: { pods: "100.64.0.0/14" } })],
  ["conflicting-settings", "network.forwardDomains", "`nameservers`", network({ forwardDomains: ["corp"] }), network({ forwardDomains: ["corp"], nameservers: ["192.168.0.1"] })],
  ["range-overlap", "network.ranges.nodes", "default pods range 10.4.0.0/14", network({ ranges: { nodes: "10.7.252.0/22" } }), network({ ranges: { nodes: "10.3.252.0/22" } })],
  ["range-overlap", "network.reservedRanges[0]", "10.8.0.0/20", network({ reservedRanges: ["10.8.15.0/24"] }), network({ reservedRanges: ["10.8.16.0/24"] })],
  ["range-unusable", "network.ranges.services", "169.254.0.0/16", network({ ranges: { services: "169.254.0.0/20" } }), network({ ranges: { services: "240.0.0.0/20" } })],
  ["range-too-small", "network.ranges.pods", "Write a /21", network({ ranges: { pods: "10.4.0.0/22" } }, { nodePools: { a: { maxNodes: 4 } } }), network({ ranges: { pods: "10.4.0.0/22" } }, { nodePools: { a: { maxNodes: 15, maxPodsPerNode: 32 } } })],
  ["range-too-small", "network.ranges.nodes", "need 17", network({ ranges: { nodes: "10.0.0.0/28" } }, { nodePools: { a: { maxNodes: 12 } } }), network({ ranges: { nodes: "10.0.0.0/28" } }, { nodePools: { a: { maxNodes: 11 } } })],
  ["google-names-forwarded", "network.forwardDomains[0]", "europe-docker.pkg.dev", network({ nameservers: ["192.168.0.1"], forwardDomains: ["europe-docker.pkg.dev"] }), network({ nameservers: ["192.168.0.1"], forwardDomains: ["mypkg.dev"] })],
  ["range-too-small", "network.ranges.pods", "blue-green", network(EIGHT_NODES, { nodePools: { a: { maxNodes: 5, upgrade: "blue-green" } } }), network(EIGHT_NODES, { nodePools: { a: { maxNodes: 4, upgrade: "blue-green" } } })],
  ["range-too-small", "network.ranges.pods", "provisioned ones of 224 CPUs", network(EIGHT_NODES, provisioning(2000)), network(EIGHT_NODES, provisioning(20))],
  ["range-may-be-too-small", "network.ranges.pods", "5 provisioned ones of 2 CPUs", network(EIGHT_NODES, provisioning(22)), network(EIGHT_NODES, provisioning(21))],
  ["range-unusable", "network.ranges.controlPlane", "Write a /28", network({ ranges: { controlPlane: "172.16.0.0/24" } }), network({ ranges: { controlPlane: "172.16.0.0/28" } })],
  ["range-unusable", "network.ranges.controlPlane", "172.17.0.0/16", network({ ranges: { controlPlane: "172.17.0.0/28" } }), network({ ...SHARED_VPC, ranges: { controlPlane: "10.0.0.0/28" } })],
  ["range-overlap", "network.ranges.controlPlane", "default nodes range", network({ ranges: { controlPlane: "10.0.0.0/28" } }), network({ ranges: { controlPlane: "10.0.4.0/28" } })],
  ["invalid-value", "network.ranges.pods", "only a size", network({ ranges: { pods: "/14" } }), network({ existing: SUBNET, ranges: { pods: "/14", services: "/20" } })],
  ["invalid-value", "network.existing.podRange", "ranges: { pods: /14 }", network({ existing: SUBNET }), network({ existing: SUBNET, ranges: { pods: "10.64.0.0/14" } })],
  ["range-too-small", "network.ranges.pods", "Write a /22", network({ existing: SUBNET, ranges: { pods: "/24" } }), network({ existing: SUBNET, ranges: { pods: "/22" } })],
  ["conflicting-settings", "network.ranges.pods", "names one that is there", network({ ...SHARED_VPC, ranges: { pods: "/14" } }), network({ ...SHARED_VPC, ranges: { services: "/20" } })],
  ["gke-refuses", "network.ranges.pods", "Shared VPC", network({ existing: { ...SUBNET, project: "acme-host" }, ranges: { pods: "/14" } }), network({ existing: { ...SUBNET, project: "demo-project" }, ranges: { pods: "/14" } })],
  ["conflicting-settings", "network.natAddresses", "shapes a new network", network({ ...SHARED_VPC, natAddresses: 1 }), network({ natAddresses: ["office", "8.8.8.8"] })],
  ["conflicting-settings", "network.natAddresses", "there is no NAT", network({ egress: "none", natAddresses: 1 }, { certManager: MIRROR }), network({ egress: "none", natAddresses: 0 }, { certManager: MIRROR })],
]);
