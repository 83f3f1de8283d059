import type { Release } from "@cdktf/provider-helm/lib/release";
import { Construct } from "constructs";
import { finding, type Findings, losingData, under } from "../../core/findings/findings";
import { addRules } from "../../core/findings/rules";
import { checkProps } from "../../core/schema/shape";
import { dependOn } from "../../core/terraform/dependencies";
import { asSet, isToken } from "../../core/terraform/tokens";
import type { CustomObjects } from "../../kubernetes/helm/custom-objects";
import { NamespaceBase } from "../../kubernetes/namespace/namespace";
import { TargetNamespace } from "../../kubernetes/namespace/target-namespace";
import { dnsLabel } from "../../kubernetes/schema";
import { claimOn, claimSecret } from "../../kubernetes/secret/claims";
import { API_GROUP, API_VERSION } from "../components";
import { secretFindings, secretsIn, serviceAccountsIn } from "../fields";
import type { ICertManager, IIssuer } from "../interfaces";
import type { Namespace } from "../namespace";
import type { IssuerFields, IssuerOptions } from "../props";
import { NO_KIND } from "./kind";
import { issuerKindOf, issuerName, issuerSchema } from "./schema";
import { guardSigner } from "./signer-guard";
import { tokenGrant } from "./token-grant";

const issuerProps = issuerSchema("IssuerProps", { name: issuerName, namespace: dnsLabel.optional() });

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
  private readonly objects?: CustomObjects;

  constructor(scope: Construct, id: string, props: IssuerProps) {
    super(scope, id);
    const { certManager, name, namespace, ...settings } = props;
    const { cluster } = certManager;
    this.namespace = namespace === undefined ? undefined : new TargetNamespace(this, { namespace, cluster });
    this.namespaceName = this.namespace?.name;
    checkProps(this, issuerProps, { ...settings, name, namespace: this.namespaceName });
    const { kind, options } = issuerKindOf(settings);
    this.certManager = certManager;
    this.name = name;
    this.settings = settings;
    this.kind = this.namespace ? "Issuer" : "ClusterIssuer";
    const secret = kind.secret?.(options, name);
    this.secretName = secret?.name;

    const duplicate = certManager.register(this);
    const otherWriter =
      secret && claimSecret(cluster, { ...secret, namespace: this.secretNamespace, writer: `the issuer \`${name}\`` });
    addRules(this, () => this.findings(duplicate, otherWriter));

    const objects = kind.spec && certManager.objects(this, "objects");
    this.release = objects?.release;
    this.objects = objects;
    // The Secrets stay while cert-manager is off, and so do the guards.
    kind.guard?.(this);
    guardSigner(this, () => kind.signer(options, this));
    if (!objects) return;
    const secrets = [...secretsIn(options).map(({ name }) => name), this.secretName, settings.ca?.secretName];
    const provided = secrets.map((each) => claimOn(cluster, this.secretNamespace, each ?? "")?.provided?.resource);
    dependOn(objects.release, this.namespace?.managed?.resource, ...provided);
    const accounts = asSet(serviceAccountsIn(options).map(({ name }) => name));
    for (const object of accounts.length > 0 && !settings.asFound ? tokenGrant(this, accounts) : []) {
      objects.add(object);
    }
    const metadata = { name, namespace: this.namespaceName };
    objects.add(() => ({
      apiVersion: API_VERSION,
      kind: this.kind,
      metadata,
      spec: { ...NO_KIND, ...kind.spec?.(options, this) },
    }));
    kind.prepare?.(options, this, objects);
  }

  /** Takes over the issuer of this name that the cluster has already. */
  adopt(): void {
    this.objects?.adoptObjects();
  }

  get reference(): { name: string; kind: string; group: string } {
    const { kind = this.kind, group = API_GROUP } = this.settings.existing ?? {};
    return { name: this.name, kind, group };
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
    const { cluster } = this.certManager;
    for (const secret of secretsIn(options)) {
      yield* under([key], secretFindings(secret, cluster, this.secretNamespace, `The ${this.kind}`));
    }
    const home = NamespaceBase.find(cluster, this.secretNamespace);
    for (const { name, path } of serviceAccountsIn(options)) {
      if (isToken(name) || home?.serviceAccounts[name]) continue;
      const why = `The ${this.kind} signs in as the service account \`${name}\` of the namespace \`${this.secretNamespace}\`.`;
      const remedy = "Write it under that namespace's `serviceAccounts`, or put it there yourself.";
      yield finding("prerequisite-unproved", [key, ...path], `${why} ${remedy}`);
    }
    const given = this.settings.existing?.kind;
    if (given === "ClusterIssuer" && this.namespace) {
      yield finding("conflicting-settings", [key, "kind"], "A ClusterIssuer has no namespace. Remove one of the two.");
    }
  }
}
