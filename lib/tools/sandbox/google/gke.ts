// GKE's clusters and pools, each with a real control plane behind it.
import { valueAt } from "../../../core/key-paths";
import { digest } from "../../../core/terraform/names";
import { isZone, regionOf } from "../../../google/catalog/location";
import { gkeTaints, hasGpu, TAINT_EFFECTS } from "../../../google/catalog/node-facts";
import { GATEWAY_API_CRDS, installCrds, MONITORING_CRDS } from "../cluster/crds";
import type { SimulatedCluster } from "../cluster/simulated-cluster";
import { GoogleError, type Json, relativeName, requireService, type Store } from "./api";
import type { Subnet } from "./compute";
import { describePool, withClusterDefaults } from "./gke-defaults";
import {
  asGkeKeepsIt,
  clusterOf,
  nodeGroupId,
  type Pool,
  type Provisioner,
  serveWaitingPod,
  specOf,
  templateOf,
} from "./gke-nodes";
import { checkCluster, checkPool } from "./gke-refusals";
import { checkDefaultAccount, checkPoolLimits, type ProjectLimits } from "./project-limits";

const BUNDLED_SSD = /-lssd$|^(a3|a4x?)-/;
const OPEN_IP_ENDPOINTS = { enabled: true, enablePublicEndpoint: true };
const ALWAYS_ON_AUTOPILOT = { gatewayApiConfig: { channel: "CHANNEL_STANDARD" } };
const DEFAULT_METRICS =
  "SYSTEM_COMPONENTS STORAGE HPA POD DAEMONSET DEPLOYMENT STATEFULSET CADVISOR KUBELET DCGM JOBSET";
export const VERSION = "1.34.3-gke.1000";

export interface Cluster extends Json {
  name: string;
  locations?: string[];
  autopilot?: { enabled?: boolean };
  networkConfig?: Json;
  ipAllocationPolicy?: Json;
  controlPlaneEndpointsConfig?: { dnsEndpointConfig?: { allowExternalTraffic?: boolean }; ipEndpointsConfig?: Json };
}

export type StartCluster = (name: string, dnsHost: string) => Promise<SimulatedCluster>;

const projectOf = (name: string): string => name.split("/").slice(0, 2).join("/");

const dnsHostOf = (name: string): string => `gke-${digest(name)}.${name.split("/")[3]}.gke.goog`;

function checkName(name: string): void {
  if (!/^[a-z]([-a-z0-9]{0,38}[a-z0-9])?$/.test(name)) throw new GoogleError(400, `${name} is not a valid name`);
}

/** GKE keeps these lists as sets. Its recorded answers have the system's components first, and the rest in any order. */
function reordered(config: unknown, otherwise: string[]): Json {
  const { componentConfig = {}, ...rest } = (config ?? {}) as { componentConfig?: { enableComponents?: string[] } };
  const [first, ...others] = componentConfig.enableComponents ?? otherwise;
  return { ...rest, componentConfig: { enableComponents: [first, ...others.sort()] } };
}

/** Where a request names no range for the pods, GKE makes one. */
function withPodRange(cluster: string, policy: Json = {}): Json {
  const made = {
    clusterSecondaryRangeName: `gke-pods-${digest(cluster)}`,
    clusterIpv4CidrBlock: "10.112.0.0/14",
    useIpAliases: true,
  };
  return policy.clusterSecondaryRangeName ? policy : { ...made, ...policy };
}

export class Gke {
  readonly limits: ProjectLimits = {};
  /** How long a running cluster takes to get the CRDs of a feature that was turned on. */
  crdDelayMs = 0;
  /** The VPCs that someone has had the time to connect to where Terraform runs. */
  private readonly routedNetworks = new Set<string>();
  /** By relative name. */
  readonly running = new Map<string, SimulatedCluster>();

  private readonly starting = new Map<string, Promise<SimulatedCluster>>();

  constructor(
    private readonly store: Store,
    private readonly start: StartCluster,
  ) {}

  /** Starts the control plane of a cluster that is about to be created. */
  expect(name: string): void {
    // The create reports a failure to start.
    if (!this.store.has(name)) this.controlPlaneFor(name).catch(() => undefined);
  }

  /** Those that were expected and never created. */
  async unused(): Promise<SimulatedCluster[]> {
    return (await Promise.allSettled(this.starting.values())).flatMap((each) =>
      each.status === "fulfilled" ? each.value : [],
    );
  }

  private controlPlaneFor(name: string): Promise<SimulatedCluster> {
    const started =
      this.starting.get(name) ?? this.start(`${name.split("/").at(-1)}-${digest(name).slice(0, 4)}`, dnsHostOf(name));
    this.starting.set(name, started);
    return started;
  }

  /** The cluster that answers under this DNS name from outside Google Cloud. */
  reachableAt(host: string): SimulatedCluster | undefined {
    const name = [...this.running.keys()].find((each) => dnsHostOf(each) === host);
    const endpoints = name === undefined ? undefined : this.store.get<Cluster>(name).controlPlaneEndpointsConfig;
    return endpoints?.dnsEndpointConfig?.allowExternalTraffic ? this.running.get(name as string) : undefined;
  }

  /** Between two deploys, the user may have connected the VPCs that the first one made. */
  routeNetworks(): void {
    for (const name of this.store.names()) if (name.includes("/global/networks/")) this.routedNetworks.add(name);
  }

  private hasOpenIpEndpoint(name: string): boolean {
    const { controlPlaneEndpointsConfig, network } = this.store.get<Cluster>(name);
    const { enabled, enablePublicEndpoint } = controlPlaneEndpointsConfig?.ipEndpointsConfig ?? OPEN_IP_ENDPOINTS;
    const vpc = relativeName(network);
    return Boolean(enabled && (enablePublicEndpoint || !this.store.has(vpc) || this.routedNetworks.has(vpc)));
  }

  async createCluster(parent: string, { nodePools, ...request }: Cluster): Promise<void> {
    const name = `${parent}/clusters/${request.name}`;
    requireService(this.store, name, "container");
    checkName(request.name);
    checkCluster(this.store, name, request, this.rangesOf(name, request));
    this.checkAccount(name, (request.nodeConfig as Pool["config"] | undefined)?.serviceAccount);
    const groups = request.authenticatorGroupsConfig as Json | undefined;
    if (groups?.enabled && !groups.securityGroup) throw new GoogleError(400, "Google groups need a security group");
    const location = parent.split("/")[3] ?? "";
    const locations =
      request.locations ?? (isZone(location) ? [location] : ["b", "c", "d"].map((zone) => `${location}-${zone}`));
    const inFull = (given: unknown, collection: string): string => {
      const link = relativeName(given ?? "default");
      return link.includes("/") ? link : `${projectOf(name)}/${collection}/${link}`;
    };
    const [network, subnetwork] = [
      inFull(request.network, "global/networks"),
      inFull(request.subnetwork, `regions/${regionOf(location)}/subnetworks`),
    ];
    const version = { currentMasterVersion: VERSION, currentNodeVersion: VERSION };
    const cluster = this.store.create(name, {
      ...request,
      ...version,
      ipAllocationPolicy: withPodRange(name, request.ipAllocationPolicy),
      location,
      locations,
      zone: location,
      status: "PROVISIONING",
      networkConfig: {
        ...(request.autopilot?.enabled && ALWAYS_ON_AUTOPILOT),
        ...request.networkConfig,
        network,
        subnetwork,
      },
    });
    const running = await this.controlPlaneFor(name);
    this.starting.delete(name);
    this.running.set(name, running);
    running.hasOpenAddress = (): boolean => this.store.has(name) && this.hasOpenIpEndpoint(name);
    running.onWaiting = (pod): Promise<boolean> =>
      serveWaitingPod(running, pod, this.store.has(name) ? this.store.get<Provisioner>(name) : {});
    this.store.put(`${projectOf(name)}/identityPool`, {});
    await this.installCrds(name);
    cluster.status = "RUNNING";
    const first = { name: "default-pool", initialNodeCount: request.initialNodeCount, config: request.nodeConfig };
    for (const pool of (nodePools ??
      (request.initialNodeCount && !request.autopilot?.enabled ? [first] : [])) as Pool[]) {
      await this.createPool(name, pool);
    }
  }

  /** Gives the cluster the CRDs of the features that it has on. */
  async installCrds(name: string): Promise<void> {
    const cluster = this.store.get<Cluster>(name);
    const hasGateways = valueAt(cluster, ["networkConfig", "gatewayApiConfig", "channel"]) === "CHANNEL_STANDARD";
    const hasCollectors = valueAt(withClusterDefaults(cluster), [
      "monitoringConfig",
      "managedPrometheusConfig",
      "enabled",
    ]);
    const { client } = this.running.get(name) as SimulatedCluster;
    await installCrds(client, [...(hasGateways ? GATEWAY_API_CRDS : []), ...(hasCollectors ? MONITORING_CRDS : [])]);
  }

  /** As the API shows it, with the fields that only Google can fill in. */
  describe(name: string): Cluster {
    const cluster = this.store.get<Cluster>(name);
    const running = this.running.get(name);
    const { dnsEndpointConfig, ipEndpointsConfig = OPEN_IP_ENDPOINTS } = cluster.controlPlaneEndpointsConfig ?? {};
    const address = ipEndpointsConfig.enabled ? running?.address : undefined;
    const publicEndpoint = ipEndpointsConfig.enablePublicEndpoint ? address : undefined;
    return withClusterDefaults({
      ...cluster,
      endpoint: address ?? dnsHostOf(name),
      masterAuth: {
        clusterCaCertificate: Buffer.from(running?.controlPlane.authority.pem.cert ?? "").toString("base64"),
      },
      loggingConfig: reordered(cluster.loggingConfig, ["SYSTEM_COMPONENTS", "WORKLOADS"]),
      monitoringConfig: reordered(cluster.monitoringConfig, DEFAULT_METRICS.split(" ")),
      nodePools: this.store.list<Pool>(`${name}/nodePools`).map((pool) => describePool(name, pool)),
      controlPlaneEndpointsConfig: {
        dnsEndpointConfig: { ...dnsEndpointConfig, ...{ endpoint: dnsHostOf(name) } },
        ipEndpointsConfig: { ...ipEndpointsConfig, publicEndpoint, privateEndpoint: address },
      },
    });
  }

  async deleteCluster(name: string): Promise<void> {
    this.store.delete(name);
    const running = this.running.get(name);
    this.running.delete(name);
    await running?.stop();
  }

  async createPool(cluster: string, request: Pool): Promise<void> {
    const { locations, autopilot, currentNodeVersion } = this.store.get<Cluster>(cluster);
    if (autopilot?.enabled) throw new GoogleError(400, "Autopilot clusters take no node pools");
    checkName(request.name);
    this.checkAccount(cluster, request.config?.serviceAccount);
    const given: Partial<Pool["config"]> = request.config ?? {};
    const pool = asGkeKeepsIt({
      ...request,
      status: "RUNNING",
      version: currentNodeVersion,
      locations: request.locations ?? locations,

      config: {
        machineType: "e2-medium",
        ...(BUNDLED_SSD.test(given.machineType ?? "") && { ephemeralStorageLocalSsdConfig: { localSsdCount: 1 } }),
        ...given,
        metadata: { "disable-legacy-endpoints": "true", ...(given.metadata as Json) },
      },
    });
    const region = regionOf(cluster.split("/")[3] ?? "");
    if (pool.locations.some((zone) => regionOf(zone) !== region)) {
      throw new GoogleError(400, `A zone lies outside ${region}`);
    }
    checkPool(this.store, cluster, pool);
    checkPoolLimits(this.store, this.limits, pool);
    const besidePlainPool = this.store.list<Pool>(`${cluster}/nodePools`).some((other) => !hasGpu(specOf(other)));
    const added = gkeTaints(specOf(pool), besidePlainPool).map((taint) => ({
      ...taint,
      effect: TAINT_EFFECTS[taint.effect],
    }));
    pool.config.taints = [...(given.taints ?? []), ...added];
    this.store.create(`${cluster}/nodePools/${pool.name}`, pool);
    await this.resize(`${cluster}/nodePools/${pool.name}`, (pool.initialNodeCount ?? 0) * pool.locations.length);
  }

  /** Brings the nodes in line with the pool, and with `size` to that many in all. */
  async resize(name: string, size?: number): Promise<void> {
    await this.running.get(clusterOf(name))?.nodes.set(templateOf(this.store.get<Pool>(name)), size);
  }

  async deletePool(name: string): Promise<void> {
    const pool = this.store.get<Pool>(name);
    this.store.delete(name);
    const evict = pool.nodeDrainConfig?.respectPdbDuringNodePoolDeletion;
    await this.running.get(clusterOf(name))?.nodes.remove(nodeGroupId(pool), evict);
  }

  private checkAccount(cluster: string, email: string | undefined): void {
    checkDefaultAccount(this.limits, email);
    if (email?.startsWith("gke-")) this.store.require(`${projectOf(cluster)}/serviceAccounts/${email}`);
  }

  /** The ranges that the cluster would use. A network that was not made in this run is taken on trust. */
  private rangesOf(cluster: string, { network, subnetwork, ipAllocationPolicy: policy = {} }: Cluster): string[] {
    const subnetName = relativeName(subnetwork);
    if (subnetwork && projectOf(subnetName) !== projectOf(cluster)) this.store.require(`${subnetName}/policy`);
    const made = [policy.clusterIpv4CidrBlock, policy.servicesIpv4CidrBlock].map(String);
    if (!subnetwork || !this.store.has(relativeName(network))) return made;
    const { ipCidrRange, secondaryIpRanges = [] } = this.store.require<Subnet>(subnetName);
    const named = [policy.clusterSecondaryRangeName, policy.servicesSecondaryRangeName].filter(Boolean).map((name) => {
      const range = secondaryIpRanges.find(({ rangeName }) => rangeName === name);
      if (!range) throw new GoogleError(400, `${subnetName} has no range ${name as string}`);
      return range.ipCidrRange;
    });
    return [ipCidrRange, ...named, ...made];
  }
}
