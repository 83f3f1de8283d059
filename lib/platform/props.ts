// Written by `npm run generate` from the schemas.
import type { IResolvable } from "cdktf";
import type { OneOf } from "../core/one-of";
import type { DeclaredNodeGroup, KubeconfigOptions, NamespaceOptions } from "../kubernetes/props";
import type { ClusterOptions, ExistingGkeOptions, NetworkOptions, NodePoolOptions } from "../google/props";
import type { CertManagerOptions, IssuerOptions, PrivateKeyOptions } from "../cert-manager/props";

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

export interface PlatformCertificate {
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
  readonly namespaces?: Readonly<Record<string, NamespaceOptions>>;
  /**
   * How cert-manager is installed, and where its pods run.
   *
   * @default installed with Helm
   */
  readonly certManager?: CertManagerOptions;
  /**
   * The ClusterIssuers to create, by name.
   *
   * @default none
   */
  readonly issuers?: Readonly<Record<string, IssuerOptions>>;
  /**
   * The certificates to create, by name.
   *
   * @default none
   */
  readonly certificates?: Readonly<Record<string, PlatformCertificate>>;
  /**
   * Lets findings pass that do not apply to you. Write each as `code: reason` or `code@path: reason`.
   *
   * @default none
   */
  readonly acknowledge?: Readonly<Record<string, string>>;
}
