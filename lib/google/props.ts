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
   * The range of the pods. Each node takes a block of it. On an existing subnet GKE makes it, and a size such as /14 is enough.
   *
   * @default `10.4.0.0/14`
   */
  readonly pods?: string;
  /**
   * The range of the Services' cluster addresses. On an existing subnet it may be a size too.
   *
   * @default `10.8.0.0/20`
   */
  readonly services?: string;
  /**
   * A /28 for the control plane's private endpoint.
   *
   * @default an address in the nodes' range
   */
  readonly controlPlane?: string;
  /**
   * A range such as a /23 for Google's proxies, which a regional or an internal gateway needs.
   *
   * @default none
   */
  readonly proxies?: string;
}

/** @internal */
export interface NetworkRangesSettings extends NetworkRanges {
  readonly nodes: string;
  readonly pods: string;
  readonly services: string;
}

export interface FlowLogOptions {
  /**
   * The share of the flows that is logged.
   *
   * @default 0.5
   */
  readonly sampling?: number;
  /**
   * How much time one entry covers.
   *
   * @default 5s
   */
  readonly interval?: "5s" | "30s" | "1m" | "5m" | "10m" | "15m";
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
   *
   * @default one that GKE makes from `ranges.pods`
   */
  readonly podRange?: string;
  /**
   * The name of its secondary range for Services.
   *
   * @default one that GKE manages
   */
  readonly serviceRange?: string;
}

export interface NetworkOptions {
  /**
   * The address ranges. The defaults are for a new network.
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
   * The fixed addresses that the nodes reach the internet from: how many to reserve, or a list of your own. They are in the output `nat_addresses`.
   *
   * @default addresses that Google may change
   */
  readonly natAddresses?: number | readonly string[];
  /**
   * Stops any plan that would release a reserved NAT address, which nobody can get back. To release one, deploy `false` first.
   *
   * @default the cluster's
   */
  readonly deletionProtection?: boolean;
  /**
   * Logs the subnet's connections. Write `true`, or a map with the keys below.
   *
   * @default off
   */
  readonly flowLogs?: boolean | FlowLogOptions;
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

export interface MaintenanceExclusion {
  /**
   * When it starts. A date alone means 00:00 UTC.
   */
  readonly start: string;
  /**
   * When it ends. A date alone means 00:00 UTC, so that day is not excluded.
   */
  readonly end: string;
  /**
   * The upgrades that GKE must not make in that time.
   *
   * @default `all-upgrades`
   */
  readonly blocks?: "all-upgrades" | "minor-upgrades" | "minor-and-node-upgrades";
}

/** @internal */
export interface MaintenanceExclusionSettings extends MaintenanceExclusion {
  readonly blocks: "all-upgrades" | "minor-upgrades" | "minor-and-node-upgrades";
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
  /**
   * Times in which GKE must not upgrade the cluster, by name.
   *
   * @default none
   */
  readonly exclusions?: Readonly<Record<string, MaintenanceExclusion>>;
}

/** @internal */
export interface MaintenanceSettings extends MaintenanceOptions {
  readonly days: readonly ("mon" | "tue" | "wed" | "thu" | "fri" | "sat" | "sun")[];
  readonly start: string;
  readonly hours: number;
}

export interface NotificationOptions {
  /**
   * Whether GKE sends them.
   *
   * @default `true`
   */
  readonly enabled?: boolean;
  /**
   * A topic that exists already, in the cluster's project.
   *
   * @default a new topic, `gke-LOCATION-NAME`
   */
  readonly topic?: string;
  /**
   * The kinds of event to send.
   *
   * @default all
   */
  readonly events?: readonly ("upgrade-available" | "upgrade" | "upgrade-info" | "security-bulletin")[];
}

/** @internal */
export interface NotificationSettings extends NotificationOptions {
  readonly enabled: boolean;
}

export interface AddOns {
  /**
   * Mounts Cloud Storage buckets as volumes.
   *
   * @default off, and always on with Autopilot
   */
  readonly gcsFuse?: boolean;
  /**
   * Makes and mounts Filestore volumes.
   *
   * @default off, and always on with Autopilot
   */
  readonly filestore?: boolean;
  /**
   * Mounts secrets from Secret Manager as volumes.
   *
   * @default off
   */
  readonly secretManager?: boolean;
  /**
   * Manages Google Cloud resources through Kubernetes objects.
   *
   * @default off
   */
  readonly configConnector?: boolean;
  /**
   * Moves a StatefulSet's pod and its regional disk quickly when their node fails.
   *
   * @default off, and always on with Autopilot
   */
  readonly statefulHa?: boolean;
  /**
   * Caches DNS answers on each node. GKE recreates the nodes for a change.
   *
   * @default on
   */
  readonly nodeLocalDns?: boolean;
  /**
   * Runs the controllers of GKE's Ingress and of its container-native load balancers.
   *
   * @default on
   */
  readonly httpLoadBalancing?: boolean;
}

export interface ClusterDnsOptions {
  /**
   * What answers the pods' DNS queries.
   *
   * @default kube-dns, and Cloud DNS with Autopilot
   */
  readonly provider?: "kube-dns" | "cloud-dns";
  /**
   * Who can resolve the Services' names in Cloud DNS: the cluster, or the whole VPC.
   *
   * @default `cluster`
   */
  readonly scope?: "cluster" | "vpc";
  /**
   * The suffix of the Services' names in Cloud DNS. The scope `vpc` needs one.
   *
   * @default cluster.local
   */
  readonly domain?: string;
}

/** @internal */
export interface ClusterDnsSettings extends ClusterDnsOptions {
  readonly scope: "cluster" | "vpc";
}

export interface AutoProvisioningOptions {
  /**
   * Whether GKE makes pools. Those that it has made stay.
   *
   * @default `true`
   */
  readonly enabled?: boolean;
  /**
   * The most `cpu`, `memory` and GPUs of each type that the whole cluster may have, your own pools included. The first two are required.
   *
   * @default none
   */
  readonly limits?: Readonly<Record<string, string | number>>;
  /**
   * What the autoscaler never goes below, under the same names.
   *
   * @default none
   */
  readonly minimums?: Readonly<Record<string, string | number>>;
  /**
   * The kind of each provisioned node's boot disk.
   *
   * @default pd-standard
   */
  readonly diskType?: "pd-balanced" | "pd-ssd" | "pd-standard" | "hyperdisk-balanced";
  /**
   * The size of that disk, in GB.
   *
   * @default 100
   */
  readonly diskSizeGb?: number;
  /**
   * The oldest processor to use, such as `Intel Skylake`.
   *
   * @default any
   */
  readonly minCpuPlatform?: string;
  /**
   * Network tags of the provisioned nodes, which firewall rules select by.
   *
   * @default none
   */
  readonly networkTags?: readonly string[];
}

/** @internal */
export interface AutoProvisioningSettings extends AutoProvisioningOptions {
  readonly enabled: boolean;
}

export interface BackupOptions {
  /**
   * `false` pauses the plan and turns the agent off. The backups stay until they expire.
   *
   * @default `true`
   */
  readonly enabled?: boolean;
  /**
   * When to make a backup, as a cron line in UTC.
   *
   * @default `0 3 * * *`
   */
  readonly schedule?: string;
  /**
   * How long each backup is kept.
   *
   * @default `30`
   */
  readonly retainDays?: number;
  /**
   * For how long nobody can delete a new backup.
   *
   * @default `0`
   */
  readonly lockDays?: number;
  /**
   * Where the backups are stored.
   *
   * @default the cluster's region
   */
  readonly region?: string;
  /**
   * The namespaces to back up.
   *
   * @default all
   */
  readonly namespaces?: readonly string[];
  /**
   * The ProtectedApplications to back up, by namespace, in place of whole namespaces.
   *
   * @default none
   */
  readonly applications?: Readonly<Record<string, readonly string[]>>;
  /**
   * Includes Secrets, and so the keys of certificates and private CAs.
   *
   * @default `true`
   */
  readonly secrets?: boolean | IResolvable;
  /**
   * Includes the data of persistent volumes.
   *
   * @default `true`
   */
  readonly volumes?: boolean | IResolvable;
}

/** @internal */
export interface BackupSettings extends BackupOptions {
  readonly enabled: boolean;
  readonly schedule: string;
  readonly retainDays: number;
  readonly lockDays: number;
  readonly secrets: boolean | IResolvable;
  readonly volumes: boolean | IResolvable;
}

export interface FleetOptions {
  /**
   * The fleet's host project.
   *
   * @default the cluster's project
   */
  readonly project?: string;
}

export interface TelemetryOptions {
  /**
   * Sends the logs of your own pods to Cloud Logging.
   *
   * @default `true`
   */
  readonly workloadLogs?: boolean;
  /**
   * Runs the collectors of Google's managed Prometheus.
   *
   * @default `true`
   */
  readonly managedPrometheus?: boolean | IResolvable;
  /**
   * The kinds of object, and the node agents, whose metrics go to Cloud Monitoring.
   *
   * @default only the system's metrics
   */
  readonly metrics?: readonly ("pod" | "deployment" | "statefulset" | "daemonset" | "jobset" | "hpa" | "storage" | "cadvisor" | "kubelet" | "dcgm")[];
}

/** @internal */
export interface TelemetrySettings extends TelemetryOptions {
  readonly workloadLogs: boolean;
  readonly managedPrometheus: boolean | IResolvable;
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
  readonly logs?: readonly ("apiserver" | "scheduler" | "controller-manager" | "connections" | "ssh" | "hpa")[];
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
   * The name of the cluster, and of a new network.
   *
   * @default the stack's name
   */
  readonly name?: string;
  /**
   * For a cluster that was built elsewhere. It keeps its `default-pool`, and `overrides` may set what a key that is not written would.
   *
   * @default `false`
   */
  readonly asFound?: boolean;
  /**
   * Who makes the nodes: your node pools on Standard, and GKE on Autopilot.
   *
   * @default `standard`
   */
  readonly mode?: "standard" | "autopilot";
  /**
   * Google Cloud labels of the cluster and all that is built with it. They go over the stack's.
   *
   * @default none
   */
  readonly labels?: Readonly<Record<string, string>>;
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
   * When GKE may upgrade the cluster.
   *
   * @default the defaults of its keys
   */
  readonly maintenance?: MaintenanceOptions;
  /**
   * Sends news of upgrades and security bulletins to Pub/Sub. Write `{}` for all of them, on a new topic.
   *
   * @default none
   */
  readonly notifications?: NotificationOptions;
  /**
   * Lets a namespace's `access` name Google groups. Each of those must be a member of this group.
   *
   * @default GKE ignores Google groups
   */
  readonly securityGroup?: string;
  /**
   * The repositories in Artifact Registry that the nodes may pull from, such as `europe-docker.pkg.dev/PROJECT/apps`.
   *
   * @default none
   */
  readonly registries?: readonly string[];
  /**
   * More roles for the nodes, on the cluster's project.
   *
   * @default none
   */
  readonly nodeRoles?: readonly string[];
  /**
   * The optional parts of GKE to turn on or off.
   *
   * @default GKE's own choice
   */
  readonly addOns?: AddOns;
  /**
   * Runs GKE's Gateway controller, with its CRDs.
   *
   * @default on where a gateway, a solver or an object needs it, and always on Autopilot
   */
  readonly gatewayApi?: boolean;
  /**
   * How pods resolve names.
   *
   * @default none
   */
  readonly dns?: ClusterDnsOptions;
  /**
   * Whether pods reach public addresses from their node's address. It must be off where an existing subnet has a public range.
   *
   * @default on, unless a range under `network.ranges` is public
   */
  readonly defaultSnat?: boolean;
  /**
   * Lets GKE make pools for the pods that fit none of yours. Their nodes are hardened as yours are.
   *
   * @default none
   */
  readonly autoProvisioning?: AutoProvisioningOptions;
  /**
   * `optimize-utilization` packs pods more tightly, and removes spare nodes sooner.
   *
   * @default `balanced`
   */
  readonly autoscalingProfile?: "balanced" | "optimize-utilization";
  /**
   * Runs the controller that recommends or sets pods' requests.
   *
   * @default off, and always on with Autopilot
   */
  readonly verticalPodAutoscaling?: boolean | IResolvable;
  /**
   * Breaks the cluster's cost down by namespace and label in the billing export.
   *
   * @default off
   */
  readonly costAllocation?: boolean | IResolvable;
  /**
   * Runs Backup for GKE, with one plan. Write `{}` for a daily backup of everything.
   *
   * @default none
   */
  readonly backup?: BackupOptions;
  /**
   * Admits only the images that the project's Binary Authorization policy allows. That policy must allow cert-manager's.
   *
   * @default off
   */
  readonly binaryAuthorization?: boolean;
  /**
   * Whether GKE audits the workloads' settings for its security dashboard.
   *
   * @default GKE's own choice, `basic`
   */
  readonly securityPosture?: "basic" | "disabled";
  /**
   * Encrypts the memory of every node. Each pool then needs a machine type that can, such as n2d-standard-4.
   *
   * @default `false`
   */
  readonly confidentialNodes?: boolean;
  /**
   * Makes the cluster a member of a fleet. Write `{}` for its own project's.
   *
   * @default none
   */
  readonly fleet?: FleetOptions;
  /**
   * The logs and metrics of what runs in the cluster.
   *
   * @default the defaults of its keys
   */
  readonly telemetry?: TelemetryOptions;
  /**
   * The logs, metrics and keys of the control plane.
   *
   * @default none
   */
  readonly controlPlane?: ControlPlaneOptions;
  /**
   * Any other attributes of `google_container_cluster`, under the provider's own names. They are merged last, and `null` leaves one out.
   *
   * @default none
   */
  readonly overrides?: Readonly<Record<string, unknown>>;
}

/** @internal */
export interface ClusterSettings extends ClusterOptions {
  readonly asFound: boolean;
  readonly mode: "standard" | "autopilot";
  readonly endpoint: "dns" | "public" | "private";
  readonly auth: "ephemeral-token" | "gcloud-plugin" | "token-in-state";
  readonly releaseChannel: "rapid" | "regular" | "stable" | "extended";
  readonly maintenance: MaintenanceSettings;
  readonly notifications?: NotificationSettings;
  readonly dns?: ClusterDnsSettings;
  readonly autoProvisioning?: AutoProvisioningSettings;
  readonly backup?: BackupSettings;
  readonly confidentialNodes: boolean;
  readonly telemetry: TelemetrySettings;
}

export interface GpuSharingOptions {
  /**
   * Whether containers take turns, or run together through NVIDIA's MPS.
   *
   * @default `time-sharing`
   */
  readonly strategy?: "time-sharing" | "mps";
  /**
   * How many containers may share one GPU.
   */
  readonly clients: number;
}

/** @internal */
export interface GpuSharingSettings extends GpuSharingOptions {
  readonly strategy: "time-sharing" | "mps";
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
  /**
   * The NVIDIA driver that GKE installs. With `none` you install one.
   *
   * @default `default`
   */
  readonly driver?: "default" | "latest" | "none";
  /**
   * Lets several containers use each GPU.
   *
   * @default none
   */
  readonly sharing?: GpuSharingOptions;
  /**
   * Cuts each GPU into instances of this size, such as 1g.5gb.
   *
   * @default none
   */
  readonly partition?: string;
}

/** @internal */
export interface GpuSettings extends GpuOptions {
  readonly count: number;
  readonly driver: "default" | "latest" | "none";
  readonly sharing?: GpuSharingSettings;
}

export interface NodePoolOptions {
  /**
   * For a pool that was made elsewhere. It keeps its name until its nodes are replaced, gets no label of ours or of the cluster's, and `overrides` may set what a key that is not written would.
   *
   * @default `false`
   */
  readonly asFound?: boolean;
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
   * Google Cloud labels of its machines, such as for billing. They go over the cluster's.
   *
   * @default none
   */
  readonly resourceLabels?: Readonly<Record<string, string>>;
  /**
   * Network tags of every node, which firewall rules and routes select by.
   *
   * @default none
   */
  readonly networkTags?: readonly string[];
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
   * The Compute Engine reservation that its nodes use: `any` that fits, `none`, or one by its name.
   *
   * @default any that fits
   */
  readonly reservation?: string;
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
   * The Cloud KMS key that encrypts the boot disks. Compute Engine is granted its use.
   *
   * @default Google's own encryption
   */
  readonly bootDiskKey?: string;
  /**
   * How many local SSDs hold each node's images, logs and emptyDir volumes.
   *
   * @default none, or those that come with the machine type
   */
  readonly localSsds?: number;
  /**
   * The most pods on one node. It decides how much of the pod range a node takes.
   *
   * @default `110`
   */
  readonly maxPodsPerNode?: number;
  /**
   * How GKE upgrades the nodes: a few at a time, or by starting a whole second set, which it can roll back from.
   *
   * @default `surge`
   */
  readonly upgrade?: "surge" | "blue-green";
  /**
   * How many nodes GKE adds during a surge upgrade. With 0, it takes one node down at a time.
   *
   * @default `1`
   */
  readonly maxSurge?: number;
  /**
   * Attaches GPUs to each node.
   *
   * @default none
   */
  readonly gpu?: GpuOptions;
  /**
   * Runs pods with `runtimeClassName: gvisor` in GKE Sandbox. GKE taints the nodes.
   *
   * @default `false`
   */
  readonly gvisor?: boolean;
  /**
   * Starts containers before their images in Artifact Registry are fully pulled.
   *
   * @default `false`
   */
  readonly imageStreaming?: boolean;
  /**
   * Uses Google's faster virtual network card, which newer machines always have.
   *
   * @default `false`
   */
  readonly gvnic?: boolean;
  /**
   * A Google account of your own for its nodes. It is granted all that the cluster's node account is.
   *
   * @default the cluster's node account
   */
  readonly serviceAccount?: string;
  /**
   * Any other attributes of `google_container_node_pool`, under the provider's own names. They are merged last, and `null` leaves one out.
   *
   * @default none
   */
  readonly overrides?: Readonly<Record<string, unknown>>;
}

/** @internal */
export interface NodePoolSettings extends NodePoolOptions {
  readonly asFound: boolean;
  readonly machineType: string;
  readonly minNodes: number;
  readonly spot: boolean | IResolvable;
  readonly diskSizeGb: number;
  readonly maxPodsPerNode: number;
  readonly upgrade: "surge" | "blue-green";
  readonly maxSurge: number;
  readonly gpu?: GpuSettings;
  readonly gvisor: boolean;
  readonly imageStreaming: boolean;
  readonly gvnic: boolean;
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
