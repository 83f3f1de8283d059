import type { Release } from "@cdktf/provider-helm/lib/release";
import { TerraformStack } from "cdktf";
import { Construct } from "constructs";
import { childOf, dependOn, sameStack } from "../core/dependencies";
import { addRules, losingData, problem, type Problems } from "../core/findings";
import { digest, stableId } from "../core/names";
import { Registry } from "../core/registry";
import { checkProps } from "../core/shape";
import { asSet, holdsToken } from "../core/tokens";
import { ClusterAccess } from "../kubernetes/cluster-access";
import type { CustomObjects, KubernetesObject } from "../kubernetes/custom-objects";
import type { Namespace } from "../kubernetes/namespace";
import { dnsLabel, objectName } from "../kubernetes/schema";
import { admissionProblems } from "./admission-rules";
import { type CertificateOptions, certificateOptions } from "./certificate-options";
import { certificateProblems, needsSolverPod } from "./certificate-rules";
import { API_VERSION } from "./components";
import type { Issuer } from "./issuer";
import { providePullSecrets } from "./pull-secrets";
import { claimSecret } from "./secrets";
import { TargetNamespace } from "./target-namespace";

/**
 * A namespace's certificates are dealt to this many releases by a hash of their names, so growth never moves one.
 * Stored data: another number would delete and recreate them.
 */
const RELEASES_PER_NAMESPACE = 8;
const SOLVER_OBJECTS = { services: 1, secrets: 2 };

const certificateProps = certificateOptions.extend({ name: objectName, namespace: dnsLabel });
const certificates = new Registry<Certificate>();

export interface CertificateProps extends CertificateOptions {
  readonly name: string;
  readonly namespace: Namespace | string;
  readonly issuer: Issuer;
}

/** A certificate that cert-manager issues and renews into a Secret. */
export class Certificate extends Construct {
  readonly name: string;
  readonly secretName: string;
  /** Shared with other certificates of the namespace. Nothing while cert-manager is not enabled. */
  readonly release?: Release;
  private readonly issuer: Issuer;
  private readonly namespace: TargetNamespace;
  private readonly options: CertificateOptions;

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
    this.secretName = options.secretName ?? name;

    const twin = certificates.add(cluster, `${namespace.name}/${name}`, this);
    const rival = claimSecret(cluster, {
      namespace: namespace.name,
      name: this.secretName,
      writer: `the certificate \`${name}\``,
    });
    addRules(this, (): Problems => this.problems(twin, rival));

    const objects = this.sharedObjects();
    if (!objects) return;
    objects.add(this.object());
    this.release = objects.release;
    const { managed } = namespace;
    const pullSecrets = managed && this.usesSolverPod ? providePullSecrets(managed, settings) : [];
    dependOn(this.release, managed?.resource, issuer.release, ...pullSecrets);
  }

  private get usesSolverPod(): boolean {
    return needsSolverPod(this.options, this.issuer.settings.acme);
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

  private *problems(twin: Certificate | undefined, rival: string | undefined): Problems {
    const { issuer, namespace, name } = this;
    if (twin) {
      yield problem("duplicate-name", [], `${twin.node.path} is named \`${name}\` in the same namespace. Rename one.`);
    } else if (rival) {
      const why = `The certificate \`${name}\` and ${rival} both write the Secret \`${this.secretName}\`, and would reissue without end.`;
      yield losingData(problem("secret-shared", ["secretName"], `${why} Give one another \`secretName\`.`));
    }
    yield* namespace.problems();
    if (
      issuer.namespace &&
      issuer.namespace.name !== namespace.name &&
      !holdsToken([issuer.namespace.name, namespace.name])
    ) {
      const why = `The Issuer \`${issuer.name}\` serves only \`${issuer.namespace.name}\`, not \`${namespace.name}\`.`;
      yield problem("wrong-namespace", ["issuer"], `${why} Leave out the issuer's \`namespace\` to serve all.`);
    }
    yield* certificateProblems(this.options, issuer);
    if (!this.usesSolverPod) return;
    const { certManager } = issuer;
    if (namespace.managed) {
      yield* admissionProblems(namespace.managed, [certManager.solverWorkload()], SOLVER_OBJECTS, ["namespace"]);
    }
    const created = namespace.managed
      ? (certManager.settings.imagePullSecrets ?? []).filter((each) => typeof each !== "string")
      : [];
    for (const secret of certManager.pullSecrets.filter((each) => !created.some(({ name }) => name === each.name))) {
      const message = `Solver pods run in \`${namespace.name}\`, so the pull secret \`${secret.name}\` must exist there. With a \`dockerConfigFile\` it is created for you.`;
      yield problem("prerequisite-unproved", ["namespace"], message);
    }
  }
}
