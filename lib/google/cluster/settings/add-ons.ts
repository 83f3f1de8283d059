import * as z from "zod";
import { finding } from "../../../core/findings/findings";
import { atSynth, named, onChange, optional } from "../../../core/schema/building-blocks";
import { mergeArguments } from "../../../core/terraform/merge";
import { mapValues } from "../../../core/terraform/tokens";
import type { ClusterSettings } from "../../props";
import { type ClusterSetting, LASTS } from "../setting";

interface AddOn {
  readonly description: string;
  /** The block that turns it on. */
  readonly attribute: string;
  readonly terraform: (enabled: boolean) => ReturnType<NonNullable<ClusterSetting["terraform"]>>;
  readonly api?: string;
  /** Whether a new Standard cluster has it. */
  readonly isOn?: boolean;
  /** Whether Autopilot always or never has it. Left out, it is a choice there too. */
  readonly onAutopilot?: boolean;
}

const ADD_ONS: Readonly<Record<string, AddOn>> = {
  gcsFuse: {
    description: "Mounts Cloud Storage buckets as volumes.",
    attribute: "addons_config.gcs_fuse_csi_driver_config",
    terraform: (enabled) => ({ addonsConfig: { gcsFuseCsiDriverConfig: { enabled } } }),
    api: "storage",
    onAutopilot: true,
  },
  filestore: {
    description: "Makes and mounts Filestore volumes.",
    attribute: "addons_config.gcp_filestore_csi_driver_config",
    terraform: (enabled) => ({ addonsConfig: { gcpFilestoreCsiDriverConfig: { enabled } } }),
    api: "file",
    onAutopilot: true,
  },
  secretManager: {
    description: "Mounts secrets from Secret Manager as volumes.",
    attribute: "secret_manager_config.enabled",
    terraform: (enabled) => ({ secretManagerConfig: { enabled } }),
    api: "secretmanager",
  },
  configConnector: {
    description: "Manages Google Cloud resources through Kubernetes objects.",
    attribute: "addons_config.config_connector_config",
    terraform: (enabled) => ({ addonsConfig: { configConnectorConfig: { enabled } } }),
    onAutopilot: false,
  },
  statefulHa: {
    description: "Moves a StatefulSet's pod and its regional disk quickly when their node fails.",
    attribute: "addons_config.stateful_ha_config",
    terraform: (enabled) => ({ addonsConfig: { statefulHaConfig: { enabled } } }),
    onAutopilot: true,
  },
  nodeLocalDns: {
    description: "Caches DNS answers on each node. GKE recreates the nodes for a change.",
    attribute: "addons_config.dns_cache_config",
    terraform: (enabled) => ({ addonsConfig: { dnsCacheConfig: { enabled } } }),
    isOn: true,
    onAutopilot: true,
  },
  httpLoadBalancing: {
    description: "Runs the controllers of GKE's Ingress and of its container-native load balancers.",
    attribute: "addons_config.http_load_balancing",
    terraform: (enabled) => ({ addonsConfig: { httpLoadBalancing: { disabled: !enabled } } }),
    isOn: true,
    onAutopilot: true,
  },
};

/** The add-ons that are a choice in this mode, each with what the config says. */
function choices({ mode, addOns }: ClusterSettings): [string, AddOn, boolean | undefined][] {
  return Object.entries(ADD_ONS)
    .filter(([, { onAutopilot }]) => mode !== "autopilot" || onAutopilot === undefined)
    .map(([key, addOn]) => [key, addOn, (addOns as Partial<Record<string, boolean>> | undefined)?.[key]]);
}

const addOns = z.strictObject(
  mapValues(ADD_ONS, ({ description, isOn = false, onAutopilot = isOn }) => {
    const otherwise = `${isOn ? "on" : "off"}${onAutopilot === isOn ? "" : ", and always on with Autopilot"}`;
    return onChange("in place", optional(atSynth(z.boolean()), description, otherwise), LASTS);
  }),
);

export const addOnsSetting: ClusterSetting = {
  keys: {
    addOns: optional(named("AddOns", addOns), "The optional parts of GKE to turn on or off.", "GKE's own choice"),
  },

  attributes: Object.fromEntries(Object.entries(ADD_ONS).map(([key, { attribute }]) => [attribute, `addOns.${key}`])),

  terraform: (settings) =>
    mergeArguments(choices(settings).map(([, addOn, on]) => (on === undefined ? {} : addOn.terraform(on)))),

  lasting: (settings) =>
    Object.fromEntries(choices(settings).map(([key, { isOn = false }]) => [`addOns.${key}`, { off: isOn }])),

  needs: ({ addOns = {} }, cluster) =>
    Object.entries(addOns).flatMap(([key, on]) => {
      const api = ADD_ONS[key]?.api;
      return on && api ? cluster.requireApi(api) : [];
    }),

  *rules({ mode, addOns = {} }) {
    for (const [key, on] of mode === "autopilot" ? Object.entries(addOns) : []) {
      if (ADD_ONS[key]?.onAutopilot !== !on || on === undefined) continue;
      yield finding("autopilot", ["addOns", key], `Autopilot ${on ? "never" : "always"} has ${key}. Remove the key.`);
    }
  },
};
