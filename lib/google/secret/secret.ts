import { SecretV1 } from "@cdktf/provider-kubernetes/lib/secret-v1";
import { type Precondition, Token } from "cdktf";
import { Construct } from "constructs";
import * as z from "zod";
import { finding, type Findings, losingData, under } from "../../core/findings/findings";
import { addRules } from "../../core/findings/rules";
import { checkProps } from "../../core/schema/shape";
import { dependOn } from "../../core/terraform/dependencies";
import { encodeExpression } from "../../core/terraform/text";
import { ClusterAccess } from "../../kubernetes/cluster/cluster-access";
import { type InNamespace, TargetNamespace } from "../../kubernetes/namespace/target-namespace";
import type { NamespaceOptions, SecretSource } from "../../kubernetes/props";
import { objectName } from "../../kubernetes/schema";
import { claimSecret } from "../../kubernetes/secret/claims";
import { secretData } from "../../kubernetes/secret/schema";
import { missingFileFindings, revisionOf, secretFile } from "../../kubernetes/secret/secret-file";
import { GkeClusterBase } from "../cluster/gke-cluster-base";
import { SecretVersion } from "./secret-version";

/** Editors and `echo` add what is no part of a value: a byte-order mark, and a line break after a single line. */
const AS_TYPED = [String.raw`^\\x{FEFF}?([ -~]*)[\\r\\n]*$`, String.raw`^\\x{FEFF}([\\s -~]*)$`];

export interface SecretProps extends InNamespace {
  /** Its name in the cluster. */
  readonly name: string;
  /** Where the value of each key comes from. */
  readonly data: Readonly<Record<string, SecretSource>>;
  /** @internal The construct around it checks the props. */
  readonly isChecked?: boolean;
}

interface Source {
  /** An expression for the value, in base64. */
  readonly value: string;
  readonly identity: string;
  readonly isThere?: Precondition;
  findings(): Findings;
}

function cleaned(value: string): string {
  const attempts = AS_TYPED.map((pattern) => `base64encode(regex("${pattern}", base64decode(${value}))[0])`);
  return `\${try(${attempts.join(", ")}, ${value})}`;
}

function typeFor(keys: readonly string[]): string {
  if (keys.includes("tls.crt") && keys.includes("tls.key")) return "kubernetes.io/tls";
  return keys.includes(".dockerconfigjson") ? "kubernetes.io/dockerconfigjson" : "Opaque";
}

/** A Kubernetes Secret whose values come from files or from Secret Manager, and reach no state, plan or output. */
export class Secret extends Construct {
  /** Its name in the cluster. */
  readonly name: string;
  /** The Secret itself. Depend on it to wait for the Secret. */
  readonly resource: SecretV1;
  private readonly namespace: TargetNamespace;

  constructor(scope: Construct, id: string, props: SecretProps) {
    super(scope, id);
    const { name, data } = props;
    if (!props.isChecked) checkProps(this, z.strictObject({ name: objectName, data: secretData }), { name, data });
    const namespace = (this.namespace = new TargetNamespace(this, props));
    const keys = Object.keys(data).sort();
    const sources = keys.map((key) => [key, this.sourceOf(key, data[key] as SecretSource)] as const);
    const identities = sources.map(([key, { identity }]) => `"${key}", ${identity}`).join(", ");
    const precondition = sources.flatMap(([, { isThere }]) => isThere ?? []);
    const access = ClusterAccess.of(this, namespace.cluster);
    this.name = name;
    this.resource = new SecretV1(this, "Resource", {
      provider: access.kubernetes,
      metadata: { name, namespace: namespace.name },
      type: typeFor(keys),
      binaryDataWo: Object.fromEntries(sources.map(([key, { value }]) => [key, cleaned(value)])),
      binaryDataWoRevision: Token.asNumber(encodeExpression(() => revisionOf(`sha256(jsonencode([${identities}]))`))),
      lifecycle: precondition.length > 0 ? { precondition } : undefined,
    });
    dependOn(this.resource, access.ready, namespace.managed?.resource);

    const provided = { resource: this.resource, keys };
    const claim = { namespace: namespace.name, name, writer: `the secret \`${name}\``, provided };
    const otherWriter = claimSecret(namespace.cluster, claim);
    addRules(this, function* (): Findings {
      if (otherWriter) {
        yield losingData(finding("secret-shared", [], `${otherWriter} writes the Secret \`${name}\` too. Rename one.`));
      }
      yield* namespace.findings();
      for (const [key, source] of sources) yield* under([key], source.findings());
    });
  }

  private sourceOf(key: string, { file, secretManager = "" }: SecretSource): Source {
    const { cluster } = this.namespace;
    if (file === undefined) {
      const project = cluster instanceof GkeClusterBase ? cluster.project : undefined;
      return new SecretVersion(this, `key-${key}`, secretManager, project);
    }
    const { read, isThere } = secretFile(this, `key-${key}`, file);
    const findings = (): Findings => missingFileFindings(file, ["file"]);
    return { value: read("filebase64"), identity: read("filesha256"), isThere, findings };
  }
}

/** @internal The `secrets` of a namespace, by name. */
export function addSecrets(
  scope: Construct,
  place: InNamespace,
  secrets: NamespaceOptions["secrets"] = {},
): Record<string, Secret> {
  const entries = Object.entries(secrets).map(([name, data]) => [
    name,
    new Secret(scope, `secret-${name}`, { ...place, name, data, isChecked: true }),
  ]);
  return Object.fromEntries(entries) as Record<string, Secret>;
}
