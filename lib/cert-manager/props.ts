// Written by `npm run generate` from the schemas.
import type { IResolvable } from "cdktf";
import type { OneOf } from "../core/one-of";
import type { PullSecret, Resources, Scheduling } from "../kubernetes/props";

export interface ControllerOptions {
  /**
   * Its requests and limits. They replace the defaults whole.
   *
   * @default small requests and no limits
   */
  readonly resources?: Resources;
  /**
   * Where it runs. This replaces the shared `scheduling` whole.
   *
   * @default the shared `scheduling`
   */
  readonly scheduling?: Scheduling;
  /**
   * How many pods it has.
   *
   * @default `2`
   */
  readonly replicas?: number;
}

export interface WebhookOptions {
  /**
   * Its requests and limits. They replace the defaults whole.
   *
   * @default small requests and no limits
   */
  readonly resources?: Resources;
  /**
   * Where it runs. This replaces the shared `scheduling` whole.
   *
   * @default the shared `scheduling`
   */
  readonly scheduling?: Scheduling;
  /**
   * How many pods it has.
   *
   * @default `3`
   */
  readonly replicas?: number;
}

export interface CainjectorOptions {
  /**
   * Its requests and limits. They replace the defaults whole.
   *
   * @default small requests and no limits
   */
  readonly resources?: Resources;
  /**
   * Where it runs. This replaces the shared `scheduling` whole.
   *
   * @default the shared `scheduling`
   */
  readonly scheduling?: Scheduling;
  /**
   * How many pods it has.
   *
   * @default `2`
   */
  readonly replicas?: number;
}

export interface PodOptions {
  /**
   * Its requests and limits. They replace the defaults whole.
   *
   * @default small requests and no limits
   */
  readonly resources?: Resources;
  /**
   * Where it runs. This replaces the shared `scheduling` whole.
   *
   * @default the shared `scheduling`
   */
  readonly scheduling?: Scheduling;
}

export interface CertManagerOptions {
  /**
   * `false` uninstalls cert-manager, and keeps its namespace, Secrets and CRDs.
   *
   * @default `true`
   */
  readonly enabled?: boolean;
  /**
   * Who installs it: the Helm chart, Red Hat's operator, or with `none` someone else.
   *
   * @default `helm`
   */
  readonly installer?: "helm" | "openshift-operator" | "none";
  /**
   * The namespace that it runs in, where ClusterIssuers have their Secrets.
   *
   * @default `cert-manager`
   */
  readonly namespace?: string;
  /**
   * The name of its Helm release.
   *
   * @default `cert-manager`
   */
  readonly releaseName?: string;
  /**
   * Gives the chart only what is written here, and none of our own values, such as replicas, requests and CRDs.
   *
   * @default `false`
   */
  readonly asFound?: boolean;
  /**
   * The version of the chart and its images. 1.20 and 1.21 are supported.
   *
   * @default `v1.21.3`
   */
  readonly version?: string;
  /**
   * The version of the OpenShift operator, so that synth can refuse what it lacks.
   *
   * @default unknown
   */
  readonly operatorVersion?: string;
  /**
   * Where the chart is: a folder, a .tgz or an `oci://` reference.
   *
   * @default the official chart
   */
  readonly chart?: string;
  /**
   * A mirror that has all five images, each as `REGISTRY/cert-manager-NAME`.
   *
   * @default quay.io/jetstack
   */
  readonly imageRegistry?: string;
  /**
   * For all five workloads. Each is the name of a Secret that you provide, or a Secret to create wherever pods need it.
   *
   * @default none
   */
  readonly imagePullSecrets?: readonly (string | PullSecret)[];
  /**
   * Where all five workloads run.
   *
   * @default any Linux node without a taint
   */
  readonly scheduling?: Scheduling;
  /**
   * The controller, which issues and renews certificates.
   *
   * @default the defaults of its keys
   */
  readonly controller?: ControllerOptions;
  /**
   * The webhook, which checks each issuer and certificate.
   *
   * @default the defaults of its keys
   */
  readonly webhook?: WebhookOptions;
  /**
   * The CA injector, which lets the API server trust the webhook.
   *
   * @default the defaults of its keys
   */
  readonly cainjector?: CainjectorOptions;
  /**
   * The Job that waits for the webhook to work.
   *
   * @default the defaults of its keys
   */
  readonly startupapicheck?: PodOptions;
  /**
   * The pods that answer HTTP-01 challenges.
   *
   * @default the defaults of its keys
   */
  readonly solver?: PodOptions;
  /**
   * Raw chart values, merged last. The rules see the merged result.
   *
   * @default none
   */
  readonly values?: Readonly<Record<string, unknown>>;
}

/** @internal */
export interface CertManagerSettings extends CertManagerOptions {
  readonly enabled: boolean;
  readonly installer: "helm" | "openshift-operator" | "none";
  readonly namespace: string;
  readonly releaseName: string;
  readonly asFound: boolean;
}

export interface SelfSignedOptions {
  /**
   * Where its certificates say that the revocation list is.
   *
   * @default none
   */
  readonly crlDistributionPoints?: readonly string[];
}

export interface PrivateCaOptions {
  /**
   * The common name of the root certificate.
   *
   * @default the issuer's name
   */
  readonly commonName?: string;
  /**
   * The root's lifetime. It keeps its key when it is renewed.
   *
   * @default `87600h`
   */
  readonly duration?: string;
}

/** @internal */
export interface PrivateCaSettings extends PrivateCaOptions {
  readonly duration: string;
}

export interface CaOptions {
  /**
   * The TLS Secret with the CA's key pair, in the issuer's namespace or else in cert-manager's.
   */
  readonly secretName: string;
  /**
   * Where its certificates say that the revocation list is.
   *
   * @default none
   */
  readonly crlDistributionPoints?: readonly string[];
  /**
   * The OCSP servers that its certificates name.
   *
   * @default none
   */
  readonly ocspServers?: readonly string[];
  /**
   * Where its certificates say that the CA's own certificate is.
   *
   * @default none
   */
  readonly issuingCertificateURLs?: readonly string[];
}

export interface ExternalAccountBinding {
  /**
   * The ID of the key that the CA gave you.
   */
  readonly keyID: string;
  /**
   * The `name` and the `key` of the Secret with that key, in base64url.
   */
  readonly keySecretRef: Readonly<Record<string, unknown>>;
  /**
   * cert-manager ignores this.
   *
   * @default HS256
   */
  readonly keyAlgorithm?: "HS256" | "HS384" | "HS512";
}

export interface CloudDnsSolverOptions {
  /**
   * The name of a public zone in Cloud DNS. cert-manager gets rights on it alone.
   *
   * @default any zone of the project, with rights on all of them
   */
  readonly zone?: string;
  /**
   * The project that has the zone.
   *
   * @default the cluster's
   */
  readonly project?: string;
}

export interface GatewayReference {
  /**
   * The Gateway's name.
   */
  readonly name: string;
  /**
   * The Gateway's namespace.
   *
   * @default that of your gateway of this name, or else the certificate's
   */
  readonly namespace?: string;
  /**
   * The one listener to answer on.
   *
   * @default all of them
   */
  readonly sectionName?: string;
}

export interface Http01SolverFields {
  /**
   * Answers through an Ingress of this class.
   *
   * @default none
   */
  readonly ingressClass?: string;
  /**
   * Answers through this Gateway: a key of `gateways`, `NAMESPACE/NAME`, or a map. It turns the Gateway API on.
   *
   * @default none
   */
  readonly gateway?: string | GatewayReference;
  /**
   * The fields of cert-manager's `http01.ingress`, such as the `name` of an Ingress that you have.
   *
   * @default none
   */
  readonly ingress?: Readonly<Record<string, unknown>>;
  /**
   * The fields of cert-manager's `http01.gatewayHTTPRoute`.
   *
   * @default none
   */
  readonly gatewayHTTPRoute?: Readonly<Record<string, unknown>>;
}

export type Http01SolverOptions = OneOf<Http01SolverFields, "ingressClass" | "gateway" | "ingress" | "gatewayHTTPRoute">;

export interface SolverFields {
  /**
   * Proves names with DNS records. A wildcard needs this.
   *
   * @default none
   */
  readonly cloudDns?: CloudDnsSolverOptions;
  /**
   * Proves names through any DNS provider. It takes the fields of cert-manager's `dns01`, such as `cloudflare` or `route53`.
   *
   * @default none
   */
  readonly dns01?: Readonly<Record<string, unknown>>;
  /**
   * Proves names over HTTP, with a pod beside the certificate.
   *
   * @default none
   */
  readonly http01?: Http01SolverOptions;
  /**
   * Uses the solver for these domains and the names under them.
   *
   * @default every name
   */
  readonly dnsZones?: readonly string[];
  /**
   * Uses the solver for exactly these names.
   *
   * @default every name
   */
  readonly dnsNames?: readonly string[];
  /**
   * Uses the solver for the certificates that have these `labels`.
   *
   * @default every certificate
   */
  readonly matchLabels?: Readonly<Record<string, string>>;
  /**
   * Waits this long, and does not first check the answer itself. For a cluster that cannot see its own public names.
   *
   * @default none
   */
  readonly waitInsteadOfSelfCheck?: string;
}

export type Solver = OneOf<SolverFields, "cloudDns" | "dns01" | "http01">;

export interface AcmeOptions {
  /**
   * `production` or `staging` for Let's Encrypt, or the directory URL of another server.
   */
  readonly server: string;
  /**
   * The contact address of the ACME account.
   *
   * @default none
   */
  readonly email?: string;
  /**
   * The PEM certificates of the CAs that a private server is trusted by.
   *
   * @default the public CAs
   */
  readonly caBundle?: string;
  /**
   * Trusts any server. Only for tests.
   *
   * @default `false`
   */
  readonly skipTLSVerify?: boolean | IResolvable;
  /**
   * Ties the ACME account to your account with the CA. ZeroSSL and Google's public CA need it.
   *
   * @default none
   */
  readonly externalAccountBinding?: ExternalAccountBinding;
  /**
   * The Secret with the account's key. cert-manager makes it if it is missing.
   *
   * @default NAME-acme-account
   */
  readonly accountSecretName?: string;
  /**
   * The key in that Secret.
   *
   * @default tls.key
   */
  readonly accountSecretKey?: string;
  /**
   * Waits for that Secret, and never makes a new account.
   *
   * @default `false`
   */
  readonly disableAccountKeyGeneration?: boolean | IResolvable;
  /**
   * The kind of certificate to order, such as `shortlived`.
   *
   * @default the server's
   */
  readonly profile?: string;
  /**
   * The common name of the root whose chain to prefer.
   *
   * @default the server's first
   */
  readonly preferredChain?: string;
  /**
   * Asks the server for each certificate's `duration`.
   *
   * @default `false`
   */
  readonly enableDurationFeature?: boolean | IResolvable;
  /**
   * How names are proved. The most specific solver that covers a name is used, and of equals the first.
   */
  readonly solvers: readonly Solver[];
}

export interface ExistingIssuerOptions {
  /**
   * Its kind.
   *
   * @default ClusterIssuer, or with `namespace` Issuer
   */
  readonly kind?: string;
  /**
   * The API group of that kind.
   *
   * @default cert-manager.io
   */
  readonly group?: string;
}

export interface IssuerFields {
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

export type IssuerOptions = OneOf<IssuerFields, "selfSigned" | "privateCa" | "ca" | "acme" | "vault" | "venafi" | "existing">;

export interface PrivateKeyOptions {
  /**
   * The key's algorithm.
   *
   * @default RSA
   */
  readonly algorithm?: "RSA" | "ECDSA" | "Ed25519";
  /**
   * The key's size in bits.
   *
   * @default 2048 for RSA, 256 for ECDSA
   */
  readonly size?: number;
  /**
   * The key's format in the Secret.
   *
   * @default PKCS1
   */
  readonly encoding?: "PKCS1" | "PKCS8";
  /**
   * Whether a renewal makes a new key.
   *
   * @default Always, but Never for a CA
   */
  readonly rotationPolicy?: "Always" | "Never";
}

export interface CertificateOptions {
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

export interface GatewayDnsOptions {
  /**
   * The name of a zone in Cloud DNS that exists already.
   */
  readonly zone: string;
  /**
   * The project that has the zone.
   *
   * @default the cluster's
   */
  readonly project?: string;
  /**
   * The names to write records for.
   *
   * @default the `dnsNames` of its certificates
   */
  readonly names?: readonly string[];
  /**
   * Takes over a name that has a record already. Without it, the plan stops.
   *
   * @default `false`
   */
  readonly overwrite?: boolean;
}

/** @internal */
export interface GatewayDnsSettings extends GatewayDnsOptions {
  readonly overwrite: boolean;
}

export interface GatewayOptions {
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

/** @internal */
export interface GatewaySettings extends GatewayOptions {
  readonly class: string;
  readonly dns?: GatewayDnsSettings;
}

export interface CertificateAlertOptions {
  /**
   * The notification channels of Cloud Monitoring that are told.
   *
   * @default none, so an alert shows only in the console
   */
  readonly channels?: readonly string[];
  /**
   * How long a fault must last. A first order through a new load balancer can take a quarter of an hour.
   *
   * @default `30`
   */
  readonly afterMinutes?: number;
}

/** @internal */
export interface CertificateAlertSettings extends CertificateAlertOptions {
  readonly afterMinutes: number;
}
