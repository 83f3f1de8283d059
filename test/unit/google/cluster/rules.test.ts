import { EXISTING } from "../../../support/configs";
import { testRules } from "../../../support/rule-cases";
import { acme, cluster, gke, HTTP, KEY, PRIVATE, SHARED_VPC } from "../../../support/rule-configs";

const auto = (options) => cluster({ mode: "autopilot", ...options });
const excluded = (start, end, blocks = undefined) =>
  cluster({ maintenance: { exclusions: { a: { start, end, blocks } } } });
const firstDay = (month) => [1, 2].map((day) => `2027-${String(month).padStart(2, "0")}-0${day}`);
const months = (list) =>
  cluster({
    maintenance: { exclusions: Object.fromEntries(list.map(firstDay).map(([start, end]) => [start, { start, end }])) },
  });
const LIMITS = { limits: { cpu: 200, memory: "800Gi" } };

// prettier-ignore
testRules([
  ["invalid-value", "cluster.authorizedNetworks[0]", "8.8.8.8/32", cluster({ endpoint: "public", authorizedNetworks: ["8.8.8.8"] }), cluster({ endpoint: "public", authorizedNetworks: ["8.8.8.8/32"] })],
  ["no-effect", "cluster.authorizedNetworks", "IAM guards", cluster({ authorizedNetworks: ["8.8.8.0/24"] }), cluster({})],
  ["authorized-networks", "cluster.endpoint", "shut out", cluster({ endpoint: "public" }), cluster({ endpoint: "dns" })],
  ["authorized-networks", "cluster.authorizedNetworks[0]", "8.8.8.0/24 is public", cluster({ endpoint: "private", authorizedNetworks: ["8.8.8.0/24"] }), gke({ cluster: PRIVATE, network: SHARED_VPC })],
  ["private-endpoint-unrouted", "cluster.endpoint", "Write `endpoint: dns`", cluster(PRIVATE), gke({ cluster: PRIVATE, network: SHARED_VPC })],
  ["conflicting-settings", "cluster.gatewayApi", "need the Gateway API", gke({ cluster: { gatewayApi: false }, issuers: acme([{ http01: { gateway: "web" } }]) }), gke({ cluster: { gatewayApi: false }, issuers: acme([HTTP]) })],
  ["autopilot", "cluster.gatewayApi", "always has the Gateway API", cluster({ mode: "autopilot", gatewayApi: false }), cluster({ mode: "autopilot", gatewayApi: true })],
  ["authorized-networks-doubtful", "cluster.authorizedNetworks[0]", "example range", cluster({ endpoint: "public", authorizedNetworks: ["203.0.113.8/32"] }), cluster({ endpoint: "public", authorizedNetworks: ["203.0.112.0/24", "10.0.0.0/8"] })],
  ["maintenance-window", "cluster.maintenance.hours", "`hours: 4`", cluster({ maintenance: { hours: 3 } }), cluster({ maintenance: { days: ["sun"], hours: 4 } })],
  ["wrong-region", "cluster.controlPlane.keys.secrets", "us-east1", cluster({ controlPlane: { keys: { secrets: KEY("us-east1") } } }), cluster({ controlPlane: { keys: { secrets: KEY("europe-west1") } } })],
  ["own-keys", "cluster.controlPlane.keys", "clusterCa", cluster({ controlPlane: { keys: { serviceAccountSigning: [`${KEY("europe-west1")}/cryptoKeyVersions/1`] } } }), cluster({ controlPlane: { keys: {} } })],
  ["invalid-value", "labels.Env", "lower-case", gke({ labels: { Env: "prod" } }), gke({ labels: { env: "", größe: "x_1" } })],
  ["no-effect", "labels", "no Google resource", { ...EXISTING, labels: { env: "a" } }, gke({ labels: { env: "a" } })],
  ["invalid-value", "cluster.name", "at most 40", cluster({ name: "Main" }), cluster({ name: "main" })],
  ["autopilot", "cluster.addOns.gcsFuse", "always has gcsFuse", auto({ addOns: { gcsFuse: false } }), auto({ addOns: { gcsFuse: true, secretManager: false } })],
  ["autopilot", "cluster.addOns.configConnector", "never has", auto({ addOns: { configConnector: true } }), cluster({ addOns: { configConnector: true } })],
  ["gke-refuses", "cluster.addOns.httpLoadBalancing", "Gateway controller", cluster({ gatewayApi: true, addOns: { httpLoadBalancing: false } }), cluster({ addOns: { httpLoadBalancing: false } })],
  ["autopilot", "cluster.verticalPodAutoscaling", "always has", auto({ verticalPodAutoscaling: false }), auto({ verticalPodAutoscaling: true })],
  ["autopilot", "cluster.autoscalingProfile", "always optimizes", auto({ autoscalingProfile: "balanced" }), cluster({ autoscalingProfile: "balanced" })],
  ["autopilot", "cluster.telemetry.workloadLogs", "cannot turn", auto({ telemetry: { workloadLogs: false } }), cluster({ telemetry: { workloadLogs: false } })],
  ["gke-refuses", "cluster.telemetry.metrics", "Managed Prometheus", cluster({ telemetry: { managedPrometheus: false, metrics: ["pod"] } }), cluster({ telemetry: { managedPrometheus: false }, controlPlane: { metrics: ["apiserver"] } })],
  ["autopilot", "cluster.dns.provider", "always uses Cloud DNS", auto({ dns: { provider: "kube-dns" } }), auto({ dns: { provider: "cloud-dns" } })],
  ["conflicting-settings", "cluster.dns.domain", "`provider: cloud-dns`", cluster({ dns: { domain: "a.internal" } }), cluster({ dns: { provider: "cloud-dns", domain: "a.internal" } })],
  ["gke-refuses", "cluster.dns.scope", "a domain of its own", cluster({ dns: { provider: "cloud-dns", scope: "vpc" } }), cluster({ dns: { provider: "cloud-dns", scope: "vpc", domain: "a.internal" } })],
  ["gke-refuses", "cluster.notifications.topic", "one in demo-project", cluster({ notifications: { topic: "projects/other/topics/news" } }), cluster({ notifications: { topic: "projects/demo-project/topics/news" } })],
  ["invalid-value", "cluster.registries[0]", "pull secret", cluster({ registries: ["docker.io/acme"] }), cluster({ registries: ["eu.gcr.io/acme-images", "us-docker.pkg.dev/acme.dev/images/apps/"] })],
  ["invalid-value", "cluster.registries[0]", "PROJECT/NAME", cluster({ registries: ["europe-docker.pkg.dev/acme-prod"] }), cluster({ registries: ["europe-docker.pkg.dev/acme-prod/apps/team"] })],
  ["invalid-value", "cluster.nodeRoles[0]", "roles/cloudsql.client", cluster({ nodeRoles: ["cloudtrace.agent"] }), cluster({ nodeRoles: ["organizations/1/roles/nodes"] })],
  ["gke-refuses", "cluster.defaultSnat", "11.0.0.0/14 is a public range", gke({ cluster: { defaultSnat: true }, network: { ranges: { pods: "11.0.0.0/14" } } }), gke({ cluster: { defaultSnat: true }, network: { ranges: { pods: "240.0.0.0/14" } } })],
  ["invalid-value", "cluster.backup.schedule", "as cron does", cluster({ backup: { schedule: "0 25 * * *" } }), cluster({ backup: { schedule: "0 3 * * MON-FRI" } })],
  ["invalid-value", "cluster.backup.schedule", '"daily"', cluster({ backup: { schedule: "daily" } }), cluster({ backup: { schedule: "0 0 1 1 *" } })],
  ["gke-refuses", "cluster.backup.schedule", "can be 5", cluster({ backup: { schedule: "0,5 3 * * *" } }), cluster({ backup: { schedule: "*/10 * * * *", retainDays: 2 } })],
  ["gke-refuses", "cluster.backup.retainDays", "`retainDays: 15`", cluster({ backup: { schedule: "0 * * * *" } }), cluster({ backup: { schedule: "0 * * * *", retainDays: 15 } })],
  ["conflicting-settings", "cluster.backup.lockDays", "kept for 30", cluster({ backup: { lockDays: 31 } }), cluster({ backup: { lockDays: 30 } })],
  ["conflicting-settings", "cluster.backup.applications", "one of the two", cluster({ backup: { namespaces: ["a"], applications: { a: ["b"] } } }), cluster({ backup: { applications: { a: ["b"] } } })],
  ["invalid-value", "cluster.maintenance.exclusions.a.start", "2027-11-20", excluded("2027-02-30", "2027-03-05"), excluded("2028-02-29", "2028-03-05T06:00:00+01:00")],
  ["conflicting-settings", "cluster.maintenance.exclusions.a.end", "next day", excluded("2027-11-26", "2027-11-26"), excluded("2027-11-26", "2027-11-27")],
  ["maintenance-window", "cluster.maintenance.exclusions.a", "90 days at most", excluded("2027-01-01", "2027-06-01"), excluded("2027-01-01", "2027-06-01", "minor-upgrades")],
  ["maintenance-window", "cluster.maintenance.exclusions.a", "leave 36", excluded("2027-01-04", "2027-03-15"), excluded("2027-01-04", "2027-03-08")],
  ["maintenance-window", "cluster.maintenance.exclusions", "3 may block", months([1, 4, 7, 10]), months([1, 4, 7])],
  ["autopilot", "cluster.autoProvisioning", "no limits of yours", auto({ autoProvisioning: LIMITS }), auto({ autoProvisioning: { enabled: false } })],
  ["gke-refuses", "cluster.autoProvisioning.limits", "both CPU and memory", cluster({ autoProvisioning: { limits: { cpu: 20 } } }), cluster({ autoProvisioning: LIMITS })],
  ["invalid-value", "cluster.autoProvisioning.limits", "such as 800Gi", cluster({ autoProvisioning: { limits: { cpu: 20, memory: 800 } } }), cluster({ autoProvisioning: { limits: { cpu: 20, memory: "800G" } } })],
  ["conflicting-settings", "cluster.autoProvisioning.minimums.cpu", "at least as high", cluster({ autoProvisioning: { ...LIMITS, minimums: { cpu: 201 } } }), cluster({ autoProvisioning: { ...LIMITS, minimums: { cpu: 200 } } })],
  ["provisioning-limits", "cluster.autoProvisioning.limits.cpu", "can take 12", cluster({ autoProvisioning: { limits: { cpu: 11, memory: "64Gi" } } }), cluster({ autoProvisioning: { limits: { cpu: 12, memory: "64Gi" } } })],
]);
