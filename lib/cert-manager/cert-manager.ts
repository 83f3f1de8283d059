import type { Release } from "@cdktf/provider-helm/lib/release";
import { Construct } from "constructs";
import { finding, type Findings } from "../core/findings/findings";
import { addRules } from "../core/findings/rules";
import { known } from "../core/findings/view";
import { Registry } from "../core/registry";
import { withDefaults } from "../core/schema/defaults";
import { checkProps } from "../core/schema/shape";
import { childOf, dependOn } from "../core/terraform/dependencies";
import { Memory } from "../core/terraform/memory";
import { stableId } from "../core/terraform/names";
import { GkeClusterBase } from "../google/cluster/gke-cluster-base";
import type { ICluster } from "../kubernetes/cluster/cluster";
import { ClusterAccess } from "../kubernetes/cluster/cluster-access";
import { CustomObjects, type KubernetesObject } from "../kubernetes/helm/custom-objects";
import { pullSecretFindings } from "../kubernetes/helm/pull-secrets";
import { UnmanagedNamespace } from "../kubernetes/namespace/guards";
import { assumeNamespace } from "../kubernetes/namespace/target-namespace";
import type { NamespaceOptions } from "../kubernetes/props";
import { declareWorkloads, type Placement, placementOf } from "../kubernetes/scheduling/placement";
import type { DeclaredWorkload } from "../kubernetes/scheduling/workload";
import { minorOf, OBJECT_KINDS } from "./components";
import { awaitGatewayApi, HelmInstallation } from "./install/helm-installation";
import type { Image } from "./install/images";
import type { Installation } from "./install/installation";
import { OperatorInstallation } from "./install/operator-installation";
import type { ChartValues } from "./install/raw-values";
import { withPoolKeys } from "./install/scheduling";
import { certManagerOptions } from "./install/schema";
import { settingFindings } from "./install/setting-rules";
import type { ControllerNeeds, InstallSettings } from "./install/settings";
import type { ICertManager, IIssuer } from "./interfaces";
import { Issuer, type IssuerScope } from "./issuers/issuer";
import { Namespace } from "./namespace";
import type { CertManagerOptions, IssuerOptions } from "./props";
import { solverWorkload } from "./solvers/solver-pod";
import { answersOverHttp } from "./solvers/solvers";

const installs = new Registry<CertManager>();
const issuers = new Registry<IIssuer>();

const moveRefusal = (stored: string, wanted: string): string =>
  `cert-manager is installed in the namespace ${stored}, which has its issuers' keys and owns its CRDs. It cannot move to ${wanted}. Write \`certManager.namespace: ${stored}\`.`;

const renameRefusal = (stored: string, wanted: string): string =>
  `cert-manager's release is named ${stored}, and owns its CRDs. It cannot become ${wanted}. Write \`certManager.releaseName: ${stored}\`.`;

export interface CertManagerProps extends Omit<CertManagerOptions, "namespace"> {
  /** The cluster to run on. */
  readonly cluster: ICluster;
  /**
   * Where it runs: a construct, or a name. For the chart, a namespace that is given by name is created.
   *
   * @default cert-manager
   */
  readonly namespace?: Namespace | string;
}

/** @internal The options of a namespace that nobody has configured, for cert-manager with these options. */
export function namespaceOptionsFor({ values }: Pick<CertManagerOptions, "values">): NamespaceOptions {
  const raw: ChartValues | undefined = values;
  return raw?.webhook?.hostNetwork === true ? { podSecurity: "privileged" } : {};
}

/** cert-manager on one cluster, running where it was told to. */
export class CertManager extends Construct implements ICertManager {
  readonly cluster: ICluster;
  readonly enabled: boolean;
  /** The namespace that it runs in. Nothing where an operator or someone else made it. It stays when cert-manager is not enabled. */
  readonly namespace?: Namespace;
  readonly namespaceName: string;
  /** The chart's release, or the one with the operator's settings. Depend on it to wait for cert-manager. */
  readonly release?: Release;
  /** @internal */
  readonly settings: InstallSettings;
  /** @internal */
  readonly needs: ControllerNeeds = {};
  private readonly installation?: Installation;

  constructor(scope: Construct, id: string, props: CertManagerProps) {
    super(scope, id);
    const { cluster, namespace, ...options } = props;
    const given = withPoolKeys(
      { ...options, namespace: typeof namespace === "string" ? namespace : undefined },
      cluster,
    );
    checkProps(this, certManagerOptions, given);
    const settings = withDefaults<InstallSettings>(certManagerOptions, given);
    const { enabled, installer } = settings;
    this.cluster = cluster;
    this.settings = settings;
    this.enabled = enabled;

    const own = { ...namespaceOptionsFor(options), cluster, name: settings.namespace };
    if (typeof namespace === "object") this.namespace = namespace;
    else if (installer === "helm") this.namespace = new Namespace(this, "namespace", own);
    this.namespaceName = this.namespace?.name ?? settings.namespace;
    if (!this.namespace) assumeNamespace(cluster, this.namespaceName);
    if (installer === "helm") {
      new Memory(this, "installed-in", () => ({ value: this.namespaceName, refusal: moveRefusal }));
      new Memory(this, "release-name", () => ({ value: settings.releaseName, refusal: renameRefusal }));
    }
    if (enabled && installer === "helm" && this.namespace) {
      this.installation = new HelmInstallation(this, this.namespace);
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

    const duplicate = this.installation && installs.add(this.node.root, cluster.identity, this);
    addRules(this, () => this.findings(duplicate));
    declareWorkloads(this, cluster, () => this.solverWorkloads());
  }

  /** Takes over the Helm release that runs cert-manager already. With `asFound` and that release's values, nothing in it changes. */
  adopt(): void {
    if (this.installation instanceof HelmInstallation) return this.installation.adopt();
    const message =
      "Only a cert-manager that the stack installs with Helm can be adopted. Remove the mark, or `installer`.";
    addRules(this, () => [finding("conflicting-settings", ["installer"], message)]);
  }

  /** Adds a ClusterIssuer, or with `namespace` an Issuer. */
  addIssuer(name: string, options: IssuerOptions & IssuerScope): Issuer {
    const { namespace } = options;
    const within = typeof namespace === "object" ? namespace.name : namespace;
    const id = stableId(this, within === undefined ? `issuer-${name}` : `issuer-${name}-in-${within}`);
    return new Issuer(this, id, { ...options, name, certManager: this });
  }

  /** Adds any other objects that need cert-manager's CRDs or its webhook. They go when cert-manager is not enabled. */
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
    return placementOf(this, this.cluster);
  }

  /** The images to mirror. Empty unless the chart is installed. */
  get images(): Image[] {
    return this.installation?.images() ?? [];
  }

  /** @internal */
  get clusterResourceNamespace(): string {
    return this.settings.values?.clusterResourceNamespace || this.namespaceName;
  }

  /** @internal */
  get minor(): string | undefined {
    const version = this.installation instanceof HelmInstallation ? known(this.installation.version) : undefined;
    return version && minorOf(version);
  }

  /** @internal */
  requireGatewayApi(): void {
    this.needs.gatewayApi = true;
    if (this.release) awaitGatewayApi(this.release, this.cluster);
    else this.cluster.enableGatewayApi?.();
  }

  /** @internal */
  register(issuer: IIssuer): IIssuer | undefined {
    // Another installer leaves our own namespace out, with the issuers' keys in it.
    const { kubernetes } = ClusterAccess.of(this, this.cluster);
    if (!this.namespace) childOf(this, "namespace", (id) => new UnmanagedNamespace(this, id, kubernetes));
    return issuers.add(this, `${issuer.namespaceName}/${issuer.name}`, issuer);
  }

  /** @internal */
  objects(scope: Construct, id: string, repair: boolean = true): CustomObjects | undefined {
    if (!this.enabled) return undefined;
    const { cluster, namespaceName: releaseNamespace } = this;
    const home = Namespace.find(cluster, this.clusterResourceNamespace);
    const dependsOn = [this.release, home?.resource];
    return new CustomObjects(scope, id, { cluster, releaseNamespace, dependsOn, customKinds: OBJECT_KINDS, repair });
  }

  private solverWorkloads(): DeclaredWorkload[] {
    const overHttp = issuers.values(this).some(({ settings }) => settings.acme?.solvers.some(answersOverHttp));
    return overHttp && this.enabled ? [solverWorkload(this.settings, this.cluster)] : [];
  }

  private *findings(duplicate: CertManager | undefined): Findings {
    const { settings, cluster } = this;
    const all = issuers.values(this);
    if (duplicate) {
      yield finding(
        "two-installs",
        [],
        `${duplicate.node.path} installs cert-manager on this cluster already, and owns its CRDs. Use that one, or write \`installer: none\` here.`,
      );
    }
    const summary = { hasIssuers: all.length > 0, hasPrivateCa: all.some((issuer) => issuer.settings.privateCa) };
    if (!this.installation) yield* pullSecretFindings(settings.imagePullSecrets);
    yield* settingFindings(settings, summary.hasIssuers, cluster.traits);
    if (this.installation) yield* this.installation.findings(summary);
  }
}
