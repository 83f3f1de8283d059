import type { ContainerCluster, ContainerClusterConfig } from "@cdktf/provider-google/lib/container-cluster";
import type { TerraformResource } from "cdktf";
import type { Construct } from "constructs";
import type * as z from "zod";
import type { Findings } from "../../core/findings/findings";
import type { View } from "../../core/findings/view";
import type { DeepPartial } from "../../core/terraform/merge";
import type { NodeGrants } from "../iam/node-grants";
import type { Network } from "../network/network";
import type { KeysByAttribute } from "../overrides/attributes";
import type { ClusterSettings } from "../props";

/** The cluster that is being built, as its settings see it. */
export interface ClusterScope extends Construct {
  readonly name: string;
  readonly project: string;
  readonly location: string;
  readonly network: Network;
  readonly nodeServiceAccount: { readonly email: string };
  readonly nodeGrants: NodeGrants;
  requireApi(name: string): TerraformResource;
}

/** By key: the value that brings back what a new cluster has, and whether the key must stay even after that. */
export type LastingKeys = Readonly<Record<string, { readonly off: string | boolean; readonly mustStay?: boolean }>>;

/** All that there is to one setting of a cluster. It is one file in `settings/`, and one line in `schema.ts`. */
export interface ClusterSetting {
  /** Its keys, each with its description, its default and what a change does. The guard holds those that stop the plan. */
  readonly keys: Readonly<Record<string, z.ZodType>>;
  /** The attributes that it sets, each with its key. An override of one is pointed to that key. */
  readonly attributes?: KeysByAttribute;
  /** Its part of `google_container_cluster`. The parts are merged deeply, and a clash is an error. */
  terraform?(settings: ClusterSettings, cluster: ClusterScope): DeepPartial<ContainerClusterConfig>;
  /** The keys whose effect the provider would leave in place if they were removed. Removing one stops the plan. */
  lasting?(settings: ClusterSettings, cluster: ClusterScope): LastingKeys;
  /** Text whose change gives every pool new nodes. It must be empty while the setting is left out. */
  nodeKind?(settings: ClusterSettings): string;
  /** The attributes that Terraform must not compare. */
  ignoreChanges?(settings: ClusterSettings): string[];
  /** The APIs and the grants that must be there before the cluster. */
  needs?(settings: ClusterSettings, cluster: ClusterScope): TerraformResource[];
  /** What it adds once the cluster's resource exists. */
  attach?(settings: ClusterSettings, cluster: ClusterScope, resource: ContainerCluster): void;
  rules?(settings: View<ClusterSettings>, cluster: ClusterScope): Findings;
}

/** For the table of changes, on each key that `lasting` names. */
export const LASTS = "Removing it stops the plan, until a deploy has undone it.";
