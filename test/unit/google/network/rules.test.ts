import { testRules } from "../../../support/rule-cases";
import { network } from "../../../support/rule-configs";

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
]);
