import { finding, type Findings } from "../core/findings/findings";
import { quote, suggest } from "../core/findings/wording";
import { isToken } from "../core/terraform/tokens";
import { NamespaceBase } from "../kubernetes/namespace/namespace";
import { isBuiltInNamespace } from "../kubernetes/namespace/rules";
import type { ICertManager } from "./interfaces";

/** The namespace of an issuer or a certificate, given as a construct or by name. */
export class TargetNamespace {
  readonly name: string;
  /** Nothing if no construct made it before the object that goes in it. */
  readonly managed: NamespaceBase | undefined;

  constructor(
    given: NamespaceBase | string,
    private readonly certManager: ICertManager,
  ) {
    this.name = given instanceof NamespaceBase ? given.name : given;
    this.managed = given instanceof NamespaceBase ? given : NamespaceBase.find(certManager.cluster, given);
  }

  *findings(): Findings {
    const { name, managed } = this;
    const { cluster, namespaceName } = this.certManager;
    if (managed && managed.cluster !== cluster) {
      yield finding("wrong-namespace", ["namespace"], `${managed.node.path} is on another cluster than the issuer.`);
    }
    if (managed || isToken(name) || isBuiltInNamespace(name) || name === namespaceName) return;
    if (NamespaceBase.find(cluster, name)) {
      yield finding(
        "wrong-namespace",
        ["namespace"],
        `Create the Namespace \`${name}\` first, so that this can wait for it.`,
      );
    } else if (cluster.traits.startsEmpty) {
      const remedy = `Add it under \`namespaces\`. ${suggest(name, NamespaceBase.namesOn(cluster))}`;
      yield finding("wrong-namespace", ["namespace"], `The cluster will have no namespace ${quote(name)}. ${remedy}`);
    } else {
      yield finding(
        "prerequisite-unproved",
        ["namespace"],
        `The namespace \`${name}\` is not managed here, so it must exist already.`,
      );
    }
  }
}
