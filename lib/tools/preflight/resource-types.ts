// What each of the provider's types that we use is to Google: where it lives, and what it takes to manage it.
import type { Api } from "./google-client";

export interface ResourceType {
  readonly api: Api;
  /** Its place in the API, with its arguments in braces. Nothing where Google or the provider names it. */
  readonly name?: string;
  /** Whether `name` is of something that must be there already. Otherwise the stack creates it. */
  readonly isGiven?: boolean;
  /** Each is `RESOURCE.VERB`, with several verbs between bars. They are needed on the project. */
  readonly permissions?: string;
  /** These are needed on the given thing, or above it. */
  readonly onIt?: string;
}

const LIFE = "create|get|update|delete";
const GLOBAL = "projects/{project}/global";
const REGIONAL = "projects/{project}/regions/{region}";
const ZONE = "projects/{project}/managedZones";
const CLUSTER = "projects/{project}/locations/{location}/clusters/{name}";

const compute = (name: string, permissions: string): ResourceType => ({
  api: "compute",
  name,
  permissions: `${permissions} compute.${name.startsWith(GLOBAL) ? "global" : "region"}Operations.get`,
});

const grantOn = (api: Api, name: string, resource: string): ResourceType => ({
  ...{ api, name, isGiven: true },
  onIt: `${resource}.getIamPolicy|setIamPolicy`,
});

/** By type, with `data.` before that of a data source. */
export const RESOURCE_TYPES: Readonly<Partial<Record<string, ResourceType>>> = {
  google_project_service: {
    api: "serviceusage",
    permissions: "serviceusage.services.enable|get|list serviceusage.operations.get resourcemanager.projects.get",
  },
  google_compute_network: compute(`${GLOBAL}/networks/{name}`, `compute.networks.${LIFE} compute.projects.get`),
  google_compute_subnetwork: compute(
    `${REGIONAL}/subnetworks/{name}`,
    `compute.subnetworks.${LIFE}|expandIpCidrRange|setPrivateIpGoogleAccess compute.networks.updatePolicy`,
  ),
  google_compute_router: compute(`${REGIONAL}/routers/{name}`, `compute.routers.${LIFE} compute.networks.updatePolicy`),
  google_compute_router_nat: { api: "compute", permissions: "compute.routers.get|update compute.addresses.use" },
  google_compute_route: compute(
    `${GLOBAL}/routes/{name}`,
    "compute.routes.create|get|delete compute.networks.updatePolicy",
  ),
  google_compute_address: compute(
    `${REGIONAL}/addresses/{name}`,
    "compute.addresses.create|createInternal|get|delete|deleteInternal|setLabels compute.subnetworks.use",
  ),
  google_compute_global_address: compute(
    `${GLOBAL}/addresses/{name}`,
    "compute.globalAddresses.create|createInternal|get|delete|deleteInternal|setLabels",
  ),
  "data.google_compute_addresses": { api: "compute", permissions: "compute.addresses.list" },
  google_container_cluster: {
    api: "container",
    name: CLUSTER,
    permissions: `container.clusters.${LIFE} container.operations.get iam.serviceAccounts.actAs compute.instanceGroupManagers.get|list`,
  },
  "data.google_container_cluster": {
    api: "container",
    name: CLUSTER,
    isGiven: true,
    permissions: "container.clusters.get|connect",
  },
  google_container_node_pool: {
    api: "container",
    permissions: "container.clusters.get|update container.operations.get iam.serviceAccounts.actAs",
  },
  google_gke_backup_backup_plan: {
    api: "gkebackup",
    name: "projects/{project}/locations/{location}/backupPlans/{name}",
    permissions: `gkebackup.backupPlans.${LIFE} gkebackup.operations.get`,
  },
  google_service_account: {
    api: "iam",
    name: "projects/{project}/serviceAccounts/{account_id}@{project}.iam.gserviceaccount.com",
    permissions: `iam.serviceAccounts.${LIFE}`,
  },
  google_service_account_iam_member: { api: "iam", permissions: "iam.serviceAccounts.getIamPolicy|setIamPolicy" },
  google_project_iam_member: {
    api: "resourcemanager",
    permissions: "resourcemanager.projects.getIamPolicy|setIamPolicy",
  },
  "data.google_project": { api: "resourcemanager", permissions: "resourcemanager.projects.get" },
  google_dns_managed_zone: {
    api: "dns",
    name: `${ZONE}/{name}`,
    permissions: `dns.managedZones.${LIFE} dns.networks.bindPrivateDNSZone dns.resourceRecordSets.list`,
  },
  "data.google_dns_managed_zone": {
    api: "dns",
    name: `${ZONE}/{name}`,
    isGiven: true,
    permissions: "dns.managedZones.get",
  },
  "data.google_dns_record_sets": { api: "dns", permissions: "dns.resourceRecordSets.list" },
  google_dns_record_set: {
    api: "dns",
    permissions: "dns.changes.create|get dns.managedZones.get dns.resourceRecordSets.create|update|delete|list",
  },
  google_monitoring_alert_policy: { api: "monitoring", permissions: `monitoring.alertPolicies.${LIFE}` },
  google_pubsub_topic: {
    api: "pubsub",
    name: "projects/{project}/topics/{name}",
    permissions: `pubsub.topics.${LIFE}`,
  },
  "data.google_secret_manager_secret_version": {
    ...{ api: "secretmanager", name: "projects/{project}/secrets/{secret}", isGiven: true },
    onIt: "secretmanager.versions.get|access",
  },
  google_dns_managed_zone_iam_member: grantOn("dns", `${ZONE}/{managed_zone}`, "dns.managedZones"),
  google_compute_subnetwork_iam_member: grantOn(
    "compute",
    `${REGIONAL}/subnetworks/{subnetwork}`,
    "compute.subnetworks",
  ),
  google_kms_crypto_key_iam_member: grantOn("kms", "{crypto_key_id}", "cloudkms.cryptoKeys"),
  google_storage_bucket_iam_member: grantOn("storage", "b/{bucket}", "storage.buckets"),
  google_secret_manager_secret_iam_member: grantOn(
    "secretmanager",
    "projects/{project}/secrets/{secret_id}",
    "secretmanager.secrets",
  ),
  google_pubsub_topic_iam_member: grantOn("pubsub", "projects/{project}/topics/{topic}", "pubsub.topics"),
  google_pubsub_subscription_iam_member: grantOn(
    "pubsub",
    "projects/{project}/subscriptions/{subscription}",
    "pubsub.subscriptions",
  ),
  google_artifact_registry_repository_iam_member: grantOn(
    "artifactregistry",
    "projects/{project}/locations/{location}/repositories/{repository}",
    "artifactregistry.repositories",
  ),
};

/** Not one of the provider's types: the bucket that holds the state. */
export const STATE_BUCKET: ResourceType = { api: "storage", onIt: "storage.objects.create|get|delete|list" };

/** What the kubernetes and helm providers do for namespaces and cert-manager. Other charts and objects may need more. */
export const IN_THE_CLUSTER = [
  ...[
    "namespaces",
    "secrets",
    "services",
    "serviceAccounts",
    "configMaps",
    "resourceQuotas",
    "limitRanges",
    "networkPolicies",
  ],
  ...["deployments", "jobs", "podDisruptionBudgets", "customResourceDefinitions", "thirdPartyObjects"],
  ...[
    "roles",
    "roleBindings",
    "clusterRoles",
    "clusterRoleBindings",
    "mutatingWebhookConfigurations",
    "validatingWebhookConfigurations",
  ],
]
  .map((kind) => `container.${kind}.${LIFE}|list`)
  .concat(
    "container.roles.bind|escalate container.clusterRoles.bind|escalate container.replicaSets.list container.pods.list",
  )
  .join(" ");

export function expandPermissions(text: string = ""): string[] {
  return text
    .split(" ")
    .filter(Boolean)
    .flatMap((group) => {
      const [, resource, verbs = ""] = /^(.*)\.(.*)$/.exec(group) ?? [];
      return verbs.split("|").map((verb) => `${resource}.${verb}`);
    });
}
