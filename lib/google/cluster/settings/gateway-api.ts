import type { ContainerCluster } from "@cdktf/provider-google/lib/container-cluster";
import { Construct } from "constructs";
import * as z from "zod";
import { finding } from "../../../core/findings/findings";
import { atSynth, onChange, optional } from "../../../core/schema/building-blocks";
import { Memory } from "../../../core/terraform/memory";
import type { ClusterScope, ClusterSetting } from "../setting";

const REFUSAL =
  "The Gateway API is on, and nothing in this config asks for it any more. Turning it off stops every Gateway in the cluster. Write `gatewayApi: true` under `cluster` to keep it, or `gatewayApi: false` to turn it off.";

/** The clusters on which something other than the key needs the Gateway API. */
const inUse = new WeakSet<ClusterScope>();

const channel = (on: boolean): { channel: string } => ({ channel: on ? "CHANNEL_STANDARD" : "CHANNEL_DISABLED" });

export function requireGatewayApi(cluster: ClusterScope, resource: ContainerCluster): void {
  inUse.add(cluster);
  resource.putGatewayApiConfig(channel(true));
}

export const gatewayApiSetting: ClusterSetting = {
  keys: {
    gatewayApi: onChange(
      "in place",
      optional(
        atSynth(z.boolean()),
        "Runs GKE's Gateway controller, with its CRDs.",
        "on where a gateway, a solver or an object needs it, and always on Autopilot",
      ),
      "Once it is on, only `false` turns it off. Removing its last use stops the plan.",
    ),
  },

  attributes: { gateway_api_config: "gatewayApi" },

  terraform: ({ gatewayApi }) => ({ gatewayApiConfig: gatewayApi === undefined ? undefined : channel(gatewayApi) }),

  attach({ gatewayApi, mode }, cluster) {
    const refusal = gatewayApi === undefined && mode !== "autopilot" ? (): string => REFUSAL : undefined;
    new Memory(new Construct(cluster, "gateway-api"), "state", () =>
      gatewayApi || inUse.has(cluster) ? { value: "on" } : { value: "off", refusal },
    );
  },

  *rules({ gatewayApi, mode, addOns }, cluster) {
    if (addOns?.httpLoadBalancing === false && (gatewayApi || inUse.has(cluster))) {
      const message = "GKE's Gateway controller needs this add-on. Remove `httpLoadBalancing: false`.";
      yield finding("gke-refuses", ["addOns", "httpLoadBalancing"], message);
    }
    if (gatewayApi !== false) return;
    if (inUse.has(cluster)) {
      const message =
        "A gateway, a `gateway` solver, an object or cert-manager's values need the Gateway API. Remove one of the two.";
      yield finding("conflicting-settings", ["gatewayApi"], message);
    } else if (mode === "autopilot") {
      yield finding("autopilot", ["gatewayApi"], "Autopilot always has the Gateway API. Remove `gatewayApi: false`.");
    }
  },
};
