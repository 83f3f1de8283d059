import { schemaOf } from "../../core/schema/groups";
import type { ClusterSetting } from "./setting";
import { authSetting } from "./settings/auth";
import { endpointSetting } from "./settings/endpoint";
import { gatewayApiSetting } from "./settings/gateway-api";
import { maintenanceSetting } from "./settings/maintenance";
import { modeSetting } from "./settings/mode";
import { ownKeysSetting } from "./settings/own-keys";
import { releaseChannelSetting } from "./settings/release-channel";
import { secretsKeySetting } from "./settings/secrets-key";
import { securityGroupSetting } from "./settings/security-group";
import { telemetrySetting } from "./settings/telemetry";
import { versionSetting } from "./settings/version";

/** In the order of the reference. */
export const CLUSTER_SETTINGS: readonly ClusterSetting[] = [
  modeSetting,
  endpointSetting,
  authSetting,
  releaseChannelSetting,
  versionSetting,
  securityGroupSetting,
  gatewayApiSetting,
  maintenanceSetting,
  telemetrySetting,
  secretsKeySetting,
  ownKeysSetting,
];

export const clusterOptions = schemaOf("ClusterOptions", CLUSTER_SETTINGS, {
  controlPlane: { name: "ControlPlaneOptions", description: "The logs, metrics and keys of the control plane." },
  "controlPlane.keys": { name: "ControlPlaneKeys", description: "Keys and CAs of your own, in the cluster's region." },
});
