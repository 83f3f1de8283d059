// The format of platform.yaml, which is also the props of PlatformStack.
import * as z from "zod";
import { certManagerOptions } from "../cert-manager/install/schema";
import { issuerName } from "../cert-manager/issuers/schema";
import { acknowledgementObjection } from "../core/findings/acknowledgements";
import { atSynth, exactlyOne, matching, named, onChange, optional } from "../core/schema/building-blocks";
import { existingGke } from "../google/cluster/existing-schema";
import { clusterOptions } from "../google/cluster/schema";
import { LABELS_RESTART_NODES } from "../google/cluster/settings/labels";
import { networkOptions } from "../google/network/schema";
import { nodePoolOptions } from "../google/node-pool/schema";
import { BUCKET, BUCKET_IN_WORDS, clusterName, location, project, resourceLabels } from "../google/schema";
import { deletionProtection, existingClusterOptions, kubeconfig } from "../kubernetes/cluster/schema";
import { RELEASE_NAME_LIMIT } from "../kubernetes/helm/schema";
import { nodePoolKey } from "../kubernetes/scheduling/schema";
import { dnsLabel, objectName } from "../kubernetes/schema";
import { adoptOptions } from "./adoption";
import {
  alertsEntry,
  certificateEntry,
  chartEntry,
  gatewayEntry,
  issuerEntry,
  namespaceEntry,
  objectsEntry,
} from "./entries";

/** What `existingCluster` takes the place of. */
const NEW_CLUSTER_KEYS = ["project", "location", "network", "cluster", "nodePools"] as const;

const MOST_POOLS = 1000;

const state = named(
  "StateOptions",
  z.strictObject({
    bucket: atSynth(matching(BUCKET, BUCKET_IN_WORDS)).describe("A Cloud Storage bucket that exists already."),
    prefix: optional(
      atSynth(matching(/^[^$%]*$/, "a path without $ or %")),
      "The folder in the bucket.",
      "the stack's name",
    ),
  }),
);

const existingCluster = named(
  "ExistingCluster",
  exactlyOne(
    z.strictObject({
      kubeconfig: optional(kubeconfig, "Reaches any cluster through a kubeconfig."),
      gke: optional(existingGke, "Finds a GKE cluster by its name."),
      ...existingClusterOptions.shape,
    }),
    ["kubeconfig", "gke"],
  ),
);

const acknowledgements = z.record(z.string(), atSynth(z.string())).superRefine((reasons, context) => {
  for (const [code, reason] of Object.entries(reasons)) {
    const message = acknowledgementObjection(code, reason);
    if (message) context.addIssue({ code: "custom", path: [code], message, params: { structural: true, whole: true } });
  }
});

const keys = z
  .strictObject({
    name: onChange(
      "stops at plan",
      clusterName.describe("The name of the stack, and of the cluster unless `cluster.name` gives another."),
      "Where the state's place follows the name, it is another stack.",
    ),
    project: onChange(
      "stops at plan",
      optional(project, "The Google Cloud project's ID. Required, except with `existingCluster`."),
    ),
    location: onChange(
      "stops at plan",
      optional(location, "A region, or a zone for a zonal cluster. Required, except with `existingCluster`."),
    ),
    labels: onChange(
      "in place",
      optional(resourceLabels, "Google Cloud labels of every resource of the stack that takes labels."),
      LABELS_RESTART_NODES,
    ),
    state: optional(state, "The bucket where Terraform keeps its state.", "the file `terraform.NAME.tfstate`"),
    deletionProtection,
    network: optional(networkOptions, "The network that the cluster runs in.", "a new VPC with NAT"),
    cluster: optional(clusterOptions, "The settings of the GKE cluster.", "a hardened Standard cluster"),
    nodePools: optional(
      z.record(nodePoolKey, nodePoolOptions),
      `The cluster's node pools by key, at most ${MOST_POOLS}.`,
      "one pool, `general`",
    ),
    existingCluster: optional(existingCluster, "Uses a cluster that is there already, and builds none."),
    namespaces: optional(
      z.record(dnsLabel, namespaceEntry),
      "The namespaces to create, by name. An entry `cert-manager` configures the one that cert-manager runs in.",
    ),
    certManager: optional(
      certManagerOptions,
      "How cert-manager is installed, and where its pods run.",
      "installed with Helm",
    ),
    issuers: optional(z.record(issuerName, issuerEntry), "The issuers to create, by key."),
    certificates: optional(z.record(objectName, certificateEntry), "The certificates to create, by key."),
    gateways: optional(z.record(dnsLabel, gatewayEntry), "The Gateways that serve those certificates, by name."),
    alerts: optional(alertsEntry, "Alerts in Cloud Monitoring."),
    charts: optional(
      z.record(dnsLabel.max(RELEASE_NAME_LIMIT), chartEntry),
      "Other Helm charts to install, by the name of their release.",
    ),
    objects: optional(
      z.record(dnsLabel, objectsEntry),
      "Any other manifests. Each entry is one Helm release: a list of objects, or the path of a YAML file.",
    ),
    adopt: onChange(
      "no effect",
      optional(
        adoptOptions,
        "What exists already, and is to be taken over. `gke-platform import` writes this. Remove it after the first deploy.",
      ),
      "It matters only for what the state does not have yet.",
    ),
    acknowledge: optional(
      acknowledgements,
      "Lets findings pass that do not apply to you. Write each as `code: reason` or `code@path: reason`.",
    ),
  })
  .superRefine((config, context) => {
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

export const platformConfig = named("PlatformStackProps", keys);

/** What one file may say. It may be only a part of a config, so it is read by this and checked once it is merged. */
export const fileFormat = z.strictObject({
  extends: optional(
    z.array(z.string()),
    "The file that this one builds on, or a list of them. Later files win, and this one last.",
  ),
  ...keys.shape,
});
