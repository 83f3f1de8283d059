import { SecretV1 } from "@cdktf/provider-kubernetes/lib/secret-v1";
import { Fn, Op, Token } from "cdktf";
import { childOf } from "../../core/terraform/dependencies";
import { pathForTerraform } from "../../core/terraform/paths";
import { encodeArgument } from "../../core/terraform/text";
import type { NamespaceBase } from "../namespace/namespace";
import type { PullSecret } from "../props";

type PullSecrets = readonly (string | PullSecret)[];

/** As a pod spec names them. */
export function pullSecretNames(secrets: PullSecrets | undefined): { name: string }[] | undefined {
  const names = secrets?.map((secret) => (typeof secret === "string" ? secret : secret.name));
  return names?.sort().map((name) => ({ name }));
}

/** Creates the pull secrets that have a file, once for each namespace. */
export function providePullSecrets(namespace: NamespaceBase, imagePullSecrets: PullSecrets = []): SecretV1[] {
  return imagePullSecrets.flatMap((secret) => {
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
