import type { ContainerCluster } from "@cdktf/provider-google/lib/container-cluster";
import type {
  ContainerNodePool,
  ContainerNodePoolConfig,
  ContainerNodePoolNodeConfig,
} from "@cdktf/provider-google/lib/container-node-pool";
import { Construct } from "constructs";
import { addRules } from "../../core/findings/rules";
import { viewOf } from "../../core/findings/view";
import { checkProps } from "../../core/schema/shape";
import { mergeArguments } from "../../core/terraform/merge";
import { TerraformData } from "../../core/terraform/terraform-data";
import type { Toleration } from "../../kubernetes/props";
import type { NodeGroup } from "../../kubernetes/scheduling/model";
import type { INodePool } from "../../kubernetes/scheduling/node-pool";
import { tolerationsFor } from "../../kubernetes/scheduling/pod-scheduling";
import { nodePoolKey } from "../../kubernetes/scheduling/schema";
import { adoptGke } from "../adopt";
import { clusterZones } from "../catalog/location";
import { POOL_LABEL } from "../catalog/node-facts";
import type { IGkeCluster } from "../cluster/gke-cluster-interface";
import { Overrides } from "../overrides/overrides";
import type { NodePoolOptions, NodePoolSettings } from "../props";
import { directChanges } from "./escape-hatch";
import { HARDENED_NODES } from "./hardening";
import { namePrefixOf } from "./name-prefix";
import { nodeGroupOf } from "./node-group";
import { NodePoolResource, type PoolRole } from "./resource";
import { nodePoolOptions, POOL_RESOURCE, POOL_SETTINGS, withPoolDefaults } from "./schema";
import type { PoolScope } from "./setting";
import { poolHasGpu } from "./settings/gpu";

const nodePoolProps = nodePoolOptions.extend({ key: nodePoolKey });

/** @internal What a pool needs of the cluster that it is added to. */
export type PoolCluster = IGkeCluster &
  PoolScope["cluster"] & {
    readonly resource: ContainerCluster;
    readonly hasPlainPool: boolean;
    readonly nodeKind: string;
  };

/** An autoscaled pool. Get one from `GkeCluster.addNodePool`. */
export class NodePool extends Construct implements INodePool {
  readonly key: string;
  /** The pool's resource, for what its options do not cover. */
  readonly resource: ContainerNodePool;
  /** @internal */
  readonly settings: NodePoolSettings;
  private readonly overrides: Overrides;
  private readonly host: PoolCluster;
  private readonly nodeConfig: ContainerNodePoolNodeConfig;

  /** @internal */
  constructor(cluster: PoolCluster, key: string, options: NodePoolOptions) {
    super(cluster, `pool-${key}`);
    checkProps(this, nodePoolProps, { ...options, key });
    this.host = cluster;
    this.key = key;
    const pool = (this.settings = withPoolDefaults(options));
    const { project, location } = cluster;
    const scope = {
      scope: this,
      key,
      location,
      cluster,
      clusterZones: clusterZones(location, cluster.resource.nodeLocations),
    };

    const config = mergeArguments<ContainerNodePoolConfig>([
      {
        project,
        location,
        cluster: cluster.resource.name,
        management: { autoRepair: true, autoUpgrade: true },
        nodeConfig: { ...HARDENED_NODES, imageType: "COS_CONTAINERD" },
        // GKE reports a manual resize as a new initial count, which would replace the pool.
        lifecycle: { createBeforeDestroy: true, ignoreChanges: ["initial_node_count"] },
      },
      ...POOL_SETTINGS.map((setting) => setting.terraform?.(pool, scope)),
    ]);
    this.nodeConfig = config.nodeConfig ?? {};
    const overrides = (this.overrides = new Overrides(POOL_RESOURCE, pool.overrides, config));
    const otherKinds = cluster.nodeKind + overrides.lasting.map((path) => ` with ${path}`).join("");
    // A name that is new each time lets a successor start before its predecessor is drained, whatever the cause.
    const namePrefix = namePrefixOf(pool, scope, () => cluster.hasPlainPool, otherKinds);
    const overlays = [...POOL_SETTINGS.map((setting) => setting.overlay?.(pool) ?? {}), ...overrides.arguments];
    this.resource = new NodePoolResource(this, "Resource", { ...config, namePrefix }, this.role, overlays);
    if (pool.asFound) {
      // Its name has no prefix of ours. A successor gets one, and something else must call for that successor.
      const kind = new TerraformData(this, "kind-of-nodes", { triggersReplace: namePrefix });
      this.resource.lifecycle = {
        ...config.lifecycle,
        ignoreChanges: ["initial_node_count", "name_prefix"],
        replaceTriggeredBy: [`terraform_data.${kind.friendlyUniqueId}`],
      };
    }
    for (const setting of POOL_SETTINGS) setting.attach?.(pool, scope, this.resource);
    addRules(this, () => {
      const view = viewOf(pool);
      return [
        ...POOL_SETTINGS.flatMap((setting) => [...(setting.rules?.(view, scope) ?? [])]),
        ...overrides.findings(pool.asFound ? options : undefined),
      ];
    });
  }

  /** Takes over the pool that the cluster has under this name. It must be `asFound`. */
  adopt(name: string = this.key): void {
    adoptGke(
      this,
      this.resource,
      `${this.host.project}/${this.host.location}/${this.host.name}/${name}`,
      this.settings.asFound,
    );
  }

  /** The cluster that it belongs to. */
  get cluster(): IGkeCluster {
    return this.host;
  }

  /** Whether its nodes have GPUs. */
  get hasGpu(): boolean {
    return poolHasGpu(this.settings);
  }

  /** @internal */
  get role(): PoolRole {
    return this.settings.gvisor ? "gvisor" : this.hasGpu ? "gpu" : "plain";
  }

  /** For a pod spec: selects this pool, also after its nodes have been replaced. */
  get nodeSelector(): Record<string, string> {
    return { [POOL_LABEL]: this.key };
  }

  /** For a pod spec: accepts each taint of this pool, those that GKE adds included. */
  get tolerations(): Toleration[] {
    return tolerationsFor(this.nodeGroup(this.host.hasPlainPool));
  }

  /** @internal */
  nodeGroup(besidePlainPool: boolean): NodeGroup {
    const { taints = this.settings.taints, unseen } = directChanges(
      this.resource,
      this.nodeConfig,
      this.overrides.paths,
    );
    const group = nodeGroupOf(this.key, { ...this.settings, taints }, this.host.location, besidePlainPool);
    return unseen ? { ...group, unseen, maxNodes: Infinity } : group;
  }
}
