import { ContainerCluster, type ContainerClusterConfig } from "@cdktf/provider-google/lib/container-cluster";
import type { Construct } from "constructs";
import { type Arguments, overlaid } from "../overrides/overrides";

/** A cluster's resource, with arguments that the bindings do not know laid over those that they do. */
export class OverlaidCluster extends ContainerCluster {
  constructor(
    scope: Construct,
    id: string,
    config: ContainerClusterConfig,
    private readonly overlays: readonly Arguments[],
  ) {
    super(scope, id, config);
  }

  protected override synthesizeAttributes(): Arguments {
    return this.overlays.reduce<unknown>(overlaid, super.synthesizeAttributes()) as Arguments;
  }
}
