import type { Construct } from "constructs";
import { addSecrets, type Secret } from "../google/secret/secret";
import { NamespaceBase, type NamespaceProps } from "../kubernetes/namespace/namespace";
import { SOLVER_POD } from "./components";

/** A namespace, with what a team needs in it. */
export class Namespace extends NamespaceBase {
  /** The entries of `secrets`, by name. */
  readonly secrets: Readonly<Record<string, Secret>>;

  constructor(scope: Construct, id: string, props: NamespaceProps) {
    super(scope, id, props);
    // Without this, isolation would keep every HTTP-01 challenge in the namespace from being answered.
    if (props.isolation) this.allowIngress("allow-acme-solver", SOLVER_POD.labels, SOLVER_POD.port);
    this.secrets = addSecrets(this, { namespace: this }, props.secrets);
  }
}
