import type * as RegionalAddress from "@cdktf/provider-google/lib/compute-address";
import type * as GlobalAddress from "@cdktf/provider-google/lib/compute-global-address";
import type { Construct } from "constructs";
import { DeletionGuard } from "../../core/terraform/deletion-guard";
import { dependOn } from "../../core/terraform/dependencies";
import { derivedName } from "../../core/terraform/names";
import { onDemand } from "../../core/terraform/on-demand";
import { regionOf } from "../catalog/location";
import { GkeCluster } from "../cluster/gke-cluster";
import type { GkeClusterBase } from "../cluster/gke-cluster-base";
import type { Reach } from "./classes";

const globalAddress = onDemand<typeof GlobalAddress>("@cdktf/provider-google/lib/compute-global-address");
const regionalAddress = onDemand<typeof RegionalAddress>("@cdktf/provider-google/lib/compute-address");

const ADVICE = "to_release_the_address_of_a_gateway_first_deploy_it_with_deletionProtection_false";
const NAME_LIMIT = 63;

export type ReservedAddress = GlobalAddress.ComputeGlobalAddress | RegionalAddress.ComputeAddress;

export interface AddressRequest {
  readonly cluster: GkeClusterBase;
  readonly gateway: string;
  readonly reach: Reach;
  readonly protect: boolean;
}

/** Reserves the address of a Gateway's load balancer. Nobody can get a released one back, so it has a guard. */
export function reserveAddress(
  scope: Construct,
  { cluster, gateway, reach, protect }: AddressRequest,
): ReservedAddress {
  const { project, location, resource } = cluster;
  const name = derivedName(`gke-${cluster.name}-${gateway}`, `${location}/${cluster.name}/${gateway}`, NAME_LIMIT);
  const subnetwork = cluster instanceof GkeCluster ? cluster.network.subnetworkId : resource.subnetwork;
  const kind =
    reach === "internal"
      ? { addressType: "INTERNAL", purpose: "SHARED_LOADBALANCER_VIP", subnetwork }
      : { networkTier: "STANDARD" };
  const address =
    reach === "global"
      ? new (globalAddress().ComputeGlobalAddress)(scope, "address", { project, name })
      : new (regionalAddress().ComputeAddress)(scope, "address", {
          project,
          name,
          region: regionOf(location),
          ...kind,
        });
  const network = cluster instanceof GkeCluster ? cluster.network : undefined;
  dependOn(
    address,
    network ? network.api : cluster.requireApi("compute"),
    reach === "internal" ? network?.subnet : undefined,
  );
  new DeletionGuard(scope, "guard", { advice: ADVICE, protect, after: address });
  return address;
}
