import { Construct } from "constructs";
import * as z from "zod";
import { atSynth, nonEmptyText, optional } from "../core/schema";
import { checkProps } from "../core/shape";
import type { ClusterTraits, Connection, ICluster } from "./cluster";
import { ClusterAccess } from "./cluster-access";
import { guardExistingCluster } from "./origin-guard";
import { declaredGroups, declaredNodes } from "./scheduling/declared-nodes";
import type { NodeGroup } from "./scheduling/model";

export const deletionProtection = optional(
  atSynth(z.boolean()),
  "Stops any plan that would delete the cluster, a namespace or a private CA. Default: true.",
);

export const egress = atSynth(z.enum(["nat", "none"]));

/** What a user can tell us about a cluster that someone else built. */
export const existingClusterFacts = z.strictObject({
  nodes: optional(declaredNodes, "The cluster's nodes, in groups. Lets synth prove the scheduling."),
  egress: optional(egress, "`none` if the nodes cannot reach the internet. Default: unknown."),
});

export function existingClusterTraits(facts: z.infer<typeof existingClusterFacts>): ClusterTraits {
  return { internet: facts.egress && facts.egress !== "none", declaredNodes: facts.nodes };
}

export const kubeconfig = z.strictObject({
  path: nonEmptyText.describe("The kubeconfig file. `~` is the home folder."),
  context: nonEmptyText.describe("The context to use. The current context is never assumed."),
});

const kubeconfigClusterProps = kubeconfig.extend({ ...existingClusterFacts.shape, deletionProtection });
export type KubeconfigClusterProps = Readonly<z.infer<typeof kubeconfigClusterProps>>;

/** Any cluster that a kubeconfig reaches, OpenShift included. */
export class KubeconfigCluster extends Construct implements ICluster {
  readonly access: ClusterAccess;
  readonly identity: string;
  readonly deletionProtection: boolean;
  readonly traits: ClusterTraits;
  readonly nodeGroups: readonly NodeGroup[] | undefined;

  constructor(
    scope: Construct,
    id: string,
    private readonly props: KubeconfigClusterProps,
  ) {
    super(scope, id);
    checkProps(this, kubeconfigClusterProps, props);
    this.identity = `${props.path} ${props.context}`;
    this.deletionProtection = props.deletionProtection ?? true;
    this.traits = existingClusterTraits(props);
    this.nodeGroups = declaredGroups(props.nodes);
    this.access = new ClusterAccess(this, "access", { cluster: this });
    this.access.waitFor(guardExistingCluster(this));
  }

  connect(): Connection {
    return { kubeconfig: { path: this.props.path, context: this.props.context } };
  }
}
