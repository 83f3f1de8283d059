// Written by `npm run generate` from the schemas.
import type { INodePool } from "./scheduling/node-pool";
import type { OneOf } from "../core/one-of";

export interface KubeconfigOptions {
  /**
   * The kubeconfig file. `~` is the home folder.
   */
  readonly path: string;
  /**
   * The context to use. The current context is never assumed.
   */
  readonly context: string;
}

export interface Taint {
  /**
   * The taint's key.
   */
  readonly key: string;
  /**
   * The taint's value.
   *
   * @default empty
   */
  readonly value?: string;
  /**
   * What happens to pods that do not tolerate it.
   */
  readonly effect: "NoSchedule" | "PreferNoSchedule" | "NoExecute";
}

export interface DeclaredNodeGroup {
  /**
   * How many such nodes there are, or can be.
   */
  readonly count: number;
  /**
   * The nodes' labels. `nodePool` selects the group by all of them.
   *
   * @default none
   */
  readonly labels?: Readonly<Record<string, string>>;
  /**
   * The nodes' taints.
   *
   * @default none
   */
  readonly taints?: readonly Taint[];
  /**
   * What one node offers to pods, such as `{ cpu: 3500m }`.
   *
   * @default unknown
   */
  readonly allocatable?: Readonly<Record<string, string | number>>;
}

export interface ExistingClusterOptions {
  /**
   * The cluster's nodes, in groups that you name. Synth proves the scheduling against them.
   *
   * @default unknown, so nothing is proved
   */
  readonly nodes?: Readonly<Record<string, DeclaredNodeGroup>>;
  /**
   * `none` if the nodes cannot reach the internet. Synth then refuses public images.
   *
   * @default unknown
   */
  readonly egress?: "nat" | "none";
}

export interface Resources {
  /**
   * What the scheduler sets aside for each pod, such as `{ cpu: 50m, memory: 64Mi }`.
   *
   * @default none
   */
  readonly requests?: Readonly<Record<string, string | number>>;
  /**
   * What a container may use at most.
   *
   * @default none
   */
  readonly limits?: Readonly<Record<string, string | number>>;
}

export interface NamespaceAccess {
  /**
   * Who may change everything in the namespace, role bindings included.
   *
   * @default nobody
   */
  readonly admin?: readonly string[];
  /**
   * Who may change its workloads and read its Secrets.
   *
   * @default nobody
   */
  readonly edit?: readonly string[];
  /**
   * Who may read all but its Secrets.
   *
   * @default nobody
   */
  readonly view?: readonly string[];
}

export interface GrantFields {
  /**
   * The role, such as roles/storage.objectViewer.
   */
  readonly role: string;
  /**
   * A storage bucket's name.
   *
   * @default none
   */
  readonly bucket?: string;
  /**
   * A secret's name in the cluster's project, or projects/PROJECT/secrets/NAME.
   *
   * @default none
   */
  readonly secret?: string;
  /**
   * A topic's name in the cluster's project, or projects/PROJECT/topics/NAME.
   *
   * @default none
   */
  readonly topic?: string;
  /**
   * A subscription's name in the cluster's project, or projects/PROJECT/subscriptions/NAME.
   *
   * @default none
   */
  readonly subscription?: string;
  /**
   * A project's ID, for a role on all of it.
   *
   * @default none
   */
  readonly project?: string;
}

export type Grant = OneOf<GrantFields, "bucket" | "secret" | "topic" | "subscription" | "project">;

export interface ServiceAccountOptions {
  /**
   * Gives the account's pods a cloud identity, with these roles on the cluster's project. The list may be empty.
   *
   * @default no cloud identity
   */
  readonly roles?: readonly string[];
  /**
   * Gives them a cloud identity with a role on one thing that exists already, or on another project.
   *
   * @default none
   */
  readonly grants?: readonly Grant[];
}

export interface SecretSourceFields {
  /**
   * A file with the value. Terraform reads it at each plan.
   *
   * @default none
   */
  readonly file?: string;
  /**
   * A secret in Secret Manager, as projects/PROJECT/secrets/NAME. Its latest version is read, unless /versions/N follows.
   *
   * @default none
   */
  readonly secretManager?: string;
}

export type SecretSource = OneOf<SecretSourceFields, "file" | "secretManager">;

export interface NamespaceOptions {
  /**
   * Labels of the namespace.
   *
   * @default none
   */
  readonly labels?: Readonly<Record<string, string>>;
  /**
   * Annotations of the namespace.
   *
   * @default none
   */
  readonly annotations?: Readonly<Record<string, string>>;
  /**
   * The Pod Security level that its pods must meet. `none` sets no level, so the cluster's own default holds.
   *
   * @default `baseline`
   */
  readonly podSecurity?: "privileged" | "baseline" | "restricted" | "none";
  /**
   * Stops any plan that would delete the namespace. To drop or rename it, deploy `false` first.
   *
   * @default the cluster's
   */
  readonly deletionProtection?: boolean;
  /**
   * The most that the namespace may use, such as `{ requests.cpu: 20, pods: 100 }`.
   *
   * @default none
   */
  readonly quota?: Readonly<Record<string, string | number>>;
  /**
   * The name of the ResourceQuota that holds `quota`.
   *
   * @default `quota`
   */
  readonly quotaName?: string;
  /**
   * The requests and limits of containers that state none.
   *
   * @default none
   */
  readonly defaultResources?: Resources;
  /**
   * Denies all traffic into its pods, except from your gateways and what proves a certificate's name.
   *
   * @default `false`
   */
  readonly isolation?: boolean;
  /**
   * Who gets Kubernetes' standard roles here, each as `user:NAME` or `group:NAME`.
   *
   * @default nobody
   */
  readonly access?: NamespaceAccess;
  /**
   * Service accounts to create, by name.
   *
   * @default none
   */
  readonly serviceAccounts?: Readonly<Record<string, ServiceAccountOptions>>;
  /**
   * Secrets to create, by name. Each says where the value of each key is. No value reaches the state, a plan or the output.
   *
   * @default none
   */
  readonly secrets?: Readonly<Record<string, Readonly<Record<string, SecretSource>>>>;
}

/** @internal */
export interface NamespaceSettings extends NamespaceOptions {
  readonly podSecurity: "privileged" | "baseline" | "restricted" | "none";
  readonly quotaName: string;
  readonly isolation: boolean;
}

export interface Toleration {
  /**
   * The key of the taint to accept.
   *
   * @default every key, with `operator: Exists`
   */
  readonly key?: string;
  /**
   * Whether the taint's value must match too.
   *
   * @default Equal
   */
  readonly operator?: "Equal" | "Exists";
  /**
   * The value that the taint must have, with `operator: Equal`.
   *
   * @default empty
   */
  readonly value?: string;
  /**
   * The effect of the taint to accept.
   *
   * @default every effect
   */
  readonly effect?: "NoSchedule" | "PreferNoSchedule" | "NoExecute" | "";
  /**
   * How long a pod stays after a NoExecute taint appears.
   *
   * @default for ever
   */
  readonly tolerationSeconds?: number;
}

export interface NodeSelectorRequirement {
  /**
   * The label to look at.
   */
  readonly key: string;
  /**
   * How the label is compared with `values`.
   */
  readonly operator: "In" | "NotIn" | "Exists" | "DoesNotExist" | "Gt" | "Lt";
  /**
   * What the label is compared with.
   *
   * @default none
   */
  readonly values?: readonly string[];
}

export interface NodeSelectorTerm {
  /**
   * What a node's labels must all meet.
   *
   * @default none
   */
  readonly matchExpressions?: readonly NodeSelectorRequirement[];
  /**
   * What a node's fields must all meet.
   *
   * @default none
   */
  readonly matchFields?: readonly NodeSelectorRequirement[];
}

export interface NodeSelector {
  /**
   * A node must meet one of these.
   */
  readonly nodeSelectorTerms: readonly NodeSelectorTerm[];
}

export interface PreferredSchedulingTerm {
  /**
   * How much the preference counts, from 1 to 100.
   */
  readonly weight: number;
  /**
   * The preference.
   */
  readonly preference: NodeSelectorTerm;
}

export interface NodeAffinity {
  /**
   * What must be met, or the pod stays Pending.
   *
   * @default none
   */
  readonly requiredDuringSchedulingIgnoredDuringExecution?: NodeSelector;
  /**
   * What the scheduler tries to meet.
   *
   * @default none
   */
  readonly preferredDuringSchedulingIgnoredDuringExecution?: readonly PreferredSchedulingTerm[];
}

export interface LabelSelectorRequirement {
  /**
   * The label to look at.
   */
  readonly key: string;
  /**
   * How the label is compared with `values`.
   */
  readonly operator: "In" | "NotIn" | "Exists" | "DoesNotExist";
  /**
   * What the label is compared with.
   *
   * @default none
   */
  readonly values?: readonly string[];
}

export interface LabelSelector {
  /**
   * Labels that must all be there.
   *
   * @default none
   */
  readonly matchLabels?: Readonly<Record<string, string>>;
  /**
   * What the labels must all meet.
   *
   * @default none
   */
  readonly matchExpressions?: readonly LabelSelectorRequirement[];
}

export interface PodAffinityTerm {
  /**
   * The node label whose values are the domains, such as kubernetes.io/hostname.
   */
  readonly topologyKey: string;
  /**
   * The pods that count.
   *
   * @default none
   */
  readonly labelSelector?: LabelSelector;
  /**
   * The namespaces of those pods, by name.
   *
   * @default this pod's
   */
  readonly namespaces?: readonly string[];
  /**
   * The namespaces of those pods, by label.
   *
   * @default this pod's
   */
  readonly namespaceSelector?: LabelSelector;
  /**
   * Labels on which those pods must agree with this one.
   *
   * @default none
   */
  readonly matchLabelKeys?: readonly string[];
  /**
   * Labels on which those pods must differ from this one.
   *
   * @default none
   */
  readonly mismatchLabelKeys?: readonly string[];
}

export interface WeightedPodAffinityTerm {
  /**
   * How much the preference counts, from 1 to 100.
   */
  readonly weight: number;
  /**
   * The preference.
   */
  readonly podAffinityTerm: PodAffinityTerm;
}

export interface PodAffinity {
  /**
   * What must be met, or the pod stays Pending.
   *
   * @default none
   */
  readonly requiredDuringSchedulingIgnoredDuringExecution?: readonly PodAffinityTerm[];
  /**
   * What the scheduler tries to meet.
   *
   * @default none
   */
  readonly preferredDuringSchedulingIgnoredDuringExecution?: readonly WeightedPodAffinityTerm[];
}

export interface Affinity {
  /**
   * Which nodes the pods run on.
   *
   * @default none
   */
  readonly nodeAffinity?: NodeAffinity;
  /**
   * Which pods they run beside.
   *
   * @default none
   */
  readonly podAffinity?: PodAffinity;
  /**
   * Which pods they keep away from.
   *
   * @default none
   */
  readonly podAntiAffinity?: PodAffinity;
}

export interface TopologySpreadConstraint {
  /**
   * How many more pods one domain may have than the emptiest.
   */
  readonly maxSkew: number;
  /**
   * The node label whose values are the domains, such as kubernetes.io/hostname.
   */
  readonly topologyKey: string;
  /**
   * Whether the spread is required.
   */
  readonly whenUnsatisfiable: "DoNotSchedule" | "ScheduleAnyway";
  /**
   * The pods that count.
   *
   * @default none
   */
  readonly labelSelector?: LabelSelector;
  /**
   * With fewer domains than this, the emptiest counts as empty.
   *
   * @default 1
   */
  readonly minDomains?: number;
  /**
   * Labels on which those pods must agree with this one.
   *
   * @default none
   */
  readonly matchLabelKeys?: readonly string[];
  /**
   * Whether only the nodes that the pod selects count.
   *
   * @default Honor
   */
  readonly nodeAffinityPolicy?: "Honor" | "Ignore";
  /**
   * Whether only the nodes whose taints it tolerates count.
   *
   * @default Ignore
   */
  readonly nodeTaintsPolicy?: "Honor" | "Ignore";
}

export interface Scheduling {
  /**
   * The pool to run on, by its key. The pods select it and tolerate each of its taints.
   *
   * @default any pool
   */
  readonly nodePool?: string | INodePool;
  /**
   * Labels that a node must have. `kubernetes.io/os: linux` is added.
   *
   * @default none
   */
  readonly nodeSelector?: Readonly<Record<string, string>>;
  /**
   * Taints that the pods accept.
   *
   * @default none
   */
  readonly tolerations?: readonly Toleration[];
  /**
   * Node and pod affinity, as in a pod spec.
   *
   * @default none
   */
  readonly affinity?: Affinity;
  /**
   * How the pods spread, as in a pod spec.
   *
   * @default none
   */
  readonly topologySpreadConstraints?: readonly TopologySpreadConstraint[];
}

export interface ChartWorkload {
  /**
   * How many pods it has.
   *
   * @default `1`
   */
  readonly replicas?: number;
  /**
   * What each of its pods requests.
   *
   * @default none
   */
  readonly resources?: Resources;
  /**
   * The labels of its pods, which affinity and spread constraints select by.
   *
   * @default none
   */
  readonly labels?: Readonly<Record<string, string>>;
}

/** @internal */
export interface ChartWorkloadSettings extends ChartWorkload {
  readonly replicas: number;
}

export interface PullSecret {
  /**
   * The name of the Secret to create.
   */
  readonly name: string;
  /**
   * A Docker config.json to fill it from. Its content reaches neither state nor plans.
   */
  readonly dockerConfigFile: string;
}

export interface HelmChartOptions {
  /**
   * The name of the Helm release.
   */
  readonly name: string;
  /**
   * A chart's folder or .tgz, an `oci://` reference, or a name in `repository`.
   */
  readonly chart: string;
  /**
   * The URL of the repository that has the chart.
   *
   * @default none
   */
  readonly repository?: string;
  /**
   * The chart's version. A chart that is not on disk needs one.
   *
   * @default that of the chart on disk
   */
  readonly version?: string;
  /**
   * The chart's values. They are merged last, over what `scheduling` writes.
   *
   * @default none
   */
  readonly values?: Readonly<Record<string, unknown>>;
  /**
   * Where the chart's pods run.
   *
   * @default as the chart has it
   */
  readonly scheduling?: Scheduling;
  /**
   * Each place in the values where the chart takes `nodeSelector`, `tolerations` and `imagePullSecrets`, such as `global`.
   *
   * @default the top
   */
  readonly schedulingAt?: readonly string[];
  /**
   * The chart's workloads by name, for the scheduling proof and the namespace's quota. They change no value.
   *
   * @default one pod, named after the release
   */
  readonly workloads?: Readonly<Record<string, ChartWorkload>>;
  /**
   * The images that the chart runs. The nodes are granted them, and synth checks that they are in reach.
   *
   * @default none
   */
  readonly images?: readonly string[];
  /**
   * Each is the name of a Secret that you provide, or a Secret to create.
   *
   * @default none
   */
  readonly imagePullSecrets?: readonly (string | PullSecret)[];
  /**
   * How long Helm waits for the pods. An autoscaler may have to add a node first.
   *
   * @default `900`
   */
  readonly timeoutSeconds?: number;
}

/** @internal */
export interface HelmChartSettings extends HelmChartOptions {
  readonly timeoutSeconds: number;
}
