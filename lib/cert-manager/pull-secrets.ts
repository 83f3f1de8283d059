import { SecretV1 } from "@cdktf/provider-kubernetes/lib/secret-v1";
import { Fn, Op, Token } from "cdktf";
import { childOf } from "../core/dependencies";
import { encodeArgument } from "../core/encode";
import { pathForTerraform } from "../core/paths";
import type { Namespace } from "../kubernetes/namespace";
import type { CertManagerSettings } from "./options";

/** Creates the pull secrets that have a file, in a namespace where cert-manager's pods run. */
export function providePullSecrets(namespace: Namespace, { imagePullSecrets = [] }: CertManagerSettings): SecretV1[] {
  return imagePullSecrets.flatMap((secret): SecretV1[] => {
    if (typeof secret === "string") return [];
    const file = Fn.pathexpand(encodeArgument(pathForTerraform(namespace, secret.dockerConfigFile)));
    const create = (id: string): SecretV1 =>
      new SecretV1(namespace, id, {
        ...namespace.inside(secret.name),
        type: "kubernetes.io/dockerconfigjson",
        // Terraform stores no write-only value, so it notices a new one by this number alone.
        dataWo: { ".dockerconfigjson": Fn.file(file) },
        dataWoRevision: Token.asNumber(Op.add(Fn.parseint(Fn.substr(Fn.filesha256(file), 0, 6), 16), 1)),
      });
    return [childOf(namespace, `pull-secret-${secret.name}`, create)];
  });
}
