import type { ContainerCluster, ContainerClusterConfig } from "@cdktf/provider-google/lib/container-cluster";
import type { TerraformResource } from "cdktf";
import type { Construct } from "constructs";
import type * as z from "zod";
import type { Findings } from "../../core/findings/findings";
import type { View } from "../../core/findings/view";
import type { DeepPartial } from "../../core/terraform/merge";
import type { Network } from "../network/network";
import type { ClusterSettings } from "../props";

/** The cluster that is being built, as its settings see it. */
export interface ClusterScope extends Construct {
  readonly name: string;
  readonly project: string;
  readonly location: string;
  readonly network: Network;
  readonly nodeServiceAccount: { readonly email: string };
  requireApi(name: string): TerraformResource;
}

/** All that there is to one setting of a cluster. It is one file in `settings/`, and one line in `schema.ts`. */
export interface ClusterSetting {
  /** Its keys, each with its description, its default and what a change does. The guard holds those that stop the plan. */
  readonly keys: Readonly<Record<string, z.ZodType>>;
  /** Its part of `google_container_cluster`. The parts are merged deeply, and a clash is an error. */
  terraform?(settings: ClusterSettings, cluster: ClusterScope): DeepPartial<ContainerClusterConfig>;
  /** The attributes that Terraform must not compare. */
  ignoreChanges?(settings: ClusterSettings): string[];
  /** The APIs and the grants that must be there before the cluster. */
  needs?(settings: ClusterSettings, cluster: ClusterScope): TerraformResource[];
  /** What it adds once the cluster's resource exists. */
  attach?(settings: ClusterSettings, cluster: ClusterScope, resource: ContainerCluster): void;
  rules?(settings: View<ClusterSettings>, cluster: ClusterScope): Findings;
}
