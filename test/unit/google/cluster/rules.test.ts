import { testRules } from "../../../support/rule-cases";
import { acme, cluster, gke, HTTP, KEY, PRIVATE, SHARED_VPC } from "../../../support/rule-configs";

// prettier-ignore
testRules([
  ["invalid-value", "cluster.authorizedNetworks[0]", "8.8.8.8/32", cluster({ endpoint: "public", authorizedNetworks: ["8.8.8.8"] }), cluster({ endpoint: "public", authorizedNetworks: ["8.8.8.8/32"] })],
  ["no-effect", "cluster.authorizedNetworks", "IAM guards", cluster({ authorizedNetworks: ["8.8.8.0/24"] }), cluster({})],
  ["authorized-networks", "cluster.endpoint", "shut out", cluster({ endpoint: "public" }), cluster({ endpoint: "dns" })],
  ["authorized-networks", "cluster.authorizedNetworks[0]", "8.8.8.0/24 is public", cluster({ endpoint: "private", authorizedNetworks: ["8.8.8.0/24"] }), gke({ cluster: PRIVATE, network: SHARED_VPC })],
  ["private-endpoint-unrouted", "cluster.endpoint", "Write `endpoint: dns`", cluster(PRIVATE), gke({ cluster: PRIVATE, network: SHARED_VPC })],
  ["conflicting-settings", "cluster.gatewayApi", "needs the Gateway API", gke({ cluster: { gatewayApi: false }, issuers: acme([{ http01: { gateway: "web" } }]) }), gke({ cluster: { gatewayApi: false }, issuers: acme([HTTP]) })],
  ["autopilot", "cluster.gatewayApi", "always has the Gateway API", cluster({ mode: "autopilot", gatewayApi: false }), cluster({ mode: "autopilot", gatewayApi: true })],
  ["authorized-networks-doubtful", "cluster.authorizedNetworks[0]", "example range", cluster({ endpoint: "public", authorizedNetworks: ["203.0.113.8/32"] }), cluster({ endpoint: "public", authorizedNetworks: ["203.0.112.0/24", "10.0.0.0/8"] })],
  ["maintenance-window", "cluster.maintenance.hours", "`hours: 4`", cluster({ maintenance: { hours: 3 } }), cluster({ maintenance: { days: ["sun"], hours: 4 } })],
  ["wrong-region", "cluster.controlPlane.keys.secrets", "us-east1", cluster({ controlPlane: { keys: { secrets: KEY("us-east1") } } }), cluster({ controlPlane: { keys: { secrets: KEY("europe-west1") } } })],
  ["own-keys", "cluster.controlPlane.keys", "clusterCa", cluster({ controlPlane: { keys: { serviceAccountSigning: [`${KEY("europe-west1")}/cryptoKeyVersions/1`] } } }), cluster({ controlPlane: { keys: {} } })],
]);
