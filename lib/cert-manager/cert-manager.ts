import type { Release } from "@cdktf/provider-helm/lib/release";
import type { TerraformResource } from "cdktf";
import { Construct } from "constructs";
import { childOf, dependOn } from "../core/dependencies";
import { addRules, problem, type Problems } from "../core/findings";
import { stableId } from "../core/names";
import { Registry } from "../core/registry";
import { checkProps } from "../core/shape";
import { known } from "../core/tokens";
import { GkeClusterBase } from "../google/gke-cluster-base";
import type { ICluster } from "../kubernetes/cluster";
import { ClusterAccess } from "../kubernetes/cluster-access";
import { CustomObjects, type KubernetesObject } from "../kubernetes/custom-objects";
import { Namespace } from "../kubernetes/namespace";
import { UnmanagedNamespace } from "../kubernetes/namespace-guard";
import type { NamespaceOptions } from "../kubernetes/namespace-options";
import type { SolverContext } from "./acme";
import { controllerAccountName, type ControllerNeeds, pullSecretNames } from "./chart-values";
import { CloudDnsAccess } from "./cloud-dns";
import { DEFAULT_NAMESPACE, OBJECT_KINDS } from "./components";
import { HelmInstallation } from "./helm-installation";
import type { Image } from "./images";
import type { Installation } from "./installation";
import { Issuer, type IssuerProps } from "./issuer";
import type { IssuerOptions, SolverSettings } from "./issuer-options";
import { OperatorInstallation } from "./operator-installation";
import { type CertManagerOptions, certManagerOptions, type CertManagerSettings } from "./options";
import { place, type Placement } from "./placement";
import { withPoolKeys } from "./scheduling";
import { settingProblems } from "./setting-rules";
import { type ComponentWorkload, solverPod, solverWorkload } from "./workloads";

const installs = new Registry<CertManager>();
const issuers = new Registry<Issuer>();

export type CertManagerProps = CertManagerOptions & {
  readonly cluster: ICluster;
  /** Where the chart is installed. Default: a new namespace, `cert-manager`. */
  readonly namespace?: Namespace;
};

/** The options of a namespace that nobody has configured, for cert-manager with these options. */
export function namespaceOptionsFor({ values }: CertManagerOptions): NamespaceOptions {
  return values?.webhook?.hostNetwork === true ? { podSecurity: "privileged" } : {};
}

/** cert-manager on one cluster, running where it was told to. */
export class CertManager extends Construct {
  readonly cluster: ICluster;
  readonly settings: CertManagerSettings;
  readonly enabled: boolean;
  /** Nothing where an operator or someone else made it. It stays when cert-manager is not enabled. */
  readonly namespace?: Namespace;
  readonly namespaceName: string;
  /** The chart's release, or the one with the operator's settings. Depend on it to wait for cert-manager. */
  readonly release?: Release;
  private readonly installation?: Installation;
  private readonly needs: ControllerNeeds = {};

  constructor(scope: Construct, id: string, props: CertManagerProps) {
    super(scope, id);
    const { cluster, namespace, ...options } = props;
    const settings = withPoolKeys(options, cluster);
    checkProps(this, certManagerOptions, settings);
    const { enabled = true, installer = "helm" } = settings;
    this.cluster = cluster;
    this.settings = settings;
    this.enabled = enabled;

    const own = { ...namespaceOptionsFor(options), cluster, name: DEFAULT_NAMESPACE };
    this.namespace = namespace ?? (installer === "helm" ? new Namespace(this, "namespace", own) : undefined);
    this.namespaceName = this.namespace?.name ?? DEFAULT_NAMESPACE;
    if (enabled && installer === "helm" && this.namespace) {
      this.installation = new HelmInstallation(this, settings, this.namespace, this.needs);
    } else if (installer === "openshift-operator" && (enabled || !(cluster instanceof GkeClusterBase))) {
      // Its release stays while cert-manager is off, since only an upgrade takes our settings off the operator's object.
      const operator = new OperatorInstallation(this, settings, cluster);
      this.installation = enabled ? operator : undefined;
    }
    this.release = this.installation?.resource;

    const access = ClusterAccess.of(this, cluster);
    // This holds with no issuer too, since the state may have one that the config has dropped.
    access.drift.expectInReleases(OBJECT_KINDS);
    access.drift.startAfter(this.namespace?.resource);

    const twin = this.installation && installs.add(this.node.root, cluster.identity, this);
    addRules(this, (): Problems => this.problems(twin));
  }

  /** A ClusterIssuer, or with `namespace` an Issuer. */
  addIssuer(name: string, options: IssuerOptions & Pick<IssuerProps, "namespace">): Issuer {
    const { namespace } = options;
    const within = namespace instanceof Namespace ? namespace.name : namespace;
    const id = stableId(this, within === undefined ? `issuer-${name}` : `issuer-${name}-in-${within}`);
    return new Issuer(this, id, { ...options, name, certManager: this });
  }

  /** Any other objects that need cert-manager's CRDs or its webhook. They go when cert-manager is not enabled. */
  addObjects(id: string, objects: readonly KubernetesObject[]): CustomObjects | undefined {
    const created = this.objects(this, `objects-${id}`, false);
    for (const object of objects) {
      created?.add(object);
      const namespace = Namespace.find(this.cluster, object.metadata.namespace ?? "");
      if (created) dependOn(created.release, namespace?.resource);
    }
    return created;
  }

  /** The node pools where each workload can run. */
  get placement(): Placement {
    return place(this.workloads(), this.settings, this.cluster).placement;
  }

  /** The images to mirror. Empty unless the chart is installed. */
  get images(): Image[] {
    return this.installation?.images() ?? [];
  }

  /** @internal Where ClusterIssuers keep their Secrets. */
  get clusterResourceNamespace(): string {
    return this.settings.values?.clusterResourceNamespace || this.namespaceName;
  }

  /** @internal */
  get pullSecrets(): { name: string }[] {
    return known(this.settings.values?.global?.imagePullSecrets) ?? pullSecretNames(this.settings) ?? [];
  }

  /** @internal Returns an issuer that has this name already. */
  register(issuer: Issuer): Issuer | undefined {
    // Another installer leaves our own namespace out, with the issuers' keys in it.
    const { kubernetes } = ClusterAccess.of(this, this.cluster);
    if (!this.namespace) childOf(this, "namespace", (id) => new UnmanagedNamespace(this, id, kubernetes));
    return issuers.add(this, `${issuer.namespace?.name}/${issuer.name}`, issuer);
  }

  /** @internal A release for objects that come after cert-manager and go before it. */
  objects(scope: Construct, id: string, repair: boolean = true): CustomObjects | undefined {
    if (!this.enabled) return undefined;
    const { cluster, namespaceName: releaseNamespace } = this;
    const home = Namespace.find(cluster, this.clusterResourceNamespace);
    const dependsOn = [this.release, home?.resource];
    return new CustomObjects(scope, id, { cluster, releaseNamespace, dependsOn, customKinds: OBJECT_KINDS, repair });
  }

  /** @internal Gives the controller and the cluster what these solvers need. Returns what their issuer must wait for. */
  prepareSolvers(solvers: readonly SolverSettings[]): TerraformResource[] {
    const { cluster, namespaceName: namespace } = this;
    if (solvers.some(({ http01 }): boolean => http01?.gateway !== undefined)) {
      this.needs.gatewayApi = true;
      cluster.enableGatewayApi?.();
    }
    return solvers.flatMap(({ cloudDns }): TerraformResource[] => {
      if (!cloudDns || !(cluster instanceof GkeClusterBase)) return [];
      const controller = { namespace, serviceAccount: controllerAccountName(this.settings.values) };
      const access = childOf(
        this,
        "cloud-dns",
        (id): CloudDnsAccess => new CloudDnsAccess(this, id, cluster, controller),
      );
      this.needs.identityAnnotations = access.identity.annotations;
      return [access.grant(cloudDns.zone, cloudDns.project)];
    });
  }

  /** @internal */
  solverContext(): SolverContext {
    const { settings, cluster, pullSecrets } = this;
    const pod = {
      ...solverPod(settings, cluster),
      imagePullSecrets: pullSecrets.length > 0 ? pullSecrets : undefined,
    };
    return { pod, project: cluster instanceof GkeClusterBase ? cluster.project : undefined };
  }

  /** @internal */
  solverWorkload(): ComponentWorkload {
    return solverWorkload(this.settings, this.cluster);
  }

  private workloads(): ComponentWorkload[] {
    const overHttp = issuers.values(this).some(({ settings }) => settings.acme?.solvers.some(({ http01 }) => http01));
    return [...(this.installation?.workloads() ?? []), ...(overHttp && this.enabled ? [this.solverWorkload()] : [])];
  }

  private *problems(twin: CertManager | undefined): Problems {
    const { settings, cluster } = this;
    const all = issuers.values(this);
    if (twin) {
      yield problem(
        "two-installs",
        [],
        `${twin.node.path} installs cert-manager on this cluster already, and owns its CRDs. Use that one, or write \`installer: none\` here.`,
      );
    }
    const summary = { hasIssuers: all.length > 0, hasPrivateCa: all.some((issuer) => issuer.settings.privateCa) };
    yield* settingProblems(settings, summary.hasIssuers, cluster.traits);
    if (this.installation) yield* this.installation.problems(summary);
    yield* place(this.workloads(), settings, cluster).problems;
  }
}
