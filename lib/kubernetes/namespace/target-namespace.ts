import type { IConstruct } from "constructs";
import { UserError } from "../../core/errors";
import { finding, type Findings, type Path } from "../../core/findings/findings";
import { quote, suggest } from "../../core/findings/wording";
import { Registry } from "../../core/registry";
import { isToken } from "../../core/terraform/tokens";
import type { ICluster } from "../cluster/cluster";
import { NamespaceBase } from "./namespace";
import { isBuiltInNamespace } from "./rules";

export interface InNamespace {
  /** The namespace that it goes in: a construct, or a name. */
  readonly namespace: NamespaceBase | string;
  /**
   * The cluster. A namespace that is given by name needs it.
   *
   * @default the namespace's
   */
  readonly cluster?: ICluster;
}

const assumed = new Registry<true>();

/** For a namespace that no `Namespace` makes, and that the config says is there. */
export const assumeNamespace = (cluster: ICluster, name: string): void => void assumed.add(cluster, name, true);

/** The namespace that something goes in, whether a construct manages it or not. */
export class TargetNamespace {
  readonly name: string;
  readonly cluster: ICluster;
  /** Nothing if no construct made it before the object that goes in it. */
  readonly managed: NamespaceBase | undefined;

  constructor(user: IConstruct, { namespace, cluster: given }: InNamespace) {
    const isConstruct = namespace instanceof NamespaceBase;
    const cluster = given ?? (isConstruct ? namespace.cluster : undefined);
    if (!cluster) throw new UserError(`[${user.node.path}] The namespace is given by name, so pass \`cluster\` too.`);
    this.cluster = cluster;
    this.name = isConstruct ? namespace.name : namespace;
    this.managed = isConstruct ? namespace : NamespaceBase.find(cluster, namespace);
  }

  *findings(path: Path = ["namespace"]): Findings {
    const { name, managed, cluster } = this;
    if (managed && managed.cluster !== cluster) {
      yield finding("wrong-namespace", path, `${managed.node.path} is on another cluster than what goes in it.`);
    }
    if (managed || isToken(name) || isBuiltInNamespace(name) || assumed.get(cluster, name)) return;
    if (NamespaceBase.find(cluster, name)) {
      yield finding("wrong-namespace", path, `Create the Namespace \`${name}\` first, so that this can wait for it.`);
    } else if (cluster.traits.startsEmpty) {
      const remedy = `Add it under \`namespaces\`. ${suggest(name, NamespaceBase.namesOn(cluster))}`;
      yield finding("wrong-namespace", path, `The cluster will have no namespace ${quote(name)}. ${remedy}`);
    } else {
      const message = `The namespace \`${name}\` is not managed here, so it must exist already.`;
      yield finding("prerequisite-unproved", path, message);
    }
  }
}
