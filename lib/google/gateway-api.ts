import type { ContainerCluster } from "@cdktf/provider-google/lib/container-cluster";
import { Construct } from "constructs";
import { problem, type Problems } from "../core/findings";
import { Memory } from "../core/memory";
import type { ClusterOptions } from "./cluster-options";

const REFUSAL =
  "The Gateway API is on, and nothing in this config asks for it any more. Turning it off stops every Gateway in the cluster. Write `gatewayApi: true` under `cluster` to keep it, or `gatewayApi: false` to turn it off.";

/** GKE's Gateway controller and its CRDs. Teams may come to rely on them, so only the config's own word turns them off. */
export class GatewayApi extends Construct {
  private isNeeded = false;

  constructor(
    scope: Construct,
    id: string,
    private readonly cluster: ContainerCluster,
    private readonly options: ClusterOptions,
  ) {
    super(scope, id);
    const { gatewayApi, mode } = options;
    if (gatewayApi !== undefined) this.turn(gatewayApi);
    new Memory(this, "state", () => {
      const isUnstated = gatewayApi === undefined && mode !== "autopilot";
      if (gatewayApi || this.isNeeded) return { value: "on" };
      return { value: "off", refusal: isUnstated ? () => REFUSAL : undefined };
    });
  }

  require(): void {
    this.isNeeded = true;
    this.turn(true);
  }

  *problems(): Problems {
    if (this.options.gatewayApi !== false) return;
    if (this.isNeeded) {
      const message = "cert-manager needs the Gateway API for a `gateway` solver or its values. Remove one of the two.";
      yield problem("conflicting-settings", ["gatewayApi"], message);
    } else if (this.options.mode === "autopilot") {
      yield problem("autopilot", ["gatewayApi"], "Autopilot always has the Gateway API. Remove `gatewayApi: false`.");
    }
  }

  private turn(on: boolean): void {
    this.cluster.putGatewayApiConfig({ channel: on ? "CHANNEL_STANDARD" : "CHANNEL_DISABLED" });
  }
}
