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
   * The TLS Secret with the CA's key pair, in cert-manager's namespace.
   */
  readonly secretName: string;
}

export interface CloudDnsSolverOptions {
  /**
   * The name of a public zone in Cloud DNS. cert-manager gets rights on it alone.
   */
  readonly zone: string;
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
   * @default the certificate's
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
   * Answers through this Gateway, given as `NAMESPACE/NAME` or as a map. It turns the Gateway API on.
   *
   * @default none
   */
  readonly gateway?: string | GatewayReference;
}

export type Http01SolverOptions = OneOf<Http01SolverFields, "ingressClass" | "gateway">;

export interface SolverFields {
  /**
   * Proves names with DNS records. A wildcard needs this.
   *
   * @default none
   */
  readonly cloudDns?: CloudDnsSolverOptions;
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
}

export type Solver = OneOf<SolverFields, "cloudDns" | "http01">;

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
   * How names are proved. The most specific solver that covers a name is used, and of equals the first.
   */
  readonly solvers: readonly Solver[];
}

export interface IssuerFields {
  /**
   * Has each certificate sign itself. Write `{}`.
   *
   * @default none
   */
  readonly selfSigned?: Readonly<Record<string, never>>;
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
   * Stops any plan that would delete a private CA. To drop or rename one, deploy `false` first.
   *
   * @default the cluster's
   */
  readonly deletionProtection?: boolean;
}

export type IssuerOptions = OneOf<IssuerFields, "selfSigned" | "privateCa" | "ca" | "acme">;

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
   * The common name of its subject, of at most 64 bytes.
   *
   * @default none
   */
  readonly commonName?: string;
  /**
   * The Secret that gets the key and the certificate.
   *
   * @default the certificate's name
   */
  readonly secretName?: string;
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
}
