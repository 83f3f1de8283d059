import * as z from "zod";
import { atSynth, count, defaulted, named, nonEmptyText, onChange, optional } from "../../core/schema/building-blocks";
import { nodePoolKey, taints } from "../scheduling/schema";
import { labels, resourceList } from "../schema";

export const PROTECTED_BY_DEFAULT = true;

export const deletionProtection = defaulted(
  atSynth(z.boolean()),
  "Stops any plan that would delete the cluster, a namespace or a private CA.",
  PROTECTED_BY_DEFAULT,
);

export const egress = atSynth(z.enum(["nat", "none"]));

const declaredGroup = z.strictObject({
  count: count(0).describe("How many such nodes there are, or can be."),
  labels: optional(labels, "The nodes' labels. `nodePool` selects the group by all of them."),
  taints: optional(taints, "The nodes' taints."),
  allocatable: optional(resourceList, "What one node offers to pods, such as `{ cpu: 3500m }`.", "unknown"),
});

/** What a user can tell us about a cluster that someone else built. */
export const existingClusterOptions = named(
  "ExistingClusterOptions",
  z.strictObject({
    nodes: optional(
      z.record(nodePoolKey, named("DeclaredNodeGroup", declaredGroup)),
      "The cluster's nodes, in groups that you name. Synth proves the scheduling against them.",
      "unknown, so nothing is proved",
    ),
    egress: optional(
      egress,
      "`none` if the nodes cannot reach the internet. Synth then refuses public images.",
      "unknown",
    ),
  }),
);

const ANOTHER_CLUSTER = "Only if it leads to another cluster, which is known by the uid of `kube-system`.";

export const kubeconfig = named(
  "KubeconfigOptions",
  z.strictObject({
    path: onChange(
      "stops at plan",
      nonEmptyText.describe("The kubeconfig file. `~` is the home folder."),
      ANOTHER_CLUSTER,
    ),
    context: onChange(
      "stops at plan",
      nonEmptyText.describe("The context to use. The current context is never assumed."),
      ANOTHER_CLUSTER,
    ),
  }),
);
