import type { ContainerCluster } from "@cdktf/provider-google/lib/container-cluster";
import type { DataGoogleContainerCluster } from "@cdktf/provider-google/lib/data-google-container-cluster";
import type { ProjectService } from "@cdktf/provider-google/lib/project-service";
import type { ICluster } from "../../kubernetes/cluster/cluster";

/** The resource of a cluster that a stack builds, or the data source of one that it looks up. */
export type ClusterResource = ContainerCluster | DataGoogleContainerCluster;

/** A GKE cluster, whoever built it. */
export interface IGkeCluster extends ICluster {
  /** The cluster's name. */
  readonly name: string;
  /** The ID of its Google Cloud project. */
  readonly project: string;
  /** Its region, or its zone. */
  readonly location: string;
  /** Its resource or its data source. */
  readonly resource: ClusterResource;
  /** Turns on `NAME.googleapis.com` in the cluster's project. */
  requireApi(name: string): ProjectService;
}
