import type { ContainerCluster } from "@cdktf/provider-google/lib/container-cluster";
import type * as ClusterLookup from "@cdktf/provider-google/lib/data-google-container-cluster";
import type { Construct } from "constructs";
import { withDefaults } from "../../core/schema/defaults";
import { checkProps } from "../../core/schema/shape";
import type { Dependency } from "../../core/terraform/dependencies";
import { onDemand } from "../../core/terraform/on-demand";
import { holdsToken } from "../../core/terraform/tokens";
import { ClusterAccess } from "../../kubernetes/cluster/cluster-access";
import type { ClusterTraits, Connection } from "../../kubernetes/cluster/connection";
import type { FirstContact } from "../../kubernetes/cluster/first-contact";
import { existingClusterTraits, type ProtectionOptions } from "../../kubernetes/cluster/kubeconfig-cluster";
import { guardExistingCluster } from "../../kubernetes/cluster/origin-guard";
import { deletionProtection, existingClusterOptions } from "../../kubernetes/cluster/schema";
import type { ExistingClusterOptions } from "../../kubernetes/props";
import { declaredGroups } from "../../kubernetes/scheduling/declared-nodes";
import type { NodeGroup } from "../../kubernetes/scheduling/model";
import type { ExistingGkeOptions, ExistingGkeSettings } from "../props";
import { addressOf } from "./address";
import { signIn } from "./credentials";
import { existingGke } from "./existing-schema";
import { GkeClusterBase } from "./gke-cluster-base";
import type { ClusterResource } from "./gke-cluster-interface";

const clusterLookup = onDemand<typeof ClusterLookup>("@cdktf/provider-google/lib/data-google-container-cluster");

const existingGkeProps = existingGke.extend({ ...existingClusterOptions.shape, deletionProtection });

export interface ExistingGkeClusterProps extends ExistingGkeOptions, ExistingClusterOptions, ProtectionOptions {
  /**
   * The cluster's resource, where this app defines it.
   *
   * @default the cluster is looked up by name
   */
  readonly resource?: ContainerCluster;
  /**
   * Its node pools, where this app defines them. They then outlive what runs on them.
   *
   * @default none
   */
  readonly dependsOn?: readonly Dependency[];
}

/** A GKE cluster that this library did not build. */
export class ExistingGkeCluster extends GkeClusterBase {
  readonly resource: ClusterResource;
  readonly access: ClusterAccess;
  /** @internal */
  readonly traits: ClusterTraits;
  /** @internal */
  readonly nodeGroups: readonly NodeGroup[] | undefined;

  constructor(
    scope: Construct,
    id: string,
    private readonly props: ExistingGkeClusterProps,
  ) {
    super(scope, id, props);
    const { resource, dependsOn = [], ...options } = props;
    checkProps(this, existingGkeProps, options);
    const { name, project, location } = this;
    this.resource =
      resource ?? new (clusterLookup().DataGoogleContainerCluster)(this, "Resource", { name, project, location });
    this.traits = {
      ...existingClusterTraits(options),
      ...this.modeTraits,
      startsEmpty: resource !== undefined,
      isThereAtPlan: !resource && dependsOn.length === 0 && !holdsToken([name, project, location]),
    };
    this.nodeGroups = declaredGroups(options.nodes);
    this.access = new ClusterAccess(this, "access", this);
    this.access.waitFor(guardExistingCluster(this), this.resource, ...dependsOn);
  }

  /** @internal */
  connect(scope: Construct, contact: FirstContact): Connection {
    const { endpoint, auth } = withDefaults<ExistingGkeSettings>(existingGke, this.props);
    return { ...addressOf(this.resource, endpoint), ...signIn(scope, auth, contact) };
  }
}
