import type { Release } from "@cdktf/provider-helm/lib/release";
import { TerraformStack } from "cdktf";
import { Construct } from "constructs";
import { finding, type Findings, losingData } from "../../core/findings/findings";
import { addRules } from "../../core/findings/rules";
import { type View, viewOf } from "../../core/findings/view";
import { Registry } from "../../core/registry";
import { checkProps } from "../../core/schema/shape";
import { childOf, dependOn, sameStack } from "../../core/terraform/dependencies";
import { digest, stableId } from "../../core/terraform/names";
import { mergeMaps } from "../../core/terraform/text";
import { asSet, holdsToken } from "../../core/terraform/tokens";
import type { ICluster } from "../../kubernetes/cluster/cluster";
import { ClusterAccess } from "../../kubernetes/cluster/cluster-access";
import type { CustomObjects, KubernetesObject } from "../../kubernetes/helm/custom-objects";
import { providePullSecrets } from "../../kubernetes/helm/pull-secrets";
import { admissionFindings } from "../../kubernetes/namespace/admission-rules";
import { TargetNamespace } from "../../kubernetes/namespace/target-namespace";
import { dnsLabel, objectName } from "../../kubernetes/schema";
import { claimOn, claimSecret } from "../../kubernetes/secret/claims";
import { API_GROUP, API_VERSION } from "../components";
import { secretFindings, secretsIn } from "../fields";
import { ownGateway, type OwnGateway } from "../gateways/registry";
import type { IIssuer } from "../interfaces";
import type { Namespace } from "../namespace";
import type { CertificateOptions, Http01SolverFields, PrivateKeyOptions } from "../props";
import { routeOf } from "../solvers/http01";
import { solverPullSecrets, solverWorkload } from "../solvers/solver-pod";
import { guardKey } from "./key-guard";
import { certificateFindings, httpSolversOf } from "./rules";
import { certificateOptions } from "./schema";

/**
 * A namespace's certificates are dealt to this many releases by a hash of their names, so growth never moves one.
 * Stored data: another number would delete and recreate them.
 */
const RELEASES_PER_NAMESPACE = 8;
const SOLVER_OBJECTS = { services: 1, secrets: 2 };

/** A load balancer takes no challenge while a Secret that it serves is missing, so cert-manager fills that at once. */
const TEMPORARY = { [`${API_GROUP}/issue-temporary-certificate`]: "true" };

const certificateProps = certificateOptions.extend({ name: objectName, namespace: dnsLabel });
const certificates = new Registry<Certificate>();

export interface CertificateProps extends CertificateOptions {
  /** Its name in the cluster. */
  readonly name: string;
  /** Where the certificate and its Secret go. */
  readonly namespace: Namespace | string;
  /** The issuer that signs it. */
  readonly issuer: IIssuer;
}

/** A certificate that cert-manager issues and renews into a Secret. */
export class Certificate extends Construct {
  /** @internal */
  static on(cluster: ICluster): Certificate[] {
    return certificates.values(cluster);
  }
  /** Its name in the cluster. */
  readonly name: string;
  /** The Secret that gets the key and the certificate. */
  readonly secretName: string;
  /** The Helm release that holds it, with other certificates of the namespace. Nothing while cert-manager is not enabled. */
  readonly release?: Release;
  /** The issuer that signs it. */
  readonly issuer: IIssuer;
  /** @internal */
  readonly namespace: TargetNamespace;
  /** @internal */
  readonly options: CertificateOptions;
  /** @internal A gateway sets this. */
  isServed = false;
  private readonly objects?: CustomObjects;
  private readonly view: View<CertificateOptions>;
  private readonly httpSolvers: readonly Http01SolverFields[];

  constructor(scope: Construct, id: string, props: CertificateProps) {
    super(scope, id);
    const { name, namespace: given, issuer, ...options } = props;
    const { cluster, settings } = issuer.certManager;
    const namespace = new TargetNamespace(this, { namespace: given, cluster });
    checkProps(this, certificateProps, { ...options, name, namespace: namespace.name });
    this.name = name;
    this.issuer = issuer;
    this.namespace = namespace;
    this.options = options;
    this.view = viewOf(options);
    this.httpSolvers = httpSolversOf(this.view, issuer.settings.acme);
    this.secretName = options.secretName ?? name;

    const duplicate = certificates.add(cluster, `${namespace.name}/${name}`, this);
    const otherWriter = claimSecret(cluster, {
      namespace: namespace.name,
      name: this.secretName,
      writer: `the certificate \`${name}\``,
    });
    addRules(this, () => this.findings(duplicate, otherWriter));

    guardKey(this, name, this.secretName, this.privateKey);

    const objects = this.sharedObjects();
    if (!objects) return;
    objects.add(() => this.object());
    this.release = objects.release;
    this.objects = objects;
    const pullSecrets =
      this.httpSolvers.length > 0 && namespace.managed
        ? providePullSecrets(this, namespace, settings.imagePullSecrets)
        : [];
    const passwords = secretsIn(options).map((each) => claimOn(cluster, namespace.name, each.name)?.provided?.resource);
    dependOn(this.release, namespace.managed?.resource, issuer.release, ...pullSecrets, ...passwords);
  }

  /** Takes over the certificate of this name that the namespace has already. */
  adopt(): void {
    this.objects?.adoptObjects([this.object()]);
  }

  /** @internal Whether a challenge for it may be answered through this gateway. */
  isProvedThrough(gateway: OwnGateway): boolean {
    const parents = this.httpSolvers.flatMap((solver) => routeOf(solver).parentRefs ?? []);
    return parents.some((parent) => ownGateway(this.namespace.cluster, parent) === gateway);
  }

  /** Found by the certificate's namespace and name, so moving this construct in the tree changes nothing. */
  private sharedObjects(): CustomObjects | undefined {
    const { certManager } = this.issuer;
    const owner = sameStack(this, certManager) ? certManager : ClusterAccess.of(this, certManager.cluster);
    const stack = TerraformStack.of(this);
    const share = parseInt(digest(stableId(stack, this.name)), 16) % RELEASES_PER_NAMESPACE;
    const id = stableId(stack, `certificates-${this.namespace.name}-${share}`);
    return certManager.enabled ? childOf(owner, id, () => certManager.objects(owner, id) as CustomObjects) : undefined;
  }

  private get privateKey(): PrivateKeyOptions | undefined {
    const { isCA, privateKey } = this.options;
    // A new key would orphan what the CA has signed.
    return isCA === true && !this.issuer.settings.asFound ? { rotationPolicy: "Never", ...privateKey } : privateKey;
  }

  private object(): KubernetesObject {
    const { labels, annotations, ...fields } = this.options;
    const { asFound } = this.issuer.settings;
    const { dnsNames, ipAddresses, uris, emailAddresses, usages, renewBefore, renewBeforePercentage } = fields;
    const set = (list: readonly string[] | undefined): string[] | undefined =>
      !list?.length ? undefined : asFound ? [...list] : asSet(list);
    const { name, kind, group } = this.issuer.reference;
    // A certificate that was found may leave these defaults out, and cert-manager could take their arrival for a new issuer.
    const shortest = {
      name,
      kind: kind === "Issuer" ? undefined : kind,
      group: group === API_GROUP ? undefined : group,
    };
    const spec = {
      ...fields,
      emailAddresses: set(emailAddresses),
      dnsNames: set(dnsNames),
      ipAddresses: set(ipAddresses),
      uris: set(uris),
      usages: set(usages),
      privateKey: this.privateKey,
      // cert-manager takes only one of the two, so a repair removes the other.
      renewBefore: renewBefore ?? (renewBeforePercentage === undefined ? undefined : null),
      renewBeforePercentage: renewBeforePercentage ?? (renewBefore === undefined ? undefined : null),
      secretName: this.secretName,
      issuerRef: asFound ? shortest : this.issuer.reference,
    };
    const waitsForItself = this.httpSolvers.some((solver) => this.isServed || routeOf(solver).name !== undefined);
    return {
      apiVersion: API_VERSION,
      kind: "Certificate",
      metadata: {
        ...{ name: this.name, namespace: this.namespace.name, labels },
        annotations: waitsForItself ? mergeMaps(TEMPORARY, annotations ?? {}) : annotations,
      },
      spec,
    };
  }

  private *findings(duplicate: Certificate | undefined, otherWriter: string | undefined): Findings {
    const { issuer, namespace, name } = this;
    if (duplicate) {
      yield finding(
        "duplicate-name",
        [],
        `${duplicate.node.path} is named \`${name}\` in the same namespace. Rename one.`,
      );
    } else if (otherWriter) {
      const why = `The certificate \`${name}\` and ${otherWriter} both write the Secret \`${this.secretName}\`, and would reissue without end.`;
      yield losingData(finding("secret-shared", ["secretName"], `${why} Give one another \`secretName\`.`));
    }
    yield* namespace.findings();
    if (
      issuer.namespaceName !== undefined &&
      issuer.namespaceName !== namespace.name &&
      !holdsToken([issuer.namespaceName, namespace.name])
    ) {
      const why = `The Issuer \`${issuer.name}\` serves only \`${issuer.namespaceName}\`, not \`${namespace.name}\`.`;
      yield finding("wrong-namespace", ["issuer"], `${why} Leave out the issuer's \`namespace\` to serve all.`);
    }
    yield* certificateFindings(this.view, issuer);
    for (const each of secretsIn(this.options)) {
      yield* secretFindings(each, namespace.cluster, namespace.name, "A certificate");
    }
    if (this.httpSolvers.length === 0) return;
    const { certManager } = issuer;
    if (namespace.managed) {
      yield* admissionFindings(
        namespace.managed,
        [solverWorkload(certManager.settings, certManager.cluster)],
        SOLVER_OBJECTS,
        ["namespace"],
      );
    }
    const created = namespace.managed
      ? (certManager.settings.imagePullSecrets ?? []).filter((each) => typeof each !== "string")
      : [];
    for (const secret of solverPullSecrets(certManager.settings).filter(
      (each) => !created.some(({ name }) => name === each.name),
    )) {
      const message = `Solver pods run in \`${namespace.name}\`, so the pull secret \`${secret.name}\` must exist there. With a \`dockerConfigFile\` it is created for you.`;
      yield finding("prerequisite-unproved", ["namespace"], message);
    }
  }
}
