import * as z from "zod";
import { atSynth, matching, optional } from "../core/schema";
import { cidr } from "./schema";

export const DAYS = { mon: "MO", tue: "TU", wed: "WE", thu: "TH", fri: "FR", sat: "SA", sun: "SU" };
export const COMPONENTS = {
  apiserver: "APISERVER",
  scheduler: "SCHEDULER",
  "controller-manager": "CONTROLLER_MANAGER",
};
export const CHANNELS = { rapid: "RAPID", regular: "REGULAR", stable: "STABLE", extended: "EXTENDED" };

const keysOf = <T extends object>(table: T): (keyof T & string)[] => Object.keys(table) as (keyof T & string)[];
const components = z.array(z.enum(keysOf(COMPONENTS)));

const IN_LOCATION = "projects/[-\\w.:]+/locations/[-\\w]+";
const KEY = `${IN_LOCATION}/keyRings/[-\\w]+/cryptoKeys/[-\\w]+`;
const KEY_IN_WORDS = "projects/P/locations/REGION/keyRings/R/cryptoKeys/K";
const caPool = matching(new RegExp(`^${IN_LOCATION}/caPools/[-\\w]+$`), "projects/P/locations/REGION/caPools/NAME");
const keyVersions = z.array(
  matching(new RegExp(`^${KEY}/cryptoKeyVersions/\\d+$`), `${KEY_IN_WORDS}/cryptoKeyVersions/N`),
);

const keys = z.strictObject({
  secrets: optional(matching(new RegExp(`^${KEY}$`), KEY_IN_WORDS), "The KMS key for Secrets. GKE is granted its use."),
  clusterCa: optional(caPool, "The CA Service pool of the cluster's CA."),
  etcdApiCa: optional(caPool, "The pool of the CA between the API server and etcd."),
  etcdPeerCa: optional(caPool, "The pool of the CA between etcd's members."),
  aggregationCa: optional(caPool, "The pool of the CA for aggregated APIs."),
  serviceAccountSigning: optional(keyVersions, "KMS key versions that sign service account tokens."),
  serviceAccountVerification: optional(keyVersions, "Versions that verify them. Default: the signing ones."),
});
export type ControlPlaneKeys = Readonly<z.infer<typeof keys>>;

export const endpoint = atSynth(z.enum(["dns", "public", "private"]));
export type Endpoint = z.infer<typeof endpoint>;

export const auth = optional(
  atSynth(z.enum(["ephemeral-token", "gcloud-plugin", "token-in-state"])),
  "How Terraform signs in to the cluster. The other two serve google 6.x. Default: ephemeral-token.",
);
export type Auth = NonNullable<z.infer<typeof auth>>;

export const mode = optional(
  atSynth(z.enum(["standard", "autopilot"])),
  "Autopilot has no node pools. Default: standard.",
);

export const clusterOptions = z.strictObject({
  mode,
  endpoint: optional(endpoint, "How Terraform and kubectl connect. Default: dns, which IAM guards."),
  authorizedNetworks: optional(z.array(cidr), "Where Terraform runs. Required with `public` and `private`."),
  auth,
  releaseChannel: optional(z.enum(keysOf(CHANNELS)), "Default: regular."),
  version: optional(
    matching(/^1\.\d\d(\.\d+(-gke\.\d+)?)?$/, "a version such as 1.34 or 1.34.1-gke.1000"),
    "The least version of the control plane. Default: the channel's.",
  ),
  securityGroup: optional(
    matching(/^gke-security-groups@[-\w.]+$/, "gke-security-groups@ and your domain; GKE insists on that name"),
    "The group of all groups that `access` may name. Without it, GKE ignores Google groups.",
  ),
  gatewayApi: optional(
    atSynth(z.boolean()),
    "Runs GKE's Gateway controller, with its CRDs. Default: on where a solver needs it, and always on Autopilot.",
  ),
  maintenance: optional(
    z.strictObject({
      days: optional(z.array(z.enum(keysOf(DAYS))).min(1), "Default: [sat, sun]."),
      start: optional(matching(/^([01]?\d|2[0-3]):[0-5]\d$/, "a time of day such as 02:00"), "In UTC. Default: 02:00."),
      hours: optional(z.number().min(1).max(24), "How long each window lasts. Default: 6."),
    }),
    "When GKE may upgrade the cluster.",
  ),
  controlPlane: optional(
    z.strictObject({
      logs: optional(components, "Components whose logs go to Cloud Logging. Default: none."),
      metrics: optional(components, "Components whose metrics go to Cloud Monitoring. Default: none."),
      keys: optional(keys, "Ids of your own keys and CAs, in the cluster's region."),
    }),
    "Telemetry and keys of the control plane.",
  ),
});
export type ClusterOptions = Readonly<z.infer<typeof clusterOptions>>;
