// The format of platform.yaml, which is also the props of PlatformStack.
import * as z from "zod";
import { type CertificateOptions, certificateOptions } from "./cert-manager/certificate-options";
import { issuerName } from "./cert-manager/issuer";
import { type IssuerOptions, issuerOptions } from "./cert-manager/issuer-options";
import { certManagerOptions } from "./cert-manager/options";
import { acknowledgementFault } from "./core/acknowledgements";
import { atSynth, exactlyOne, matching, type OneOf, optional } from "./core/schema";
import { clusterOptions } from "./google/cluster-options";
import { existingGke } from "./google/existing-gke-cluster";
import { networkOptions } from "./google/network-options";
import { nodePoolOptions } from "./google/node-pool-options";
import { clusterName, location, project } from "./google/schema";
import { deletionProtection, existingClusterFacts, kubeconfig } from "./kubernetes/kubeconfig-cluster";
import { namespaceOptions } from "./kubernetes/namespace-options";
import { nodePoolKey } from "./kubernetes/scheduling/schema";
import { dnsLabel, objectName } from "./kubernetes/schema";

/** What `existingCluster` takes the place of. */
const NEW_CLUSTER_KEYS = ["project", "location", "network", "cluster", "nodePools"] as const;

const MOST_POOLS = 1000;

const state = z.strictObject({
  bucket: atSynth(matching(/^[a-z0-9][-a-z0-9_.]{1,220}[a-z0-9]$/, "a bucket's name, without gs://")).describe(
    "A Cloud Storage bucket that exists already.",
  ),
  prefix: optional(
    atSynth(matching(/^[^$%]*$/, "a path without $ or %")),
    "The folder in the bucket. Default: the stack's name.",
  ),
});

const existingCluster = exactlyOne(
  z.strictObject({
    kubeconfig: optional(kubeconfig, "Any cluster, by its kubeconfig."),
    gke: optional(existingGke, "A GKE cluster, by its name."),
    ...existingClusterFacts.shape,
  }),
  ["kubeconfig", "gke"],
);

const certificate = z.strictObject({
  namespace: dnsLabel.describe("Where the certificate and its Secret go."),
  issuer: atSynth(z.string()).describe("A key of `issuers`."),
  ...certificateOptions.shape,
});

const acknowledgements = z.record(z.string(), atSynth(z.string())).superRefine((reasons, context): void => {
  for (const [code, reason] of Object.entries(reasons)) {
    const message = acknowledgementFault(code, reason);
    if (message) context.addIssue({ code: "custom", path: [code], message, params: { structural: true, whole: true } });
  }
});

export const platformConfig = z
  .strictObject({
    name: clusterName.describe("The name of the stack and of the cluster."),
    project: optional(project, "The Google Cloud project's ID. Required, except with `existingCluster`."),
    location: optional(location, "A region, or a zone for a zonal cluster. Required, except with `existingCluster`."),
    state: optional(state, "Where Terraform keeps its state. Default: the file `terraform.NAME.tfstate`."),
    deletionProtection,
    network: optional(networkOptions, "Default: a new VPC with NAT."),
    cluster: optional(clusterOptions, "The GKE cluster."),
    nodePools: optional(
      z.record(nodePoolKey, nodePoolOptions),
      `By key, at most ${MOST_POOLS}. Default: one pool, \`general\`.`,
    ),
    existingCluster: optional(existingCluster, "Use this cluster, and build none."),
    namespaces: optional(z.record(dnsLabel, namespaceOptions), "By name. An entry `cert-manager` configures that one."),
    certManager: optional(certManagerOptions, "Installed unless you say otherwise."),
    issuers: optional(z.record(issuerName, issuerOptions), "ClusterIssuers, by name."),
    certificates: optional(z.record(objectName, certificate), "By name."),
    acknowledge: optional(
      acknowledgements,
      "Findings that do not apply to you, as `code: reason` or `code@path: reason`.",
    ),
  })
  .superRefine((config, context): void => {
    const refuse = (key: string, message: string): void =>
      context.addIssue({ code: "custom", path: [key], message, params: { structural: true, whole: true } });
    if (Object.keys(config.nodePools ?? {}).length > MOST_POOLS) {
      refuse("nodePools", `There are more than ${MOST_POOLS} pools. Spread them over more clusters.`);
    }
    for (const key of NEW_CLUSTER_KEYS) {
      if (config.existingCluster && config[key] !== undefined) {
        refuse(
          key,
          `\`${key}\` describes a new cluster, and \`existingCluster\` uses one as it is. Remove one of the two.`,
        );
      } else if (!config.existingCluster && config[key] === undefined && (key === "project" || key === "location")) {
        refuse(key, `\`${key}\` is required.`);
      }
    }
  });

export type PlatformConfig = z.infer<typeof platformConfig>;

export type PlatformStackProps = Readonly<
  Omit<PlatformConfig, "existingCluster" | "issuers" | "certificates"> & {
    existingCluster?: OneOf<z.infer<typeof existingCluster>, "kubeconfig" | "gke">;
    issuers?: Record<string, IssuerOptions>;
    certificates?: Record<string, CertificateOptions & { namespace: string; issuer: string }>;
  }
>;
