import * as z from "zod";
import { finding } from "../../../core/findings/findings";
import { atSynth, defaulted, onChange } from "../../../core/schema/building-blocks";
import { isZone, regionOf } from "../../catalog/location";
import { HARDENED_NODES } from "../../node-pool/hardening";
import type { ClusterSetting } from "../setting";

/** The first pool is deleted at once. With GKE's default disks it would take 300 GB of the project's SSD quota. */
const FIRST_POOL_DISK = { diskType: "pd-standard", diskSizeGb: 30 };

export const mode = defaulted(
  atSynth(z.enum(["standard", "autopilot"])),
  "Who makes the nodes: your node pools on Standard, and GKE on Autopilot.",
  "standard",
);

export const modeSetting: ClusterSetting = {
  keys: { mode: onChange("stops at plan", mode) },

  attributes: { enable_autopilot: "mode", node_pool: "nodePools", remove_default_node_pool: "nodePools" },

  terraform({ mode }, { project, nodeServiceAccount: { email: serviceAccount } }) {
    if (mode === "autopilot") {
      const nodes = { serviceAccount, oauthScopes: HARDENED_NODES.oauthScopes };
      // Without `nodeConfig`, the create needs the default compute account, which may be turned off.
      return { enableAutopilot: true, clusterAutoscaling: { autoProvisioningDefaults: nodes }, nodeConfig: nodes };
    }
    return {
      enableShieldedNodes: true,
      datapathProvider: "ADVANCED_DATAPATH",
      workloadIdentityConfig: { workloadPool: `${project}.svc.id.goog` },
      // GKE insists on a first pool. It must not need the default compute account either.
      removeDefaultNodePool: true,
      initialNodeCount: 1,
      nodeConfig: { ...HARDENED_NODES, ...FIRST_POOL_DISK, serviceAccount },
    };
  },

  // These describe the first nodes, and a change to them would replace the cluster.
  ignoreChanges: ({ mode }) => ["node_config", ...(mode === "autopilot" ? [] : ["initial_node_count"])],

  *rules({ mode }, { location }) {
    if (mode !== "autopilot" || !isZone(location)) return;
    yield finding("autopilot", ["location"], `Autopilot clusters are regional. Write ${regionOf(location)}.`);
  },
};
