import type { ContainerNodePoolConfig } from "@cdktf/provider-google/lib/container-node-pool";
import type { Construct } from "constructs";
import type * as z from "zod";
import type { Findings } from "../../core/findings/findings";
import type { View } from "../../core/findings/view";
import type { DeepPartial } from "../../core/terraform/merge";
import type { Taint } from "../../kubernetes/props";
import type { NodePoolSettings } from "../props";

/** The pool that is being built, as its settings see it. */
export interface PoolScope {
  readonly scope: Construct;
  readonly key: string;
  readonly location: string;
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
  /** Its part of `google_container_node_pool`. The parts are merged deeply, and a clash is an error. */
  terraform(pool: NodePoolSettings, scope: PoolScope): DeepPartial<ContainerNodePoolConfig>;
  nodes?(pool: NodePoolSettings): NodeFacts;
  /**
   * Text whose change gives the pool new nodes, where the provider would not replace the pool by itself. The state stores
   * it, so it must be empty while the setting is left out.
   */
  nodeKind?(pool: NodePoolSettings, besidePlainPool: boolean): string;
  /** What it adds beside the pool's resource. */
  attach?(pool: NodePoolSettings, scope: PoolScope): void;
  rules?(pool: View<NodePoolSettings>, scope: PoolScope): Findings;
}
