import { HelmProvider } from "@cdktf/provider-helm/lib/provider";
import { KubernetesProvider } from "@cdktf/provider-kubernetes/lib/provider";
import { TerraformAsset, type TerraformResource, TerraformStack } from "cdktf";
import { Construct, type IConstruct } from "constructs";
import { packagePath } from "../../core/package";
import { childOf, type Dependency, dependOn, sameStack } from "../../core/terraform/dependencies";
import { Memory } from "../../core/terraform/memory";
import { identifierOf } from "../../core/terraform/names";
import { pathForTerraform } from "../../core/terraform/paths";
import { encodeText } from "../../core/terraform/text";
import { holdsToken } from "../../core/terraform/tokens";
import { NamespaceGuard } from "../namespace/guards";
import { NamespaceVacancy } from "../namespace/vacancy";
import { PLATFORM_METADATA } from "../platform-domains";
import type { ClusterTraits, Connection } from "./connection";
import { DriftWatch } from "./drift-watch";
import { FirstContact } from "./first-contact";
import { SameClusterGuard } from "./same-cluster-guard";
import { watchProviderWiring } from "./wiring-rules";

/** What the providers need of a cluster. `ICluster` has the rest. */
export interface IAccessible extends IConstruct {
  /** The providers, and what to wait for, in the cluster's own stack. */
  readonly access: ClusterAccess;
  /** @internal */
  readonly traits: ClusterTraits;
  /** @internal How the stack of `scope` connects. Credentials must wait as `contact` says. */
  connect(scope: Construct, contact: FirstContact): Connection;
}

/** The kubernetes and helm providers of one cluster in one stack, fed from one connection. */
export class ClusterAccess extends Construct {
  /** The access that constructs in `scope` use. A stack other than the cluster's gets providers of its own. */
  static of(scope: Construct, cluster: IAccessible): ClusterAccess {
    if (sameStack(scope, cluster)) return cluster.access;
    const stack = TerraformStack.of(scope);
    const name = `access-to-${cluster.node.path.replaceAll("/", "-")}`;
    return childOf(stack, name, (id) => new ClusterAccess(stack, id, cluster));
  }

  /** Pass as `provider` to your own `kubernetes_*` resources. */
  readonly kubernetes: KubernetesProvider;
  /** Pass as `provider` to your own `helm_release` resources. */
  readonly helm: HelmProvider;
  /**
   * Put this in `dependsOn` of everything in the cluster. It follows every node pool and never changes, so pools
   * outlive what runs on them, and a change to a pool does not postpone the token.
   */
  readonly ready: TerraformResource;
  /** @internal */
  readonly namespaceGuard: NamespaceGuard;
  /** @internal */
  readonly namespaceVacancy: NamespaceVacancy;
  /** @internal */
  readonly drift: DriftWatch;
  /** @internal */
  readonly contact: FirstContact;

  /** Each cluster makes its own. Use `cluster.access`, or `ClusterAccess.of` in another stack. */
  constructor(scope: Construct, id: string, cluster: IAccessible) {
    super(scope, id);
    const alias = identifierOf(this);
    this.contact = new FirstContact(this, cluster.traits.isThereAtPlan === true);
    this.ready = this.contact.ready;
    if (!sameStack(this, cluster)) dependOn(this.ready, cluster.access.ready);

    const settings = this.providerSettings(cluster.connect(this, this.contact));
    const configs = {
      kubernetes: { ...settings, exec: settings.exec && [settings.exec] },
      helm: { kubernetes: settings },
    };
    this.kubernetes = new KubernetesProvider(this, "kubernetes", {
      ...configs.kubernetes,
      alias,
      ignoreAnnotations: PLATFORM_METADATA,
      ignoreLabels: PLATFORM_METADATA,
    });
    this.helm = new HelmProvider(this, "helm", { ...configs.helm, alias });
    this.namespaceGuard = new NamespaceGuard(this, "namespace-guard");
    this.namespaceVacancy = new NamespaceVacancy(this, "namespace-vacancy", this.contact, this.kubernetes);
    const { ready, kubernetes, helm } = this;
    this.drift = new DriftWatch(this, "drift", { ready, kubernetes, helm, settings: configs });
    if (!cluster.traits.startsEmpty) new SameClusterGuard(this, "same-cluster", kubernetes, ready);

    // A comment in the output, so that tools which read it know the nodes of a cluster that it does not build.
    const { declaredNodes } = cluster.traits;
    if (declaredNodes && !holdsToken(declaredNodes)) this.ready.addOverride("//", { alias, declaredNodes });
    watchProviderWiring(this, cluster.traits.startsEmpty === true && sameStack(this, cluster));
  }

  /** @internal The stack's path at its first deploy. Names that derive from it survive a renaming of the stack. */
  get firstStackPath(): string {
    const { path } = TerraformStack.of(this).node;
    return childOf(this, "stack-name", (id) => new Memory(this, id, () => ({ value: path, keep: true }))).value;
  }

  /** Nothing is put in the cluster before these exist, and they are destroyed after everything in it. */
  waitFor(...resources: Dependency[]): void {
    dependOn(this.ready, ...resources);
  }

  private providerSettings(connection: Connection): NonNullable<HelmProvider["kubernetes"]> {
    if ("kubeconfig" in connection) {
      const { path, context } = connection.kubeconfig;
      return { configPath: encodeText(pathForTerraform(this, path)), configContext: encodeText(context) };
    }
    const { host, caCertificate, token, credentialPlugin: command } = connection;
    const deadEnd = new TerraformAsset(this, "no-cluster", { path: packagePath("assets", "no-cluster.kubeconfig") });
    return {
      host,
      clusterCaCertificate: caCertificate,
      token,
      exec: command === undefined ? undefined : { apiVersion: "client.authentication.k8s.io/v1beta1", command },
      configPath: deadEnd.path,
      configContext: "none",
    };
  }
}
