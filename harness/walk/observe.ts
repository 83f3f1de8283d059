// What the simulated cloud and the cluster hold, in a form that two sandboxes can be compared in.
import { valueAt } from "../../lib/core/key-paths";
import { isRecord } from "../../lib/core/terraform/tokens";
import { POOL_LABEL } from "../../lib/google/catalog/node-facts";
import { UNLIMITED } from "../../lib/google/cluster/settings/auto-provisioning";
import { hasStatus } from "../../lib/tools/kube-api/client";
import type { KubernetesObject } from "../../lib/tools/kube-api/types";
import type { SimulatedCluster } from "../../lib/tools/sandbox/cluster/simulated-cluster";
import { ASSUMED } from "../../lib/tools/sandbox/existing";
import type { Store } from "../../lib/tools/sandbox/google/api";
import { withClusterDefaults } from "../../lib/tools/sandbox/google/gke-defaults";
import { withValue } from "./configs";

const COLLECTIONS = [
  ...["namespaces", "resourcequotas", "limitranges", "serviceaccounts"].map((name) => `/api/v1/${name}`),
  "/api/v1/secrets?type=kubernetes.io/dockerconfigjson",
  "/api/v1/secrets?type=Opaque",
  "/api/v1/services?spec.type=ExternalName",
  "/apis/scheduling.k8s.io/v1/priorityclasses",
  "/apis/monitoring.googleapis.com/v1/podmonitorings",
  ...["gateways", "httproutes", "referencegrants"].map((name) => `/apis/gateway.networking.k8s.io/v1beta1/${name}`),
  "/apis/apps/v1/deployments",
  "/apis/policy/v1/poddisruptionbudgets",
  "/apis/networking.k8s.io/v1/networkpolicies",
  "/apis/rbac.authorization.k8s.io/v1/rolebindings",
  "/apis/operator.openshift.io/v1alpha1/certmanagers",
  ...["certificates", "issuers", "clusterissuers"].map((name) => `/apis/cert-manager.io/v1/${name}`),
];

/** Fields that tell of a thing's history, and that no deploy can make equal. */
const HISTORY = new RegExp(
  [
    " (status|etag|id|version)( |$)",
    " metadata (?!labels|annotations)",
    " (meta.helm.sh/release-name|deployment.kubernetes.io/revision|cdktf-gke-platform/repaired-at)$",
    // A pool's name is generated, and its size is the autoscaler's.
    "/nodePools/\\S+ (name|initialNodeCount)$",
    // GKE never goes back to an earlier version, and the rest describes the create.
    "/clusters/[^/ ]+ (currentMasterVersion|initialClusterVersion|nodeConfig)\\b",
  ].join("|"),
);
/** Google's APIs leave out what is off or at its default, or say so. */
const OFF: readonly unknown[] = [false, "", 0, null, undefined, "DISABLED", "CHANNEL_DISABLED", "BALANCED"];
/** The provider puts the sandbox's own address before some names. */
const OWN_ADDRESS = /(http:\/\/127\.0\.0\.1:\d+\/\w+\/v1\/)+/;
const UNORDERED = /(bindings|members|locations|enableComponents|taints)$/;

export type Facts = Map<string, string>;

function flatten(facts: Facts, path: string, value: unknown, isGoogle: boolean): void {
  if (HISTORY.test(path) || valueAt(value, ["maximum"]) === String(UNLIMITED)) return;
  const text = (item: unknown): string => JSON.stringify(item);
  const items =
    Array.isArray(value) && isGoogle && UNORDERED.test(path)
      ? value.toSorted((a, b) => text(a).localeCompare(text(b)))
      : value;
  if (Array.isArray(items) || isRecord(items)) {
    for (const [key, item] of Object.entries(items)) flatten(facts, `${path} ${key}`, item, isGoogle);
  } else if (!isGoogle || !OFF.includes(items)) facts.set(path, text(items).replace(OWN_ADDRESS, ""));
}

async function list(cluster: SimulatedCluster, collection: string): Promise<KubernetesObject[]> {
  const [path = "", fieldSelector = ""] = collection.split("?");
  return cluster.client.list<KubernetesObject>(path, { fieldSelector }).catch((error: unknown) => {
    if (hasStatus(error, 404)) return [];
    throw error;
  });
}

const nameOf = (collection: string, { metadata }: KubernetesObject): string =>
  [collection, metadata?.namespace, metadata?.name].filter(Boolean).join("/");

export async function observe(store: Store, cluster: SimulatedCluster): Promise<Facts> {
  const facts: Facts = new Map();
  // An API stays on by design. A cluster with a description, or a public zone, is a stand-in that no deploy made.
  for (const name of store.names().filter((each) => !/\/services\/|identityPool$/.test(each))) {
    // An update sends GKE's defaults back, where a create has left them out.
    const resource = /\/clusters\/[^/]+$/.test(name) ? withClusterDefaults(store.get(name)) : store.get(name);
    if (name.includes("/clusters/") ? resource.description : resource.visibility === "public") continue;
    // The provider sends no setting of an IP endpoint that is off, and none has any effect.
    const ip = ["controlPlaneEndpointsConfig", "ipEndpointsConfig"];
    const settings = valueAt(resource, [...ip, "enabled"]) === false ? withValue(resource, ip, undefined) : resource;
    const key = valueAt(resource, ["config", "labels", POOL_LABEL]) as string | undefined;
    flatten(facts, key ? name.replace(/[^/]+$/, key) : name, settings, true);
  }
  const namespaces = await list(cluster, "/api/v1/namespaces");
  const assumed = namespaces
    .filter(({ metadata }) => metadata?.annotations?.[ASSUMED])
    .map(({ metadata }) => metadata?.name);
  for (const collection of COLLECTIONS) {
    for (const object of await list(cluster, collection)) {
      if (/^kube-(system|node-lease)$/.test(object.metadata?.namespace ?? "")) continue;
      // No deploy made such a namespace, so none removes it.
      const { name, namespace } = object.metadata ?? {};
      if (assumed.includes(name === "default" ? namespace : collection.endsWith("/namespaces") ? name : undefined)) {
        continue;
      }
      facts.set(nameOf(collection, object), "exists");
      flatten(facts, nameOf(collection, object), object, false);
    }
  }
  return facts;
}

export function differences(walked: Facts, fresh: Facts): string[] {
  return [...new Set([...walked.keys(), ...fresh.keys()])]
    .filter((path) => walked.get(path) !== fresh.get(path))
    .map(
      (path) => `${path} is ${walked.get(path) ?? "absent"}, and after a fresh deploy ${fresh.get(path) ?? "absent"}`,
    );
}

/** The uids of what must never be lost. No cert-manager runs, so this first writes the Secret of each private CA. */
export async function identities(cluster: SimulatedCluster): Promise<Facts> {
  for (const { metadata } of await list(cluster, "/apis/cert-manager.io/v1/certificates")) {
    if (!metadata?.name?.endsWith("-root-ca")) continue;
    const secret = { metadata: { name: metadata.name }, type: "example.com/root" };
    await cluster.client
      .request("POST", `/api/v1/namespaces/${metadata.namespace}/secrets`, secret)
      .catch((error: unknown) => {
        if (!hasStatus(error, 409)) throw error;
      });
  }
  const uids: Facts = new Map();
  // The uid of kube-system is the cluster's.
  for (const collection of [
    "/api/v1/namespaces",
    "/apis/apiextensions.k8s.io/v1/customresourcedefinitions",
    "/api/v1/secrets?type=example.com/root",
  ]) {
    for (const object of await list(cluster, collection)) {
      uids.set(nameOf(collection, object), object.metadata?.uid ?? "");
    }
  }
  return uids;
}
