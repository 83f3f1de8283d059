import type { ContainerNodePoolConfig } from "@cdktf/provider-google/lib/container-node-pool";
import type { TerraformResource } from "cdktf";
import type { Construct } from "constructs";
import type * as z from "zod";
import type { Findings } from "../../core/findings/findings";
import type { View } from "../../core/findings/view";
import type { DeepPartial } from "../../core/terraform/merge";
import type { Taint } from "../../kubernetes/props";
import type { ClusterScope } from "../cluster/setting";
import type { KeysByAttribute } from "../overrides/attributes";
import type { Arguments } from "../overrides/overrides";
import type { ClusterSettings, NodePoolSettings } from "../props";

/** The pool that is being built, as its settings see it. */
export interface PoolScope {
  readonly scope: Construct;
  readonly key: string;
  readonly location: string;
  readonly cluster: ClusterScope & { readonly settings: ClusterSettings };
  /** A token for the zones of the cluster. */
  readonly clusterZones: string[];
}

/** What a setting gives each node, for the scheduling proof. */
export interface NodeFacts {
  readonly labels?: Readonly<Record<string, string>>;
  readonly taints?: readonly Taint[];
  readonly allocatable?: Readonly<Record<string, number | undefined>>;
}

/** All that there is to one setting of a pool. It is one file in `settings/`, and one line in `schema.ts`. */
export interface PoolSetting {
  /** Its keys, each with its description, its default and what a change does. */
  readonly keys: Readonly<Record<string, z.ZodType>>;
  /** The attributes that it sets, each with its key. An override of one is pointed to that key. */
  readonly attributes: KeysByAttribute;
  /** Its part of `google_container_node_pool`. The parts are merged deeply, and a clash is an error. */
  terraform?(pool: NodePoolSettings, scope: PoolScope): DeepPartial<ContainerNodePoolConfig>;
  /** The part that the bindings are too old for, in the provider's own spelling. */
  overlay?(pool: NodePoolSettings): Arguments;
  nodes?(pool: NodePoolSettings): NodeFacts;
  /**
   * Text whose change gives the pool new nodes, where the provider would not replace the pool by itself. The state stores
   * it, so it must be empty while the setting is left out.
   */
  nodeKind?(pool: NodePoolSettings, besidePlainPool: boolean): string;
  /** What it adds beside the pool's resource, such as the APIs and the grants that the pool waits for. */
  attach?(pool: NodePoolSettings, scope: PoolScope, resource: TerraformResource): void;
  rules?(pool: View<NodePoolSettings>, scope: PoolScope): Findings;
}
