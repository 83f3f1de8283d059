import { problem, type Problems } from "../core/findings";
import { isToken } from "../core/tokens";
import { quote, suggest } from "../core/wording";
import { Namespace } from "../kubernetes/namespace";
import { isBuiltInNamespace } from "../kubernetes/namespace-rules";
import type { CertManager } from "./cert-manager";

/** The namespace of an issuer or a certificate, given as a construct or by name. */
export class TargetNamespace {
  readonly name: string;
  /** Nothing if no construct made it before the object that goes in it. */
  readonly managed: Namespace | undefined;

  constructor(
    given: Namespace | string,
    private readonly certManager: CertManager,
  ) {
    this.name = given instanceof Namespace ? given.name : given;
    this.managed = given instanceof Namespace ? given : Namespace.find(certManager.cluster, given);
  }

  *problems(): Problems {
    const { name, managed } = this;
    const { cluster, namespaceName } = this.certManager;
    if (managed && managed.cluster !== cluster) {
      yield problem("wrong-namespace", ["namespace"], `${managed.node.path} is on another cluster than the issuer.`);
    }
    if (managed || isToken(name) || isBuiltInNamespace(name) || name === namespaceName) return;
    if (Namespace.find(cluster, name)) {
      yield problem(
        "wrong-namespace",
        ["namespace"],
        `Create the Namespace \`${name}\` first, so that this can wait for it.`,
      );
    } else if (cluster.traits.startsEmpty) {
      const remedy = `Add it under \`namespaces\`. ${suggest(name, Namespace.namesOn(cluster))}`;
      yield problem("wrong-namespace", ["namespace"], `The cluster will have no namespace ${quote(name)}. ${remedy}`);
    } else {
      yield problem(
        "prerequisite-unproved",
        ["namespace"],
        `The namespace \`${name}\` is not managed here, so it must exist already.`,
      );
    }
  }
}
