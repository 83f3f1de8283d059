import { Construct } from "constructs";
import { checkProps } from "../../core/schema/shape";
import { holdsToken } from "../../core/terraform/tokens";
import type { ExistingClusterOptions, KubeconfigOptions } from "../props";
import { declaredGroups } from "../scheduling/declared-nodes";
import type { NodeGroup } from "../scheduling/model";
import type { ICluster } from "./cluster";
import { ClusterAccess } from "./cluster-access";
import type { ClusterTraits, Connection } from "./connection";
import { guardExistingCluster } from "./origin-guard";
import { deletionProtection, existingClusterOptions, kubeconfig, PROTECTED_BY_DEFAULT } from "./schema";

export function existingClusterTraits({ egress, nodes }: ExistingClusterOptions): ClusterTraits {
  return { internet: egress && egress !== "none", declaredNodes: nodes };
}

const kubeconfigClusterProps = kubeconfig.extend({ ...existingClusterOptions.shape, deletionProtection });

export interface ProtectionOptions {
  /**
   * Stops any plan that would delete the cluster, a namespace or a private CA.
   *
   * @default true
   */
  readonly deletionProtection?: boolean;
}

export interface KubeconfigClusterProps extends KubeconfigOptions, ExistingClusterOptions, ProtectionOptions {}

/** Any cluster that a kubeconfig reaches, OpenShift included. */
export class KubeconfigCluster extends Construct implements ICluster {
  readonly access: ClusterAccess;
  readonly identity: string;
  readonly deletionProtection: boolean;
  /** @internal */
  readonly traits: ClusterTraits;
  /** @internal */
  readonly nodeGroups: readonly NodeGroup[] | undefined;

  constructor(
    scope: Construct,
    id: string,
    private readonly props: KubeconfigClusterProps,
  ) {
    super(scope, id);
    checkProps(this, kubeconfigClusterProps, props);
    this.identity = `${props.path} ${props.context}`;
    this.deletionProtection = props.deletionProtection ?? PROTECTED_BY_DEFAULT;
    this.traits = { ...existingClusterTraits(props), isThereAtPlan: !holdsToken([props.path, props.context]) };
    this.nodeGroups = declaredGroups(props.nodes);
    this.access = new ClusterAccess(this, "access", this);
    this.access.waitFor(guardExistingCluster(this));
  }

  /** @internal */
  connect(): Connection {
    return { kubeconfig: { path: this.props.path, context: this.props.context } };
  }
}
