// Written by `npm run generate` from the schemas.
import type { IResolvable } from "cdktf";
import type { OneOf } from "../core/one-of";
import type { ChartWorkload, DeclaredNodeGroup, KubeconfigOptions, NamespaceAccess, PullSecret, Resources, Scheduling, SecretSource, ServiceAccountOptions } from "../kubernetes/props";
import type { ClusterOptions, ExistingGkeOptions, NetworkOptions, NodePoolOptions } from "../google/props";
import type { AcmeOptions, CaOptions, CertManagerOptions, CertificateAlertOptions, ExistingIssuerOptions, GatewayDnsOptions, PrivateCaOptions, PrivateKeyOptions, SelfSignedOptions } from "../cert-manager/props";

export interface StateOptions {
  /**
   * A Cloud Storage bucket that exists already.
   */
  readonly bucket: string;
  /**
   * The folder in the bucket.
   *
   * @default the stack's name
   */
  readonly prefix?: string;
}

export interface ExistingClusterFields {
  /**
   * Reaches any cluster through a kubeconfig.
   *
   * @default none
   */
  readonly kubeconfig?: KubeconfigOptions;
  /**
   * Finds a GKE cluster by its name.
   *
   * @default none
   */
  readonly gke?: ExistingGkeOptions;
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

export type ExistingCluster = OneOf<ExistingClusterFields, "kubeconfig" | "gke">;

export interface PlatformNamespace {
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
  /**
   * Someone else manages the namespace. The entry may then have only `secrets`.
   *
   * @default `false`, but `true` for only `secrets` in the namespace of a cert-manager that someone else installs
   */
  readonly existing?: boolean;
}

export interface PlatformIssuerFields {
  /**
   * Its name in the cluster.
   *
   * @default its key
   */
  readonly name?: string;
  /**
   * Makes it an Issuer, which serves this namespace alone.
   *
   * @default a ClusterIssuer
   */
  readonly namespace?: string;
  /**
   * Has each certificate sign itself. Write `{}`.
   *
   * @default none
   */
  readonly selfSigned?: SelfSignedOptions;
  /**
   * Signs with a self-signed root that is made in the cluster, as the Secret `NAME-root-ca`.
   *
   * @default none
   */
  readonly privateCa?: PrivateCaOptions;
  /**
   * Signs with a CA whose key pair you provide.
   *
   * @default none
   */
  readonly ca?: CaOptions;
  /**
   * Has an ACME server, such as Let's Encrypt, sign.
   *
   * @default none
   */
  readonly acme?: AcmeOptions;
  /**
   * Has Vault sign. It takes the fields of cert-manager's `spec.vault`.
   *
   * @default none
   */
  readonly vault?: Readonly<Record<string, unknown>>;
  /**
   * Has Venafi sign. It takes the fields of cert-manager's `spec.venafi`.
   *
   * @default none
   */
  readonly venafi?: Readonly<Record<string, unknown>>;
  /**
   * Names an issuer that someone else manages, so that certificates can use it. Nothing is created.
   *
   * @default none
   */
  readonly existing?: ExistingIssuerOptions;
  /**
   * Sends it and its certificates to the cluster as they are written: no solver gets our scheduling or identity, and no CA our `rotationPolicy`.
   *
   * @default `false`
   */
  readonly asFound?: boolean;
  /**
   * Stops any plan that would delete a private CA. To drop or rename one, deploy `false` first.
   *
   * @default the cluster's
   */
  readonly deletionProtection?: boolean;
}

export type PlatformIssuer = OneOf<PlatformIssuerFields, "selfSigned" | "privateCa" | "ca" | "acme" | "vault" | "venafi" | "existing">;

export interface PlatformCertificate {
  /**
   * Its name in the cluster.
   *
   * @default its key
   */
  readonly name?: string;
  /**
   * Where the certificate and its Secret go.
   */
  readonly namespace: string;
  /**
   * The key under `issuers` of the issuer that signs it.
   */
  readonly issuer: string;
  /**
   * The names that it is valid for. Quote a wildcard: `"*.example.com"`.
   *
   * @default none
   */
  readonly dnsNames?: readonly string[];
  /**
   * The addresses that it is valid for.
   *
   * @default none
   */
  readonly ipAddresses?: readonly string[];
  /**
   * The URIs that it is valid for, such as SPIFFE IDs.
   *
   * @default none
   */
  readonly uris?: readonly string[];
  /**
   * The email addresses that it is valid for.
   *
   * @default none
   */
  readonly emailAddresses?: readonly string[];
  /**
   * Other names that it is valid for, each with an `oid` and a `utf8Value`.
   *
   * @default none
   */
  readonly otherNames?: readonly Readonly<Record<string, unknown>>[];
  /**
   * The common name of its subject, of at most 64 bytes.
   *
   * @default none
   */
  readonly commonName?: string;
  /**
   * The rest of its subject, such as `organizations` and `countries`.
   *
   * @default none
   */
  readonly subject?: Readonly<Record<string, unknown>>;
  /**
   * Its whole subject in the form of LDAP, in place of `commonName` and `subject`.
   *
   * @default none
   */
  readonly literalSubject?: string;
  /**
   * Labels of the Certificate, by which a solver's `matchLabels` chooses it.
   *
   * @default none
   */
  readonly labels?: Readonly<Record<string, string>>;
  /**
   * Annotations of the Certificate.
   *
   * @default none
   */
  readonly annotations?: Readonly<Record<string, string>>;
  /**
   * The Secret that gets the key and the certificate.
   *
   * @default the certificate's name
   */
  readonly secretName?: string;
  /**
   * The `labels` and the `annotations` of that Secret.
   *
   * @default none
   */
  readonly secretTemplate?: Readonly<Record<string, unknown>>;
  /**
   * Adds a `jks` or a `pkcs12` keystore to that Secret.
   *
   * @default none
   */
  readonly keystores?: Readonly<Record<string, unknown>>;
  /**
   * Adds the key as `{ type: DER }`, or both parts as `{ type: CombinedPEM }`.
   *
   * @default none
   */
  readonly additionalOutputFormats?: readonly Readonly<Record<string, unknown>>[];
  /**
   * How long it is valid.
   *
   * @default 2160h, which is 90 days
   */
  readonly duration?: string;
  /**
   * How long before its end to renew it.
   *
   * @default a third of its lifetime
   */
  readonly renewBefore?: string;
  /**
   * The same as a share of its lifetime, for a CA that decides that.
   *
   * @default none
   */
  readonly renewBeforePercentage?: number;
  /**
   * The `policy` of renewal, and the `windows` of time that it may happen in.
   *
   * @default at any time
   */
  readonly renewal?: Readonly<Record<string, unknown>>;
  /**
   * The key, which is made in the cluster and never passes through Terraform.
   *
   * @default RSA of 2048 bits
   */
  readonly privateKey?: PrivateKeyOptions;
  /**
   * What its key may be used for.
   *
   * @default digital signature, key encipherment
   */
  readonly usages?: readonly ("signing" | "digital signature" | "content commitment" | "key encipherment" | "key agreement" | "data encipherment" | "cert sign" | "crl sign" | "encipher only" | "decipher only" | "any" | "server auth" | "client auth" | "code signing" | "email protection" | "s/mime" | "ipsec end system" | "ipsec tunnel" | "ipsec user" | "timestamping" | "ocsp signing" | "microsoft sgc" | "netscape sgc")[];
  /**
   * Whether it may sign other certificates.
   *
   * @default `false`
   */
  readonly isCA?: boolean | IResolvable;
  /**
   * The names that such a CA may sign, as `permitted` and `excluded`.
   *
   * @default none
   */
  readonly nameConstraints?: Readonly<Record<string, unknown>>;
  /**
   * How its request is signed.
   *
   * @default what fits the key
   */
  readonly signatureAlgorithm?: "SHA256WithRSA" | "SHA384WithRSA" | "SHA512WithRSA" | "ECDSAWithSHA256" | "ECDSAWithSHA384" | "ECDSAWithSHA512" | "PureEd25519";
  /**
   * Whether its request holds the `usages`.
   *
   * @default `true`
   */
  readonly encodeUsagesInRequest?: boolean | IResolvable;
  /**
   * How many of its past requests are kept.
   *
   * @default `1`
   */
  readonly revisionHistoryLimit?: number;
}

export interface PlatformGateway {
  /**
   * Where the Gateway goes.
   */
  readonly namespace: string;
  /**
   * The keys under `certificates` of what it serves, from any namespace.
   */
  readonly certificates: readonly string[];
  /**
   * Its GatewayClass. An address is reserved for `gke-l7-global-external-managed`, `gke-l7-gxlb`, `gke-l7-regional-external-managed` and `gke-l7-rilb`.
   *
   * @default `gke-l7-global-external-managed`
   */
  readonly class?: string;
  /**
   * The namespaces whose routes may attach to it over HTTPS.
   *
   * @default its own, and those of its certificates
   */
  readonly routesFrom?: readonly string[];
  /**
   * Points names at its address, with A records in Cloud DNS.
   *
   * @default none
   */
  readonly dns?: GatewayDnsOptions;
  /**
   * Stops any plan that would release its address. To drop or rename the gateway, deploy `false` first.
   *
   * @default the cluster's
   */
  readonly deletionProtection?: boolean;
}

export interface AlertOptions {
  /**
   * Alerts on a certificate that is not ready, or is past its renewal time.
   *
   * @default none
   */
  readonly certificates?: CertificateAlertOptions;
}

export interface PlatformChart {
  /**
   * The namespace to install into.
   */
  readonly namespace: string;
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
  /**
   * The keys of the charts that must be installed first.
   *
   * @default only cert-manager
   */
  readonly after?: readonly string[];
}

export interface AdoptOptions {
  /**
   * The GKE cluster.
   *
   * @default `false`
   */
  readonly cluster?: boolean;
  /**
   * The name that each pool has in GKE, by its key.
   *
   * @default none
   */
  readonly nodePools?: Readonly<Record<string, string>>;
  /**
   * Namespaces, each with its quota.
   *
   * @default none
   */
  readonly namespaces?: readonly string[];
  /**
   * cert-manager's Helm release.
   *
   * @default `false`
   */
  readonly certManager?: boolean;
  /**
   * Issuers, by key.
   *
   * @default none
   */
  readonly issuers?: readonly string[];
  /**
   * Certificates, by key.
   *
   * @default none
   */
  readonly certificates?: readonly string[];
}

export interface PlatformStackProps {
  /**
   * The name of the stack, and of the cluster unless `cluster.name` gives another.
   */
  readonly name: string;
  /**
   * The Google Cloud project's ID. Required, except with `existingCluster`.
   *
   * @default none
   */
  readonly project?: string;
  /**
   * A region, or a zone for a zonal cluster. Required, except with `existingCluster`.
   *
   * @default none
   */
  readonly location?: string;
  /**
   * Google Cloud labels of every resource of the stack that takes labels.
   *
   * @default none
   */
  readonly labels?: Readonly<Record<string, string>>;
  /**
   * The bucket where Terraform keeps its state.
   *
   * @default the file `terraform.NAME.tfstate`
   */
  readonly state?: StateOptions;
  /**
   * Stops any plan that would delete the cluster, a namespace or a private CA.
   *
   * @default `true`
   */
  readonly deletionProtection?: boolean;
  /**
   * The network that the cluster runs in.
   *
   * @default a new VPC with NAT
   */
  readonly network?: NetworkOptions;
  /**
   * The settings of the GKE cluster.
   *
   * @default a hardened Standard cluster
   */
  readonly cluster?: ClusterOptions;
  /**
   * The cluster's node pools by key, at most 1000.
   *
   * @default one pool, `general`
   */
  readonly nodePools?: Readonly<Record<string, NodePoolOptions>>;
  /**
   * Uses a cluster that is there already, and builds none.
   *
   * @default none
   */
  readonly existingCluster?: ExistingCluster;
  /**
   * The namespaces to create, by name. An entry `cert-manager` configures the one that cert-manager runs in.
   *
   * @default none
   */
  readonly namespaces?: Readonly<Record<string, PlatformNamespace>>;
  /**
   * How cert-manager is installed, and where its pods run.
   *
   * @default installed with Helm
   */
  readonly certManager?: CertManagerOptions;
  /**
   * The issuers to create, by key.
   *
   * @default none
   */
  readonly issuers?: Readonly<Record<string, PlatformIssuer>>;
  /**
   * The certificates to create, by key.
   *
   * @default none
   */
  readonly certificates?: Readonly<Record<string, PlatformCertificate>>;
  /**
   * The Gateways that serve those certificates, by name.
   *
   * @default none
   */
  readonly gateways?: Readonly<Record<string, PlatformGateway>>;
  /**
   * Alerts in Cloud Monitoring.
   *
   * @default none
   */
  readonly alerts?: AlertOptions;
  /**
   * Other Helm charts to install, by the name of their release.
   *
   * @default none
   */
  readonly charts?: Readonly<Record<string, PlatformChart>>;
  /**
   * Any other manifests. Each entry is one Helm release: a list of objects, or the path of a YAML file.
   *
   * @default none
   */
  readonly objects?: Readonly<Record<string, string | readonly Readonly<Record<string, unknown>>[]>>;
  /**
   * What exists already, and is to be taken over. `gke-platform import` writes this. Remove it after the first deploy.
   *
   * @default none
   */
  readonly adopt?: AdoptOptions;
  /**
   * Lets findings pass that do not apply to you. Write each as `code: reason` or `code@path: reason`.
   *
   * @default none
   */
  readonly acknowledge?: Readonly<Record<string, string>>;
}
