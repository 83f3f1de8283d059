import { ArtifactRegistryRepositoryIamMember } from "@cdktf/provider-google/lib/artifact-registry-repository-iam-member";
import { ContainerCluster } from "@cdktf/provider-google/lib/container-cluster";
import { KmsCryptoKeyIamMember } from "@cdktf/provider-google/lib/kms-crypto-key-iam-member";
import { ProjectIamMember } from "@cdktf/provider-google/lib/project-iam-member";
import { ServiceAccount } from "@cdktf/provider-google/lib/service-account";
import { type TerraformResource, TerraformStack } from "cdktf";
import type { Construct } from "constructs";
import { DataSource } from "../core/blocks";
import { childOf, dependOn, sameStack } from "../core/dependencies";
import { addRules, problem, type Problems } from "../core/findings";
import { derivedName, stableId } from "../core/names";
import { checkProps } from "../core/shape";
import type { ClusterTraits, Connection } from "../kubernetes/cluster";
import { ClusterAccess } from "../kubernetes/cluster-access";
import { deletionProtection } from "../kubernetes/kubeconfig-cluster";
import { nodeRequirements } from "../kubernetes/scheduling/match";
import type { NodeGroup, Workload } from "../kubernetes/scheduling/model";
import { rangeCapacityProblems, systemPodProblems } from "./capacity-rules";
import { clusterConfig } from "./cluster-config";
import { ClusterGuard } from "./cluster-guard";
import { type ClusterOptions, clusterOptions } from "./cluster-options";
import { clusterProblems, newNetworkProblems, providerProblems } from "./cluster-rules";
import { signIn } from "./credentials";
import { guardLastPlainPool, guardSigningKeys } from "./edit-guards";
import { addressOf, duringChange } from "./endpoint";
import { GatewayApi } from "./gateway-api";
import { GkeClusterBase, type GkeClusterIdentity } from "./gke-cluster-base";
import { isZone, regionOf } from "./location";
import { Network } from "./network";
import type { NetworkOptions } from "./network-options";
import { GKE_POOL_LABEL } from "./node-facts";
import { NodePool } from "./node-pool";
import { nodeGroupOf } from "./node-pool-group";
import type { NodePoolOptions } from "./node-pool-options";
import { googleConstraint } from "./provider-version";
import { artifactRepositoryOf } from "./registries";
import { clusterName, location, project } from "./schema";
import { configureSecurityGroup } from "./security-group";
import { serviceAgents } from "./service-agents";
import { forgetSharedGrants, ownCondition } from "./shared-grant";
import { configureTelemetry } from "./telemetry";
import { ACCOUNT_ID_LIMIT } from "./workload-identity";

const gkeClusterProps = clusterOptions.extend({ name: clusterName, project, location, deletionProtection });

export interface GkeClusterProps extends GkeClusterIdentity, ClusterOptions {
  /** A network of your own making, or the options for one. Default: a new VPC with NAT. */
  readonly network?: Network | NetworkOptions;
}

/** A hardened GKE cluster, with its network, its node account and its providers. */
export class GkeCluster extends GkeClusterBase {
  readonly resource: ContainerCluster;
  readonly access: ClusterAccess;
  readonly traits: ClusterTraits;
  readonly network: Network;
  readonly nodeServiceAccount: ServiceAccount;
  readonly nodePools: NodePool[] = [];
  private readonly options: ClusterOptions;
  private readonly guard: ClusterGuard;
  private readonly gatewayApi: GatewayApi;

  constructor(scope: Construct, id: string, props: GkeClusterProps) {
    super(scope, id, props);
    const { network, ...options } = props;
    checkProps(this, gkeClusterProps, options);
    this.options = options;
    const { name, project, location } = this;
    const autopilot = options.mode === "autopilot";
    this.network =
      network instanceof Network ? network : new Network(this, "network", { ...network, name, project, location });
    this.traits = {
      startsEmpty: true,
      internet: this.network.internet,
      provisionsNodes: autopilot,
      controlPlanePorts: [443, 10250],
      ignoresGoogleGroups: !options.securityGroup,
      version: options.version,
    };

    this.nodeServiceAccount = new ServiceAccount(this, "node-account", {
      project,
      accountId: derivedName(`gke-${name}`, `${location}/${name}`, ACCOUNT_ID_LIMIT),
      displayName: `Nodes of the cluster ${name}`,
      dependsOn: [this.requireApi("iam")],
    });
    const role = "roles/container.defaultNodeServiceAccount";
    const nodeRole = new ProjectIamMember(this, "node-role", { project, role, member: this.nodeServiceAccount.member });

    this.resource = new ContainerCluster(this, "Resource", {
      ...clusterConfig(options, project, this.nodeServiceAccount.email),
      name,
      project,
      location,
      deletionProtection: this.deletionProtection,
      network: this.network.networkId,
      subnetwork: this.network.subnetworkId,
      ipAllocationPolicy: {
        clusterSecondaryRangeName: this.network.podRangeName,
        servicesSecondaryRangeName: this.network.serviceRangeName,
      },
    });
    configureTelemetry(this, this.resource, options);
    configureSecurityGroup(this, this.resource, options.securityGroup);
    this.gatewayApi = new GatewayApi(this, "gateway-api", this.resource, options);
    guardLastPlainPool(this);
    guardSigningKeys(this, options.controlPlane?.keys);
    const apis = ["container", "logging", "monitoring"].map((api): TerraformResource => this.requireApi(api));
    dependOn(this.resource, ...apis, nodeRole, ...this.network.dependencies, this.grantSecretsKey());

    const { deletionProtection, resource: cluster } = this;
    this.guard = new ClusterGuard(this, "guard", {
      cluster,
      subnetLink: this.network.subnet?.selfLink,
      deletionProtection,
      fixedSettings: this.fixedSettings(),
    });
    this.access = new ClusterAccess(this, "access", { cluster: this });
    this.access.waitFor(this.guard.resource);
    addRules(this, (): Problems => this.problems());
  }

  /** The key is stored data: a pool under another key is another pool. */
  addNodePool(key: string, options: NodePoolOptions = {}): NodePool {
    const pool = new NodePool(this, key, options);
    dependOn(pool.resource, this.guard.resource);
    // GKE taints a GPU pool only if it finds a plain pool there, so the order must not be left to chance.
    for (const other of this.nodePools.filter(({ hasGpu }): boolean => hasGpu !== pool.hasGpu)) {
      if (pool.hasGpu) dependOn(pool.resource, other.resource);
      else dependOn(other.resource, pool.resource);
    }
    this.nodePools.push(pool);
    this.access.waitFor(pool.resource);
    return pool;
  }

  /** @internal Whether a pool has no GPUs. */
  get hasPlainPool(): boolean {
    return this.nodePools.some(({ hasGpu }) => !hasGpu);
  }

  get nodeGroups(): NodeGroup[] | undefined {
    if (this.nodePools.length === 0 || this.traits.provisionsNodes) return undefined;
    const { hasPlainPool } = this;
    return this.nodePools.map(({ key, settings }): NodeGroup =>
      nodeGroupOf(key, settings, this.location, hasPlainPool),
    );
  }

  /** The command that adds this cluster to a kubeconfig. */
  get credentialsCommand(): string {
    const flag = { dns: " --dns-endpoint", private: " --internal-ip", public: "" }[this.options.endpoint ?? "dns"];
    return `gcloud container clusters get-credentials ${this.name} --project ${this.project} --location ${this.location}${flag}`;
  }

  connect(scope: Construct, ready: TerraformResource): Connection {
    const { endpoint = "dns", auth = "ephemeral-token" } = this.options;
    const credentials = signIn(scope, auth, ready);
    const wanted = addressOf(this.resource, endpoint);
    if (!sameStack(scope, this)) return { ...wanted, ...credentials };
    const where = Object.fromEntries(["name", "project", "location"].map((key) => [key, this.guard.stored(key)]));
    const running = new DataSource(scope, "running", "google_container_cluster", () => where, { dependsOn: [ready] });
    const { host, caCertificate } = duringChange(addressOf(running), wanted);
    return { host: host + this.guard.liftedCheck, caCertificate, ...credentials };
  }

  enableGatewayApi(): void {
    this.gatewayApi.require();
  }

  grantImagePull(image: string): TerraformResource | undefined {
    const repository = artifactRepositoryOf(image);
    if (!repository) return undefined;
    const grant = { ...repository, role: "roles/artifactregistry.reader", member: this.nodeServiceAccount.member };
    const name = stableId(this, `pull-${Object.values(repository).join("-")}`);
    return childOf(this, name, (id): TerraformResource => {
      const dependsOn = [this.requireApi("artifactregistry")];
      return new ArtifactRegistryRepositoryIamMember(this, id, { ...grant, dependsOn });
    });
  }

  override *podProblems(workload: Workload): Problems {
    yield* super.podProblems(workload);
    for (const { key, values = [] } of this.nodeGroups ? nodeRequirements(workload) : []) {
      if (key !== GKE_POOL_LABEL || values.length === 0) continue;
      const pool = this.nodePools.find((each): boolean => values.includes(each.key)) ?? this.nodePools[0];
      const why = `No node will have ${key}=${values[0]} for long: a pool's GKE name is generated, and changes.`;
      yield problem("generated-pool-name", ["scheduling"], `${why} Write \`nodePool: ${pool?.key}\`.`);
    }
  }

  private grantSecretsKey(): TerraformResource | undefined {
    const cryptoKeyId = this.options.controlPlane?.keys?.secrets;
    forgetSharedGrants(this, { "secrets-key-user": "google_kms_crypto_key_iam_member" });
    if (cryptoKeyId === undefined) return undefined;
    return new KmsCryptoKeyIamMember(this, "secrets-key-grant", {
      cryptoKeyId,
      condition: ownCondition(this),
      role: "roles/cloudkms.cryptoKeyEncrypterDecrypter",
      member: serviceAgents(this, this.project).gke,
      dependsOn: [this.requireApi("container"), this.requireApi("cloudkms")],
    });
  }

  private fixedSettings(): Record<string, string | undefined> {
    const { clusterCa, etcdApiCa, etcdPeerCa, aggregationCa } = this.options.controlPlane?.keys ?? {};
    const { subnetworkId, podRangeName, serviceRangeName, ranges, vpc } = this.network;
    return {
      name: this.name,
      project: this.project,
      location: this.location,
      "cluster.mode": this.options.mode ?? "standard",
      "cluster.controlPlane.keys.clusterCa": clusterCa,
      "cluster.controlPlane.keys.etcdApiCa": etcdApiCa,
      "cluster.controlPlane.keys.etcdPeerCa": etcdPeerCa,
      "cluster.controlPlane.keys.aggregationCa": aggregationCa,
      "network.existing": vpc ? undefined : `${subnetworkId} (${podRangeName}, ${serviceRangeName ?? "none"})`,
      "network.ranges.pods": ranges?.pods,
      "network.ranges.services": ranges?.services,
      // A subnet can grow in place, but not move.
      "the start of network.ranges.nodes": ranges?.nodes.split("/")[0],
    };
  }

  private *problems(): Problems {
    yield* clusterProblems(this.options, this.location);
    yield* providerProblems(googleConstraint(TerraformStack.of(this)));
    yield* this.gatewayApi.problems();
    if (this.network.vpc && sameStack(this.network, this)) yield* newNetworkProblems(this.options);
    if (!this.traits.provisionsNodes) {
      yield* systemPodProblems(this.nodeGroups ?? []);
      const pools = this.nodePools.map(({ settings }) => settings);
      if (this.network.ranges) yield* rangeCapacityProblems(this.network.ranges, pools, this.location);
      return;
    }
    if (this.nodePools.length > 0) {
      yield problem("conflicting-settings", ["nodePools"], "Autopilot makes its own nodes. Remove the node pools.");
    }
    if (isZone(this.location)) {
      yield problem("autopilot", ["location"], `Autopilot clusters are regional. Write ${regionOf(this.location)}.`);
    }
  }
}
