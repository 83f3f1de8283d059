import type { ContainerCluster } from "@cdktf/provider-google/lib/container-cluster";
import type * as ClusterLookup from "@cdktf/provider-google/lib/data-google-container-cluster";
import type { TerraformResource } from "cdktf";
import type { Construct } from "constructs";
import * as z from "zod";
import type { Dependency } from "../core/dependencies";
import { onDemand } from "../core/on-demand";
import { optional } from "../core/schema";
import { checkProps } from "../core/shape";
import type { ClusterTraits, Connection } from "../kubernetes/cluster";
import { ClusterAccess } from "../kubernetes/cluster-access";
import { deletionProtection, existingClusterFacts, existingClusterTraits } from "../kubernetes/kubeconfig-cluster";
import { guardExistingCluster } from "../kubernetes/origin-guard";
import { declaredGroups } from "../kubernetes/scheduling/declared-nodes";
import type { NodeGroup } from "../kubernetes/scheduling/model";
import { auth, endpoint, mode } from "./cluster-options";
import { signIn } from "./credentials";
import { addressOf, type ClusterResource } from "./endpoint";
import { GkeClusterBase } from "./gke-cluster-base";
import { clusterName, location, project } from "./schema";

const clusterLookup = onDemand<typeof ClusterLookup>("@cdktf/provider-google/lib/data-google-container-cluster");

export const existingGke = z.strictObject({
  project,
  location,
  name: clusterName,
  mode,
  endpoint: optional(
    endpoint,
    "How Terraform connects. Default: dns if the cluster allows it, or else its IP address.",
  ),
  auth,
});

const existingGkeProps = existingGke.extend({ ...existingClusterFacts.shape, deletionProtection });

export interface ExistingGkeClusterProps extends Readonly<z.infer<typeof existingGkeProps>> {
  /** The cluster's resource, where this app defines it. Default: the cluster is looked up by name. */
  readonly resource?: ContainerCluster;
  /** Its node pools, where this app defines them. */
  readonly dependsOn?: readonly Dependency[];
}

/** A GKE cluster that this library did not build. */
export class ExistingGkeCluster extends GkeClusterBase {
  readonly resource: ClusterResource;
  readonly access: ClusterAccess;
  readonly traits: ClusterTraits;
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
      provisionsNodes: options.mode === "autopilot",
      startsEmpty: resource !== undefined,
    };
    this.nodeGroups = declaredGroups(options.nodes);
    this.access = new ClusterAccess(this, "access", { cluster: this });
    this.access.waitFor(guardExistingCluster(this), this.resource, ...dependsOn);
  }

  connect(scope: Construct, ready: TerraformResource): Connection {
    const { endpoint, auth = "ephemeral-token" } = this.props;
    return { ...addressOf(this.resource, endpoint), ...signIn(scope, auth, ready) };
  }
}
