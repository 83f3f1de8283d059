import * as z from "zod";
import { withoutPassword } from "../../core/passwords";
import { atSynth, count, defaulted, named, nonEmptyText, optional } from "../../core/schema/building-blocks";
import { scheduling } from "../scheduling/schema";
import { dnsLabel, labels, objectName, resources } from "../schema";

export const RELEASE_NAME_LIMIT = 53;

export const chartLocation = withoutPassword("Sign in with `helm registry login`, or put the chart on disk.").regex(
  /\S/,
  "Write some text.",
);
export const imageLocation = withoutPassword("A registry's password goes in a file under `imagePullSecrets`.");

const pullSecret = z.strictObject({
  name: atSynth(objectName).describe("The name of the Secret to create."),
  dockerConfigFile: nonEmptyText.describe(
    "A Docker config.json to fill it from. Its content reaches neither state nor plans.",
  ),
});

export const imagePullSecrets = z.array(z.union([objectName, named("PullSecret", pullSecret)]));

export const chartWorkload = named(
  "ChartWorkload",
  z.strictObject({
    replicas: defaulted(count(0), "How many pods it has.", 1),
    resources: optional(resources, "What each of its pods requests."),
    labels: optional(labels, "The labels of its pods, which affinity and spread constraints select by."),
  }),
);

export const helmChartOptions = named(
  "HelmChartOptions",
  z.strictObject({
    name: dnsLabel.max(RELEASE_NAME_LIMIT).describe("The name of the Helm release."),
    chart: chartLocation.describe("A chart's folder or .tgz, an `oci://` reference, or a name in `repository`."),
    repository: optional(
      chartLocation.regex(/^[a-z]+:\/\/\S+$/, "Write a URL."),
      "The URL of the repository that has the chart.",
    ),
    version: optional(
      nonEmptyText,
      "The chart's version. A chart that is not on disk needs one.",
      "that of the chart on disk",
    ),
    values: optional(z.looseObject({}), "The chart's values. They are merged last, over what `scheduling` writes."),
    scheduling: optional(scheduling, "Where the chart's pods run.", "as the chart has it"),
    schedulingAt: optional(
      atSynth(z.array(atSynth(nonEmptyText)).min(1)),
      "Each place in the values where the chart takes `nodeSelector`, `tolerations` and `imagePullSecrets`, such as `global`.",
      "the top",
    ),
    workloads: optional(
      z.record(dnsLabel, chartWorkload),
      "The chart's workloads by name, for the scheduling proof and the namespace's quota. They change no value.",
      "one pod, named after the release",
    ),
    images: optional(
      z.array(imageLocation.regex(/^\S+$/, "Write an image's reference.")),
      "The images that the chart runs. The nodes are granted them, and synth checks that they are in reach.",
    ),
    imagePullSecrets: optional(
      imagePullSecrets,
      "Each is the name of a Secret that you provide, or a Secret to create.",
    ),
    timeoutSeconds: defaulted(
      count(1),
      "How long Helm waits for the pods. An autoscaler may have to add a node first.",
      900,
    ),
  }),
);
