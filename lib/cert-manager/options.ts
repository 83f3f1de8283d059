import * as z from "zod";
import { atSynth, count, matching, nonEmptyText, optional } from "../core/schema";
import type { ICluster } from "../kubernetes/cluster";
import { scheduling } from "../kubernetes/scheduling/schema";
import { objectName, resources } from "../kubernetes/schema";
import { type Component, DEFAULT_VERSION } from "./components";
import { rawValues } from "./raw-values";

const pod = z.strictObject({
  resources: optional(resources, "Replaces the default requests, whole."),
  scheduling: optional(scheduling, "Replaces the shared `scheduling`, whole."),
});

const deployment = (
  replicas: number,
): z.ZodObject<typeof pod.shape & { replicas: z.ZodOptional<z.ZodNumber> }, z.core.$strict> =>
  pod.extend({ replicas: optional(count(1, 100), `Default: ${replicas}.`) });

export const DEFAULT_REPLICAS = { controller: 2, webhook: 3, cainjector: 2, startupapicheck: 1, solver: 1 };

const pullSecret = z.strictObject({
  name: atSynth(objectName).describe("The Secret's name."),
  dockerConfigFile: nonEmptyText.describe("A Docker config.json to fill it from. It reaches neither state nor plans."),
});
export type PullSecret = z.infer<typeof pullSecret>;

export const certManagerOptions = z.strictObject({
  enabled: optional(
    atSynth(z.boolean()),
    "`false` uninstalls it, and keeps its namespace, Secrets and CRDs. Default: true.",
  ),
  installer: optional(
    atSynth(z.enum(["helm", "openshift-operator", "none"])),
    "`none` uses a cert-manager that is in the cluster already. Default: helm.",
  ),
  version: optional(
    matching(/^v?\d+\.\d+\.\d+(-[\w.]+)?$/, `a whole version, such as ${DEFAULT_VERSION}`),
    `1.20 and 1.21 are supported. Default: ${DEFAULT_VERSION}.`,
  ),
  operatorVersion: optional(
    matching(/^v?\d+\.\d+(\.\d+)?$/, "a version such as 1.18"),
    "The OpenShift operator's version, so that synth can refuse what it lacks. Default: unknown.",
  ),
  chart: optional(nonEmptyText, "A path, or an `oci://` reference. Default: the official chart."),
  imageRegistry: optional(
    matching(
      /^[A-Za-z0-9][-A-Za-z0-9.]*(:\d+)?(\/[a-z0-9][-a-z0-9._]*)*\/?$/,
      "a host and a path, with no https:// and no tag",
    ),
    "Where all five images are, each as `REGISTRY/cert-manager-NAME`. Default: quay.io/jetstack.",
  ),
  imagePullSecrets: optional(
    z.array(z.union([objectName, pullSecret])),
    "For all five workloads: the name of a Secret that you provide, or a Secret to create wherever pods need it.",
  ),
  scheduling: optional(scheduling, "Where all five workloads run. Default: any Linux node without a taint."),
  controller: optional(deployment(DEFAULT_REPLICAS.controller), "The controller's Deployment."),
  webhook: optional(deployment(DEFAULT_REPLICAS.webhook), "The webhook's Deployment."),
  cainjector: optional(deployment(DEFAULT_REPLICAS.cainjector), "The CA injector's Deployment."),
  startupapicheck: optional(pod, "The Job that waits for the webhook to work."),
  solver: optional(pod, "The pods that answer HTTP-01 challenges."),
  values: optional(rawValues, "Raw chart values, merged last. Rules see the merged result."),
});

/** The options with each pool named by its key. */
export type CertManagerSettings = Readonly<z.infer<typeof certManagerOptions>>;
export type SchedulingSettings = z.infer<typeof scheduling>;

export interface Scheduling extends Omit<SchedulingSettings, "nodePool"> {
  /** A `NodePool`, or the key of a pool or of a declared node group. */
  readonly nodePool?: string | { readonly key: string; readonly cluster: ICluster };
}

type WithPools<T> = Omit<T, "scheduling"> & { readonly scheduling?: Scheduling };

export type CertManagerOptions = WithPools<Omit<CertManagerSettings, Component>> & {
  readonly [C in Component]?: WithPools<NonNullable<CertManagerSettings[C]>>;
};
