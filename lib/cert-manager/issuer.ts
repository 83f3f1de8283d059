import type { Release } from "@cdktf/provider-helm/lib/release";
import { Construct } from "constructs";
import { dependOn } from "../core/dependencies";
import { addRules, losingData, problem, type Problems } from "../core/findings";
import { checkProps } from "../core/shape";
import { isToken } from "../core/tokens";
import type { KubernetesObject } from "../kubernetes/custom-objects";
import type { Namespace } from "../kubernetes/namespace";
import { objectName } from "../kubernetes/schema";
import { acmeSpec } from "./acme";
import type { CertManager } from "./cert-manager";
import { API_VERSION } from "./components";
import { guardIssuer, rootName } from "./issuer-guards";
import { type IssuerOptions, issuerOptions, type IssuerSettings } from "./issuer-options";
import { acmeProblems } from "./issuer-rules";
import { claimSecret, claimsOn } from "./secrets";
import { TargetNamespace } from "./target-namespace";

/** cert-manager refuses an issuer of two kinds, so a repair removes any other. */
const NO_KIND = { acme: null, ca: null, selfSigned: null, vault: null, venafi: null };
const TEN_YEARS = "87600h";

/** Leaves room for the suffixes of the objects that are named after an issuer. */
export const issuerName = objectName.max(230);
const issuerProps = issuerOptions.safeExtend({ name: issuerName });

export type IssuerProps = IssuerOptions & {
  readonly certManager: CertManager;
  readonly name: string;
  /** Makes it an Issuer for this namespace alone. Default: a ClusterIssuer. */
  readonly namespace?: Namespace | string;
};

/** A ClusterIssuer or an Issuer, with all that it needs in the cluster and in Google Cloud. */
export class Issuer extends Construct {
  readonly certManager: CertManager;
  readonly name: string;
  readonly kind: "ClusterIssuer" | "Issuer";
  readonly namespace?: TargetNamespace;
  readonly settings: IssuerSettings;
  /** Nothing while cert-manager is not enabled. */
  readonly release?: Release;
  /** The Secret with a private CA's root, or with an ACME account's key. */
  readonly secretName?: string;

  constructor(scope: Construct, id: string, props: IssuerProps) {
    super(scope, id);
    const { certManager, name, namespace, ...settings } = props;
    checkProps(this, issuerProps, { ...settings, name });
    this.certManager = certManager;
    this.name = name;
    this.settings = settings;
    this.namespace = namespace === undefined ? undefined : new TargetNamespace(namespace, certManager);
    this.kind = this.namespace ? "Issuer" : "ClusterIssuer";
    this.secretName = settings.privateCa ? `${name}-root-ca` : settings.acme && `${name}-acme-account`;

    const twin = certManager.register(this);
    const claim = this.secretName && {
      namespace: this.secretNamespace,
      name: this.secretName,
      writer: `the issuer \`${name}\``,
    };
    const rival = claim ? claimSecret(certManager.cluster, claim) : undefined;
    addRules(this, (): Problems => this.problems(twin, rival));

    const objects = certManager.objects(this, "objects");
    this.release = objects?.release;
    // The Secrets stay while cert-manager is off, and so do the guards.
    guardIssuer(this, `${this.secretNamespace}/${this.secretName}`);
    if (!objects) return;
    dependOn(
      objects.release,
      this.namespace?.managed?.resource,
      ...certManager.prepareSolvers(settings.acme?.solvers ?? []),
    );
    objects.add((): KubernetesObject => this.object(name, { ...NO_KIND, ...this.spec() }));
    if (settings.privateCa) for (const object of this.root()) objects.add(object);
  }

  get reference(): { name: string; kind: string; group: string } {
    return { name: this.name, kind: this.kind, group: "cert-manager.io" };
  }

  private get secretNamespace(): string {
    return this.namespace?.name ?? this.certManager.clusterResourceNamespace;
  }

  private object(name: string, spec: object): KubernetesObject {
    return { apiVersion: API_VERSION, kind: this.kind, metadata: { name, namespace: this.namespace?.name }, spec };
  }

  private spec(): object {
    const { acme, ca, privateCa } = this.settings;
    if (acme) return { acme: acmeSpec(acme, this.secretName as string, this.certManager.solverContext()) };
    return ca || privateCa ? { ca: ca ?? { secretName: this.secretName } } : { selfSigned: {} };
  }

  private root(): KubernetesObject[] {
    const name = this.secretName as string;
    const metadata = { name, namespace: this.secretNamespace };
    const spec = {
      isCA: true,
      commonName: rootName(this),
      duration: this.settings.privateCa?.duration ?? TEN_YEARS,
      secretName: name,
      // The default is a new key at each renewal, which would orphan every certificate signed so far.
      privateKey: { algorithm: "ECDSA", size: 256, rotationPolicy: "Never" },
      issuerRef: { ...this.reference, name, kind: "Issuer" },
    };
    return [
      { apiVersion: API_VERSION, kind: "Issuer", metadata, spec: { ...NO_KIND, selfSigned: {} } },
      { apiVersion: API_VERSION, kind: "Certificate", metadata, spec },
    ];
  }

  private *problems(twin: Issuer | undefined, rival: string | undefined): Problems {
    const { acme, ca } = this.settings;
    if (twin) yield problem("duplicate-name", [], `${twin.node.path} is named \`${this.name}\` too. Rename one.`);
    else if (rival) {
      const message = `This issuer and ${rival} both write the Secret \`${this.secretName}\`. Rename one.`;
      yield losingData(problem("secret-shared", [], message));
    }
    yield* this.namespace?.problems() ?? [];
    if (acme) yield* acmeProblems(acme, this);
    if (!ca || isToken(ca.secretName)) return;
    const claims = claimsOn(this.certManager.cluster, ca.secretName);
    if (claims.some(({ namespace }): boolean => namespace === this.secretNamespace)) return;
    const where = `A ${this.kind} looks for the Secret \`${ca.secretName}\` in the namespace \`${this.secretNamespace}\``;
    const [other] = claims;
    yield other
      ? problem(
          "wrong-namespace",
          ["ca", "secretName"],
          `${where}, and ${other.writer} writes it in \`${other.namespace}\`. Move that certificate.`,
        )
      : problem("prerequisite-unproved", ["ca", "secretName"], `${where}. It is not Ready until you put it there.`);
  }
}
