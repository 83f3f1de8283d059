import type { Release } from "@cdktf/provider-helm/lib/release";
import { Construct } from "constructs";
import { finding, type Findings, losingData, under } from "../../core/findings/findings";
import { addRules } from "../../core/findings/rules";
import { checkProps } from "../../core/schema/shape";
import { dependOn } from "../../core/terraform/dependencies";
import { API_VERSION } from "../components";
import type { ICertManager, IIssuer } from "../interfaces";
import type { Namespace } from "../namespace";
import type { IssuerFields, IssuerOptions } from "../props";
import { claimSecret } from "../secrets";
import { TargetNamespace } from "../target-namespace";
import { NO_KIND } from "./kind";
import { issuerKindOf, issuerName, issuerOptions } from "./schema";
import { guardSigner } from "./signer-guard";

const issuerProps = issuerOptions.safeExtend({ name: issuerName });

export interface IssuerScope {
  /**
   * Makes it an Issuer, which serves this namespace alone.
   *
   * @default a ClusterIssuer
   */
  readonly namespace?: Namespace | string;
}

export interface IssuerIdentity extends IssuerScope {
  /** The cert-manager that serves it. */
  readonly certManager: ICertManager;
  /** Its name in the cluster. */
  readonly name: string;
}

export type IssuerProps = IssuerOptions & IssuerIdentity;

/** A ClusterIssuer or an Issuer, with all that it needs in the cluster and in Google Cloud. */
export class Issuer extends Construct implements IIssuer {
  readonly certManager: ICertManager;
  readonly name: string;
  readonly kind: "ClusterIssuer" | "Issuer";
  readonly namespaceName?: string;
  readonly release?: Release;
  readonly secretName?: string;
  /** @internal */
  readonly settings: IssuerFields;
  private readonly namespace?: TargetNamespace;

  constructor(scope: Construct, id: string, props: IssuerProps) {
    super(scope, id);
    const { certManager, name, namespace, ...settings } = props;
    checkProps(this, issuerProps, { ...settings, name });
    const { kind, options } = issuerKindOf(settings);
    this.certManager = certManager;
    this.name = name;
    this.settings = settings;
    this.namespace = namespace === undefined ? undefined : new TargetNamespace(namespace, certManager);
    this.namespaceName = this.namespace?.name;
    this.kind = this.namespace ? "Issuer" : "ClusterIssuer";
    this.secretName = kind.secretSuffix && `${name}-${kind.secretSuffix}`;

    const duplicate = certManager.register(this);
    const claim = this.secretName && {
      namespace: this.secretNamespace,
      name: this.secretName,
      writer: `the issuer \`${name}\``,
    };
    const otherWriter = claim ? claimSecret(certManager.cluster, claim) : undefined;
    addRules(this, () => this.findings(duplicate, otherWriter));

    const objects = certManager.objects(this, "objects");
    this.release = objects?.release;
    // The Secrets stay while cert-manager is off, and so do the guards.
    kind.guard?.(this);
    guardSigner(this, () => kind.signer(options, this));
    if (!objects) return;
    dependOn(objects.release, this.namespace?.managed?.resource);
    const metadata = { name, namespace: this.namespaceName };
    objects.add(() => ({
      apiVersion: API_VERSION,
      kind: this.kind,
      metadata,
      spec: { ...NO_KIND, ...kind.spec(options, this) },
    }));
    kind.prepare?.(options, this, objects);
  }

  get reference(): { name: string; kind: string; group: string } {
    return { name: this.name, kind: this.kind, group: "cert-manager.io" };
  }

  /** @internal */
  get secretNamespace(): string {
    return this.namespaceName ?? this.certManager.clusterResourceNamespace;
  }

  private *findings(duplicate: IIssuer | undefined, otherWriter: string | undefined): Findings {
    if (duplicate) {
      yield finding("duplicate-name", [], `${duplicate.node.path} is named \`${this.name}\` too. Rename one.`);
    } else if (otherWriter) {
      const message = `This issuer and ${otherWriter} both write the Secret \`${this.secretName}\`. Rename one.`;
      yield losingData(finding("secret-shared", [], message));
    }
    yield* this.namespace?.findings() ?? [];
    const { key, kind, options } = issuerKindOf(this.settings);
    yield* under([key], kind.rules?.(options, this) ?? []);
  }
}
