// Written by `npm run generate` from the schemas.
import type { IResolvable } from "cdktf";
import type { Taint } from "../kubernetes/props";

export interface NetworkRanges {
  /**
   * The range of the nodes, which is the subnet's own.
   *
   * @default `10.0.0.0/22`
   */
  readonly nodes?: string;
  /**
   * The range of the pods. Each node takes a block of it.
   *
   * @default `10.4.0.0/14`
   */
  readonly pods?: string;
  /**
   * The range of the Services' cluster addresses.
   *
   * @default `10.8.0.0/20`
   */
  readonly services?: string;
}

/** @internal */
export interface NetworkRangesSettings extends NetworkRanges {
  readonly nodes: string;
  readonly pods: string;
  readonly services: string;
}

export interface ExistingNetwork {
  /**
   * The host project of a Shared VPC.
   *
   * @default the cluster's project
   */
  readonly project?: string;
  /**
   * The VPC's name.
   */
  readonly network: string;
  /**
   * The subnet's name, in the cluster's region.
   */
  readonly subnetwork: string;
  /**
   * The name of the subnet's secondary range for pods.
   */
  readonly podRange: string;
  /**
   * The name of its secondary range for Services.
   *
   * @default one that GKE manages
   */
  readonly serviceRange?: string;
}

export interface NetworkOptions {
  /**
   * The address ranges of a new network.
   *
   * @default the defaults of its keys
   */
  readonly ranges?: NetworkRanges;
  /**
   * Ranges that are in use elsewhere. Synth refuses a range of ours that overlaps one.
   *
   * @default none
   */
  readonly reservedRanges?: readonly string[];
  /**
   * Whether nodes reach the internet. With `none` they reach only Google and your own networks.
   *
   * @default nat on a new network, and unknown on an existing one
   */
  readonly egress?: "nat" | "none";
  /**
   * Resolvers of your own that every node asks, through Cloud DNS forwarding zones.
   *
   * @default Google's
   */
  readonly nameservers?: readonly string[];
  /**
   * The domains to ask `nameservers` about.
   *
   * @default every name but Google's
   */
  readonly forwardDomains?: readonly string[];
  /**
   * Uses this network and builds none. Its NAT, DNS and Private Google Access are yours to provide.
   *
   * @default a new VPC
   */
  readonly existing?: ExistingNetwork;
}

/** @internal */
export interface NetworkSettings extends NetworkOptions {
  readonly ranges: NetworkRangesSettings;
}

export interface MaintenanceOptions {
  /**
   * The days of the week that have a window.
   *
   * @default `[sat, sun]`
   */
  readonly days?: readonly ("mon" | "tue" | "wed" | "thu" | "fri" | "sat" | "sun")[];
  /**
   * When each window opens, in UTC.
   *
   * @default `02:00`
   */
  readonly start?: string;
  /**
   * How long each window lasts.
   *
   * @default `6`
   */
  readonly hours?: number;
}

/** @internal */
export interface MaintenanceSettings extends MaintenanceOptions {
  readonly days: readonly ("mon" | "tue" | "wed" | "thu" | "fri" | "sat" | "sun")[];
  readonly start: string;
  readonly hours: number;
}

export interface ControlPlaneKeys {
  /**
   * The Cloud KMS key that encrypts the cluster's Secrets. GKE is granted its use.
   *
   * @default Google's own encryption
   */
  readonly secrets?: string;
  /**
   * The CA Service pool of the cluster's CA.
   *
   * @default a CA of Google's
   */
  readonly clusterCa?: string;
  /**
   * The CA Service pool of the CA between the API server and etcd.
   *
   * @default a CA of Google's
   */
  readonly etcdApiCa?: string;
  /**
   * The CA Service pool of the CA between etcd's members.
   *
   * @default a CA of Google's
   */
  readonly etcdPeerCa?: string;
  /**
   * The CA Service pool of the CA for aggregated APIs.
   *
   * @default a CA of Google's
   */
  readonly aggregationCa?: string;
  /**
   * The Cloud KMS key versions that sign service account tokens.
   *
   * @default keys of Google's
   */
  readonly serviceAccountSigning?: readonly string[];
  /**
   * The key versions that verify those tokens.
   *
   * @default the signing ones
   */
  readonly serviceAccountVerification?: readonly string[];
}

export interface ControlPlaneOptions {
  /**
   * The control plane's components whose logs go to Cloud Logging.
   *
   * @default none
   */
  readonly logs?: readonly ("apiserver" | "scheduler" | "controller-manager")[];
  /**
   * The control plane's components whose metrics go to Cloud Monitoring.
   *
   * @default none
   */
  readonly metrics?: readonly ("apiserver" | "scheduler" | "controller-manager")[];
  /**
   * Keys and CAs of your own, in the cluster's region.
   *
   * @default none
   */
  readonly keys?: ControlPlaneKeys;
}

export interface ClusterOptions {
  /**
   * Who makes the nodes: your node pools on Standard, and GKE on Autopilot.
   *
   * @default `standard`
   */
  readonly mode?: "standard" | "autopilot";
  /**
   * How Terraform and kubectl connect: by a DNS name that IAM guards, or by a public or a private address.
   *
   * @default `dns`
   */
  readonly endpoint?: "dns" | "public" | "private";
  /**
   * The address ranges that may connect, such as where Terraform runs. `public` and `private` need it.
   *
   * @default none
   */
  readonly authorizedNetworks?: readonly string[];
  /**
   * How Terraform signs in to the cluster. The ephemeral token is stored nowhere, and needs the google provider 7.10 or later. With an older one, use gcloud's plugin or accept a token in the state.
   *
   * @default `ephemeral-token`
   */
  readonly auth?: "ephemeral-token" | "gcloud-plugin" | "token-in-state";
  /**
   * How soon GKE upgrades the cluster to a new version of Kubernetes.
   *
   * @default `regular`
   */
  readonly releaseChannel?: "rapid" | "regular" | "stable" | "extended";
  /**
   * The least version of the control plane. The release channel may take it further.
   *
   * @default the channel's
   */
  readonly version?: string;
  /**
   * Lets a namespace's `access` name Google groups. Each of those must be a member of this group.
   *
   * @default GKE ignores Google groups
   */
  readonly securityGroup?: string;
  /**
   * Runs GKE's Gateway controller, with its CRDs.
   *
   * @default on where a solver needs it, and always on Autopilot
   */
  readonly gatewayApi?: boolean;
  /**
   * When GKE may upgrade the cluster.
   *
   * @default the defaults of its keys
   */
  readonly maintenance?: MaintenanceOptions;
  /**
   * The logs, metrics and keys of the control plane.
   *
   * @default none
   */
  readonly controlPlane?: ControlPlaneOptions;
}

/** @internal */
export interface ClusterSettings extends ClusterOptions {
  readonly mode: "standard" | "autopilot";
  readonly endpoint: "dns" | "public" | "private";
  readonly auth: "ephemeral-token" | "gcloud-plugin" | "token-in-state";
  readonly releaseChannel: "rapid" | "regular" | "stable" | "extended";
  readonly maintenance: MaintenanceSettings;
}

export interface GpuOptions {
  /**
   * The kind of GPU, such as nvidia-l4.
   */
  readonly type: string;
  /**
   * How many each node has.
   *
   * @default `1`
   */
  readonly count?: number;
}

/** @internal */
export interface GpuSettings extends GpuOptions {
  readonly count: number;
}

export interface NodePoolOptions {
  /**
   * The Compute Engine machine of each node. GKE taints the nodes of an Arm or a GPU type.
   *
   * @default `e2-standard-4`
   */
  readonly machineType?: string;
  /**
   * The fewest nodes that the autoscaler keeps, over all zones together.
   *
   * @default `1`
   */
  readonly minNodes?: number;
  /**
   * The most nodes that it may run, over all zones together.
   *
   * @default 3, or `minNodes` if that is more
   */
  readonly maxNodes?: number;
  /**
   * Kubernetes labels of every node.
   *
   * @default none
   */
  readonly labels?: Readonly<Record<string, string>>;
  /**
   * Taints of every node, which keep away the pods that do not tolerate them.
   *
   * @default none
   */
  readonly taints?: readonly Taint[];
  /**
   * The zones that its nodes run in.
   *
   * @default the cluster's zones
   */
  readonly zones?: readonly string[];
  /**
   * Uses Spot VMs, which cost less and which Google may take back at any time.
   *
   * @default `false`
   */
  readonly spot?: boolean | IResolvable;
  /**
   * The kind of each node's boot disk.
   *
   * @default pd-balanced, or hyperdisk-balanced where the machine needs it
   */
  readonly diskType?: "pd-balanced" | "pd-ssd" | "pd-standard" | "hyperdisk-balanced";
  /**
   * The size of each node's boot disk, in GB.
   *
   * @default `100`
   */
  readonly diskSizeGb?: number;
  /**
   * The most pods on one node. It decides how much of the pod range a node takes.
   *
   * @default `110`
   */
  readonly maxPodsPerNode?: number;
  /**
   * How many nodes GKE adds during an upgrade. With 0, it takes one node down at a time.
   *
   * @default `1`
   */
  readonly maxSurge?: number;
  /**
   * Attaches GPUs to each node, with GKE's default driver.
   *
   * @default none
   */
  readonly gpu?: GpuOptions;
}

/** @internal */
export interface NodePoolSettings extends NodePoolOptions {
  readonly machineType: string;
  readonly minNodes: number;
  readonly spot: boolean | IResolvable;
  readonly diskSizeGb: number;
  readonly maxPodsPerNode: number;
  readonly maxSurge: number;
  readonly gpu?: GpuSettings;
}

export interface ExistingGkeOptions {
  /**
   * The Google Cloud project's ID.
   */
  readonly project: string;
  /**
   * A region, or a zone for a zonal cluster.
   */
  readonly location: string;
  /**
   * The cluster's name.
   */
  readonly name: string;
  /**
   * Who makes the nodes: your node pools on Standard, and GKE on Autopilot.
   *
   * @default `standard`
   */
  readonly mode?: "standard" | "autopilot";
  /**
   * How Terraform connects.
   *
   * @default dns if the cluster allows it, or else its IP address
   */
  readonly endpoint?: "dns" | "public" | "private";
  /**
   * How Terraform signs in to the cluster. The ephemeral token is stored nowhere, and needs the google provider 7.10 or later. With an older one, use gcloud's plugin or accept a token in the state.
   *
   * @default `ephemeral-token`
   */
  readonly auth?: "ephemeral-token" | "gcloud-plugin" | "token-in-state";
}

/** @internal */
export interface ExistingGkeSettings extends ExistingGkeOptions {
  readonly mode: "standard" | "autopilot";
  readonly auth: "ephemeral-token" | "gcloud-plugin" | "token-in-state";
}
