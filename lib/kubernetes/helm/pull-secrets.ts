import { SecretV1 } from "@cdktf/provider-kubernetes/lib/secret-v1";
import { Token } from "cdktf";
import type { Construct } from "constructs";
import type { Findings } from "../../core/findings/findings";
import { childOf, dependOn } from "../../core/terraform/dependencies";
import { stableId } from "../../core/terraform/names";
import { encodeExpression } from "../../core/terraform/text";
import { ClusterAccess } from "../cluster/cluster-access";
import type { TargetNamespace } from "../namespace/target-namespace";
import type { PullSecret } from "../props";
import { missingFileFindings, revisionOf, secretFile } from "../secret/secret-file";

type PullSecrets = readonly (string | PullSecret)[];

/** As a pod spec names them. */
export function pullSecretNames(secrets: PullSecrets | undefined): { name: string }[] | undefined {
  const names = secrets?.map((secret) => (typeof secret === "string" ? secret : secret.name));
  return names?.sort().map((name) => ({ name }));
}

/** Creates the pull secrets that have a file, once for each namespace. */
export function providePullSecrets(user: Construct, namespace: TargetNamespace, secrets: PullSecrets = []): SecretV1[] {
  const { managed, cluster } = namespace;
  const access = ClusterAccess.of(managed ?? user, cluster);
  const owner = managed ?? access;
  return secrets.flatMap((secret) => {
    if (typeof secret === "string") return [];
    const create = (id: string): SecretV1 => {
      const { read, isThere } = secretFile(owner, `${id}-file`, secret.dockerConfigFile);
      const created = new SecretV1(owner, id, {
        provider: access.kubernetes,
        metadata: { name: secret.name, namespace: namespace.name },
        type: "kubernetes.io/dockerconfigjson",
        dataWo: { ".dockerconfigjson": `\${${read("file")}}` },
        dataWoRevision: Token.asNumber(encodeExpression(() => revisionOf(read("filesha256")))),
        lifecycle: { precondition: [isThere] },
      });
      dependOn(created, managed?.resource ?? access.ready);
      return created;
    };
    return [
      childOf(owner, stableId(owner, `pull-secret-${secret.name}${managed ? "" : `-in-${namespace.name}`}`), create),
    ];
  });
}

export function* pullSecretFindings(secrets: PullSecrets = []): Findings {
  for (const [index, secret] of secrets.entries()) {
    if (typeof secret === "string") continue;
    yield* missingFileFindings(secret.dockerConfigFile, ["imagePullSecrets", index, "dockerConfigFile"]);
  }
}
