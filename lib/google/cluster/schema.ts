import { schemaOf } from "../../core/schema/groups";
import { type Overridable, overridesKey } from "../overrides/schema";
import type { ClusterSetting } from "./setting";
import { addOnsSetting } from "./settings/add-ons";
import { asFoundSetting } from "./settings/as-found";
import { authSetting } from "./settings/auth";
import { autoProvisioningSetting } from "./settings/auto-provisioning";
import { autoscalingProfileSetting } from "./settings/autoscaling-profile";
import { backupSetting } from "./settings/backup";
import { binaryAuthorizationSetting } from "./settings/binary-authorization";
import { confidentialNodesSetting } from "./settings/confidential-nodes";
import { costAllocationSetting } from "./settings/cost-allocation";
import { defaultSnatSetting } from "./settings/default-snat";
import { dnsSetting } from "./settings/dns";
import { endpointSetting } from "./settings/endpoint";
import { fleetSetting } from "./settings/fleet";
import { gatewayApiSetting } from "./settings/gateway-api";
import { labelsSetting } from "./settings/labels";
import { maintenanceSetting } from "./settings/maintenance";
import { maintenanceExclusionsSetting } from "./settings/maintenance-exclusions";
import { modeSetting } from "./settings/mode";
import { nameSetting } from "./settings/name";
import { nodeAccessSetting } from "./settings/node-access";
import { notificationsSetting } from "./settings/notifications";
import { ownKeysSetting } from "./settings/own-keys";
import { rangesSetting } from "./settings/ranges";
import { releaseChannelSetting } from "./settings/release-channel";
import { secretsKeySetting } from "./settings/secrets-key";
import { securityGroupSetting } from "./settings/security-group";
import { securityPostureSetting } from "./settings/security-posture";
import { telemetrySetting } from "./settings/telemetry";
import { versionSetting } from "./settings/version";
import { verticalPodAutoscalingSetting } from "./settings/vertical-pod-autoscaling";

/** In the order of the reference. */
export const CLUSTER_SETTINGS: readonly ClusterSetting[] = [
  nameSetting,
  asFoundSetting,
  modeSetting,
  labelsSetting,
  rangesSetting,
  endpointSetting,
  authSetting,
  releaseChannelSetting,
  versionSetting,
  maintenanceSetting,
  maintenanceExclusionsSetting,
  notificationsSetting,
  securityGroupSetting,
  nodeAccessSetting,
  addOnsSetting,
  gatewayApiSetting,
  dnsSetting,
  defaultSnatSetting,
  autoProvisioningSetting,
  autoscalingProfileSetting,
  verticalPodAutoscalingSetting,
  costAllocationSetting,
  backupSetting,
  binaryAuthorizationSetting,
  securityPostureSetting,
  confidentialNodesSetting,
  fleetSetting,
  telemetrySetting,
  secretsKeySetting,
  ownKeysSetting,
];

export const CLUSTER_RESOURCE: Overridable = {
  type: "google_container_cluster",
  keys: Object.fromEntries(CLUSTER_SETTINGS.flatMap(({ attributes = {} }) => Object.entries(attributes))),
  aliases: {
    addons: "addOns",
    cloudDns: "dns",
    kubernetesVersion: "version",
    masterAuthorizedNetworks: "authorizedNetworks",
    maintenanceExclusions: "maintenance.exclusions",
    nodeAutoProvisioning: "autoProvisioning",
    upgradeNotifications: "notifications",
  },
};

const overrides = overridesKey(
  CLUSTER_RESOURCE,
  "One that would replace the cluster stops the plan. So does removing one that GKE would keep, until it is deployed as `null`.",
);

export const clusterOptions = schemaOf("ClusterOptions", [...CLUSTER_SETTINGS, { keys: { overrides } }], {
  maintenance: { name: "MaintenanceOptions", description: "When GKE may upgrade the cluster.", isAlwaysThere: true },
  dns: { name: "ClusterDnsOptions", description: "How pods resolve names." },
  telemetry: {
    name: "TelemetryOptions",
    description: "The logs and metrics of what runs in the cluster.",
    isAlwaysThere: true,
  },
  controlPlane: { name: "ControlPlaneOptions", description: "The logs, metrics and keys of the control plane." },
  "controlPlane.keys": { name: "ControlPlaneKeys", description: "Keys and CAs of your own, in the cluster's region." },
});
