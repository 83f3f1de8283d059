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
import { asSet, holdsToken } from "../../core/terraform/tokens";
import { ClusterAccess } from "../../kubernetes/cluster/cluster-access";
import type { CustomObjects, KubernetesObject } from "../../kubernetes/helm/custom-objects";
import { providePullSecrets } from "../../kubernetes/helm/pull-secrets";
import { admissionFindings } from "../../kubernetes/namespace/admission-rules";
import { dnsLabel, objectName } from "../../kubernetes/schema";
import { API_VERSION } from "../components";
import type { IIssuer } from "../interfaces";
import type { Namespace } from "../namespace";
import type { CertificateOptions } from "../props";
import { claimSecret } from "../secrets";
import { solverPullSecrets, solverWorkload } from "../solvers/solver-pod";
import { TargetNamespace } from "../target-namespace";
import { certificateFindings, needsSolverPod } from "./rules";
import { certificateOptions } from "./schema";

/**
 * A namespace's certificates are dealt to this many releases by a hash of their names, so growth never moves one.
 * Stored data: another number would delete and recreate them.
 */
const RELEASES_PER_NAMESPACE = 8;
const SOLVER_OBJECTS = { services: 1, secrets: 2 };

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
  /** Its name in the cluster. */
  readonly name: string;
  /** The Secret that gets the key and the certificate. */
  readonly secretName: string;
  /** The Helm release that holds it, with other certificates of the namespace. Nothing while cert-manager is not enabled. */
  readonly release?: Release;
  private readonly issuer: IIssuer;
  private readonly namespace: TargetNamespace;
  private readonly options: CertificateOptions;
  private readonly view: View<CertificateOptions>;
  private readonly usesSolverPod: boolean;

  constructor(scope: Construct, id: string, props: CertificateProps) {
    super(scope, id);
    const { name, namespace: given, issuer, ...options } = props;
    const { cluster, settings } = issuer.certManager;
    const namespace = new TargetNamespace(given, issuer.certManager);
    checkProps(this, certificateProps, { ...options, name, namespace: namespace.name });
    this.name = name;
    this.issuer = issuer;
    this.namespace = namespace;
    this.options = options;
    this.view = viewOf(options);
    this.usesSolverPod = needsSolverPod(this.view, issuer.settings.acme);
    this.secretName = options.secretName ?? name;

    const duplicate = certificates.add(cluster, `${namespace.name}/${name}`, this);
    const otherWriter = claimSecret(cluster, {
      namespace: namespace.name,
      name: this.secretName,
      writer: `the certificate \`${name}\``,
    });
    addRules(this, () => this.findings(duplicate, otherWriter));

    const objects = this.sharedObjects();
    if (!objects) return;
    objects.add(this.object());
    this.release = objects.release;
    const { managed } = namespace;
    const pullSecrets = managed && this.usesSolverPod ? providePullSecrets(managed, settings.imagePullSecrets) : [];
    dependOn(this.release, managed?.resource, issuer.release, ...pullSecrets);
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

  private object(): KubernetesObject {
    const { dnsNames, ipAddresses, uris, usages, privateKey, isCA, renewBefore } = this.options;
    const set = (list: readonly string[] | undefined): string[] | undefined => (list?.length ? asSet(list) : undefined);
    const spec = {
      ...this.options,
      dnsNames: set(dnsNames),
      ipAddresses: set(ipAddresses),
      uris: set(uris),
      usages: set(usages),
      // A new key would orphan what the CA has signed.
      privateKey: isCA === true ? { rotationPolicy: "Never", ...privateKey } : privateKey,
      // cert-manager takes only one of the two, so a repair removes the other.
      renewBeforePercentage: renewBefore === undefined ? undefined : null,
      secretName: this.secretName,
      issuerRef: this.issuer.reference,
    };
    return {
      apiVersion: API_VERSION,
      kind: "Certificate",
      metadata: { name: this.name, namespace: this.namespace.name },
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
    if (!this.usesSolverPod) return;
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
