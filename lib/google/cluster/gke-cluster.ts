import type { ContainerCluster, ContainerClusterConfig } from "@cdktf/provider-google/lib/container-cluster";
import { ServiceAccount } from "@cdktf/provider-google/lib/service-account";
import { type TerraformResource, TerraformStack } from "cdktf";
import type { Construct } from "constructs";
import { finding, type Findings } from "../../core/findings/findings";
import { addRules } from "../../core/findings/rules";
import { known, type View, viewOf } from "../../core/findings/view";
import { withDefaults } from "../../core/schema/defaults";
import { checkProps } from "../../core/schema/shape";
import { DataSource } from "../../core/terraform/blocks";
import { dependOn, sameStack } from "../../core/terraform/dependencies";
import { mergeArguments } from "../../core/terraform/merge";
import { derivedName } from "../../core/terraform/names";
import { ClusterAccess } from "../../kubernetes/cluster/cluster-access";
import type { ClusterTraits, Connection } from "../../kubernetes/cluster/connection";
import type { FirstContact } from "../../kubernetes/cluster/first-contact";
import { deletionProtection } from "../../kubernetes/cluster/schema";
import type { NamespaceOptions } from "../../kubernetes/props";
import type { NodeGroup, Workload } from "../../kubernetes/scheduling/model";
import { adoptGke } from "../adopt";
import { locationFindings } from "../catalog/rules";
import { NodeGrants } from "../iam/node-grants";
import { artifactRepositoryOf } from "../iam/registries";
import { ACCOUNT_ID_LIMIT } from "../iam/workload-identity";
import { Network } from "../network/network";
import { NodePool } from "../node-pool/node-pool";
import { POOL_ROLES } from "../node-pool/resource";
import { guardLastPlainPool } from "../node-pool/settings/gpu";
import { Overrides } from "../overrides/overrides";
import type { ClusterOptions, ClusterSettings, NetworkOptions, NodePoolOptions } from "../props";
import { clusterName, location, project } from "../schema";
import { addressOf, duringChange } from "./address";
import { provisioningFindings, rangeCapacityFindings, systemPodFindings } from "./capacity-rules";
import { ClusterGuard } from "./cluster-guard";
import { signIn } from "./credentials";
import { fixedSettingsOf } from "./fixed-settings";
import { GkeClusterBase, type GkeClusterIdentity } from "./gke-cluster-base";
import { googleConstraint } from "./provider-version";
import { PROVISIONED, provisionsFor } from "./provisioning";
import { guardOverrides, RemovedKeyGuard } from "./removal-guard";
import { OverlaidCluster } from "./resource";
import { nameClashFindings, newNamespaceFindings, poolNameFindings, providerFindings } from "./rules";
import { CLUSTER_RESOURCE, CLUSTER_SETTINGS, clusterOptions } from "./schema";
import { provisioningLimits } from "./settings/auto-provisioning";
import { requireGatewayApi } from "./settings/gateway-api";

const gkeClusterProps = clusterOptions.extend({ name: clusterName, project, location, deletionProtection });

/** What every cluster has, whatever its settings. */
const HARDENED_CLUSTER = {
  networkingMode: "VPC_NATIVE",
  masterAuth: { clientCertificateConfig: { issueClientCertificate: false } },
  privateClusterConfig: { enablePrivateNodes: true },
};

export interface GkeClusterProps extends GkeClusterIdentity, Omit<ClusterOptions, "name"> {
  /**
   * A network of your own making, or the options for one.
   *
   * @default a new VPC with NAT
   */
  readonly network?: Network | NetworkOptions;
}

/** A hardened GKE cluster, with its network, its node account and its providers. */
export class GkeCluster extends GkeClusterBase {
  readonly resource: ContainerCluster;
  readonly access: ClusterAccess;
  /** The network that it runs in. */
  readonly network: Network;
  /** The Google account that its nodes run as. */
  readonly nodeServiceAccount: ServiceAccount;
  /** Its pools, in the order that they were added. */
  readonly nodePools: NodePool[] = [];
  private readonly poolsByRole = POOL_ROLES.map((): TerraformResource[] => []);
  private plainPools = 0;
  /** @internal */
  readonly traits: ClusterTraits;
  /** @internal */
  readonly settings: ClusterSettings;
  /** @internal */
  readonly nodeGrants: NodeGrants;
  private readonly overrides: Overrides;
  private readonly guard: ClusterGuard;

  constructor(scope: Construct, id: string, props: GkeClusterProps) {
    super(scope, id, props);
    const { network, ...options } = props;
    checkProps(this, gkeClusterProps, options);
    const settings = (this.settings = withDefaults<ClusterSettings>(clusterOptions, options));
    const { name, project, location, deletionProtection } = this;
    this.network =
      network instanceof Network
        ? network
        : new Network(this, "network", {
            ...network,
            ...{ name, project, location, labels: settings.labels },
            deletionProtection: network?.deletionProtection ?? deletionProtection,
          });
    this.traits = {
      ...this.modeTraits,
      startsEmpty: !settings.asFound,
      internet: this.network.internet,
      controlPlanePorts: settings.asFound ? undefined : [443, 10250],
      version: settings.version,
    };

    this.nodeServiceAccount = new ServiceAccount(this, "node-account", {
      project,
      accountId: derivedName(`gke-${name}`, `${location}/${name}`, ACCOUNT_ID_LIMIT),
      displayName: `Nodes of the cluster ${name}`,
      dependsOn: [this.requireApi("iam")],
      // An earlier state of ours may have made it.
      createIgnoreAlreadyExists: settings.asFound || undefined,
    });
    this.nodeGrants = new NodeGrants(this, this.nodeServiceAccount.member);

    const config = this.resourceArguments();
    this.overrides = new Overrides(CLUSTER_RESOURCE, settings.overrides, config);
    const cluster = (this.resource = new OverlaidCluster(this, "Resource", config, this.overrides.arguments));
    const apis = ["container", "logging", "monitoring"].map((api) => this.requireApi(api));
    const needs = CLUSTER_SETTINGS.flatMap((setting) => setting.needs?.(settings, this) ?? []);
    dependOn(cluster, ...apis, this.nodeGrants.nodeRole, ...this.network.dependencies, ...needs);
    for (const setting of CLUSTER_SETTINGS) setting.attach?.(settings, this, cluster);

    const fixedSettings = fixedSettingsOf(this, settings, CLUSTER_SETTINGS);
    const subnetLink = this.network.subnet?.selfLink;
    this.guard = new ClusterGuard(this, "guard", { cluster, subnetLink, deletionProtection, fixedSettings });
    const lasting = CLUSTER_SETTINGS.flatMap((setting) => Object.entries(setting.lasting?.(settings, this) ?? {}));
    new RemovedKeyGuard(this, "removed-keys", settings, Object.fromEntries(lasting));
    guardOverrides(this, this.overrides);
    guardLastPlainPool(this, this.nodePools);
    this.access = new ClusterAccess(this, "access", this);
    this.access.waitFor(this.guard.resource);
    const clashes = [
      ...nameClashFindings(this, network instanceof Network ? undefined : this.network.vpc && this.network.networkId),
    ];
    addRules(this, () => [...clashes, ...this.findings(options)]);
  }

  /** Adds an autoscaled pool. Its key is its address in the state, so a pool under another key is another pool. */
  addNodePool(key: string, options: NodePoolOptions = {}): NodePool {
    const pool = new NodePool(this, key, options);
    dependOn(pool.resource, this.guard.resource);
    // GKE taints a GPU pool only if it finds a plain pool there, and refuses a gVisor pool that would be the only one.
    // One is enough, so a pool waits for the first of each earlier role.
    const rank = POOL_ROLES.indexOf(pool.role);
    for (const [otherRank, others] of this.poolsByRole.entries()) {
      if (otherRank < rank) dependOn(pool.resource, others[0]);
      if (otherRank <= rank || this.poolsByRole[rank]?.length) continue;
      for (const other of others) dependOn(other, pool.resource);
    }
    this.poolsByRole[rank]?.push(pool.resource);
    if (!pool.hasGpu) this.plainPools++;
    this.nodePools.push(pool);
    this.access.waitFor(pool.resource);
    return pool;
  }

  /** Takes over the cluster of this name that runs already. It must be `asFound`. */
  adopt(): void {
    adoptGke(
      this,
      this.resource,
      `projects/${this.project}/locations/${this.location}/clusters/${this.name}`,
      this.settings.asFound,
    );
    this.access.contact.isThere = true;
  }

  /** The command that adds this cluster to a kubeconfig. */
  get credentialsCommand(): string {
    const flag = { dns: " --dns-endpoint", private: " --internal-ip", public: "" }[this.settings.endpoint];
    return `gcloud container clusters get-credentials ${this.name} --project ${this.project} --location ${this.location}${flag}`;
  }

  /** Turns the Gateway API on. */
  enableGatewayApi(): void {
    requireGatewayApi(this, this.resource);
  }

  /** Lets the nodes pull this image, if it is in Artifact Registry. Returns the grant. */
  grantImagePull(image: string): TerraformResource | undefined {
    const repository = artifactRepositoryOf(image);
    return repository && this.nodeGrants.grantPull(repository);
  }

  /** @internal */
  get hasPlainPool(): boolean {
    return this.plainPools > 0;
  }

  /** @internal */
  get nodeKind(): string {
    return CLUSTER_SETTINGS.map((setting) => setting.nodeKind?.(this.settings) ?? "").join("");
  }

  /** @internal */
  provisions(workload: Workload): string | undefined {
    const limits = provisioningLimits(this.settings);
    return limits && provisionsFor(workload, limits) ? PROVISIONED : undefined;
  }

  /** @internal */
  get nodeGroups(): NodeGroup[] | undefined {
    if (this.nodePools.length === 0 || this.isAutopilot) return undefined;
    const { hasPlainPool } = this;
    return this.nodePools.map((pool) => pool.nodeGroup(hasPlainPool));
  }

  /** @internal */
  connect(scope: Construct, contact: FirstContact): Connection {
    const credentials = signIn(scope, this.settings.auth, contact);
    const wanted = addressOf(this.resource, this.settings.endpoint);
    if (!sameStack(scope, this)) return { ...wanted, ...credentials };
    const keys = ["name", "project", "location"] as const;
    const stored = Object.fromEntries(keys.map((key) => [key, this.guard.stored(key)]));
    const running = new DataSource(scope, "running", "google_container_cluster", () => ({
      ...contact.wait(),
      // The plan that adopts a cluster must reach it, and has no guard to ask yet.
      ...(contact.isThere ? Object.fromEntries(keys.map((key) => [key, this[key]])) : stored),
    }));
    const { host, caCertificate } = duringChange(addressOf(running), wanted);
    return { host: host + this.guard.liftedCheck, caCertificate, ...credentials };
  }

  /** @internal */
  override *podFindings(workload: Workload): Findings {
    yield* super.podFindings(workload);
    if (!this.isAutopilot && this.nodePools.length > 0) {
      yield* poolNameFindings(
        workload,
        this.nodePools.map(({ key }) => key),
      );
    }
  }

  /** @internal */
  override *namespaceFindings(name: string, options: View<NamespaceOptions>): Findings {
    yield* super.namespaceFindings(name, options);
    yield* newNamespaceFindings(name, options, this.settings.securityGroup !== undefined);
  }

  private resourceArguments(): ContainerClusterConfig {
    const { name, project, location, deletionProtection, settings } = this;
    return mergeArguments<ContainerClusterConfig>([
      HARDENED_CLUSTER,
      {
        ...{ name, project, location, deletionProtection },
        lifecycle: { ignoreChanges: CLUSTER_SETTINGS.flatMap((setting) => setting.ignoreChanges?.(settings) ?? []) },
      },
      ...CLUSTER_SETTINGS.map((setting) => setting.terraform?.(settings, this)),
    ]);
  }

  private *findings(options: ClusterOptions): Findings {
    const view = viewOf(this.settings);
    for (const setting of CLUSTER_SETTINGS) yield* setting.rules?.(view, this) ?? [];
    yield* this.overrides.findings(options.asFound ? options : undefined);
    yield* locationFindings(["location"], known(this.location));
    yield* providerFindings(googleConstraint(TerraformStack.of(this)));
    if (!this.isAutopilot) {
      const limits = provisioningLimits(this.settings);
      const pools = this.nodePools.map(({ settings }) => settings);
      yield* limits ? provisioningFindings(limits, pools) : systemPodFindings(this.nodeGroups ?? []);
      yield* rangeCapacityFindings(this.network.knownRanges, pools, this.location, limits?.cpu);
    } else if (this.nodePools.length > 0) {
      yield finding("conflicting-settings", ["nodePools"], "Autopilot makes its own nodes. Remove the node pools.");
    }
  }
}
