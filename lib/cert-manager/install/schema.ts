import * as z from "zod";
import { listOf } from "../../core/findings/wording";
import {
  asFound,
  atSynth,
  count,
  defaulted,
  matching,
  named,
  onChange,
  optional,
} from "../../core/schema/building-blocks";
import { chartLocation, imageLocation, imagePullSecrets, RELEASE_NAME_LIMIT } from "../../kubernetes/helm/schema";
import { scheduling } from "../../kubernetes/scheduling/schema";
import { dnsLabel, resources } from "../../kubernetes/schema";
import { DEFAULT_NAMESPACE, DEFAULT_VERSION, RELEASE_NAME, SUPPORTED_VERSIONS } from "../components";
import { rawValues } from "./raw-values";

export const DEFAULT_REPLICAS = { controller: 2, webhook: 3, cainjector: 2 };

const pod = {
  resources: optional(
    resources,
    "Its requests and limits. They replace the defaults whole.",
    "small requests and no limits",
  ),
  scheduling: optional(
    scheduling,
    "Where it runs. This replaces the shared `scheduling` whole.",
    "the shared `scheduling`",
  ),
};
const podOptions = named("PodOptions", z.strictObject(pod));

const deployment = (name: string, replicas: number): z.ZodType =>
  named(
    name,
    z.strictObject({ ...pod, replicas: optional(count(1, 100), "How many pods it has.", `\`${replicas}\``) }),
  );

const AS_BELOW = "the defaults of its keys";

export const certManagerOptions = named(
  "CertManagerOptions",
  z.strictObject({
    enabled: defaulted(
      atSynth(z.boolean()),
      "`false` uninstalls cert-manager, and keeps its namespace, Secrets and CRDs.",
      true,
    ),
    installer: defaulted(
      atSynth(z.enum(["helm", "openshift-operator", "none"])),
      "Who installs it: the Helm chart, Red Hat's operator, or with `none` someone else.",
      "helm",
    ),
    namespace: onChange(
      "stops at plan",
      defaulted(
        atSynth(dnsLabel),
        "The namespace that it runs in, where ClusterIssuers have their Secrets.",
        DEFAULT_NAMESPACE,
      ),
      "With `installer: none` it changes, and the issuers and certificates are created again.",
    ),
    releaseName: onChange(
      "stops at plan",
      defaulted(atSynth(dnsLabel.max(RELEASE_NAME_LIMIT)), "The name of its Helm release.", RELEASE_NAME),
    ),
    asFound: onChange(
      "in place",
      asFound(
        "Gives the chart only what is written here, and none of our own values, such as replicas, requests and CRDs.",
      ),
      "Its pods restart.",
    ),
    version: optional(
      matching(/^v?\d+\.\d+\.\d+(-[\w.]+)?$/, `a whole version, such as ${DEFAULT_VERSION}`),
      `The version of the chart and its images. ${listOf(Object.keys(SUPPORTED_VERSIONS))} are supported.`,
      `\`${DEFAULT_VERSION}\``,
    ),
    operatorVersion: optional(
      matching(/^v?\d+\.\d+(\.\d+)?$/, "a version such as 1.18"),
      "The version of the OpenShift operator, so that synth can refuse what it lacks.",
      "unknown",
    ),
    chart: optional(
      chartLocation,
      "Where the chart is: a folder, a .tgz or an `oci://` reference.",
      "the official chart",
    ),
    imageRegistry: optional(
      imageLocation.regex(
        /^[A-Za-z0-9][-A-Za-z0-9.]*(:\d+)?(\/[a-z0-9][-a-z0-9._]*)*\/?$/,
        "Write a host and a path, with no https:// and no tag.",
      ),
      "A mirror that has all five images, each as `REGISTRY/cert-manager-NAME`.",
      "quay.io/jetstack",
    ),
    imagePullSecrets: optional(
      imagePullSecrets,
      "For all five workloads. Each is the name of a Secret that you provide, or a Secret to create wherever pods need it.",
    ),
    scheduling: optional(scheduling, "Where all five workloads run.", "any Linux node without a taint"),
    controller: optional(
      deployment("ControllerOptions", DEFAULT_REPLICAS.controller),
      "The controller, which issues and renews certificates.",
      AS_BELOW,
    ),
    webhook: optional(
      deployment("WebhookOptions", DEFAULT_REPLICAS.webhook),
      "The webhook, which checks each issuer and certificate.",
      AS_BELOW,
    ),
    cainjector: optional(
      deployment("CainjectorOptions", DEFAULT_REPLICAS.cainjector),
      "The CA injector, which lets the API server trust the webhook.",
      AS_BELOW,
    ),
    startupapicheck: optional(podOptions, "The Job that waits for the webhook to work.", AS_BELOW),
    solver: optional(podOptions, "The pods that answer HTTP-01 challenges.", AS_BELOW),
    values: optional(rawValues, "Raw chart values, merged last. The rules see the merged result."),
  }),
);
