// Everything that the doctor reads from a cluster. It only lists, and of Secrets it asks for the metadata alone.
import { COMPONENT_LABEL } from "../../cert-manager/components";
import { messageOf } from "../../core/errors";
import { hasStatus, type KubeClient } from "../kube-api/client";
import type {
  CoreV1Event,
  KubernetesObject,
  V1Deployment,
  V1EndpointSlice,
  V1Namespace,
  V1Node,
  V1Pod,
  V1PodSpec,
  V1ValidatingWebhookConfiguration,
} from "../kube-api/types";

export const OF_CERT_MANAGER = `${COMPONENT_LABEL} in (controller,webhook,cainjector,startupapicheck)`;
const SOLVER_LABEL = "acme.cert-manager.io/http01-solver";
const METADATA_ONLY = "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1";

export interface Condition {
  readonly type: string;
  readonly status: string;
  readonly reason?: string;
  readonly message?: string;
}

export interface CustomObject extends KubernetesObject {
  readonly spec?: {
    readonly issuerRef?: { readonly name: string; readonly kind?: string; readonly group?: string };
    readonly dnsName?: string;
    readonly acme?: { readonly server?: string };
  };
  readonly status?: {
    readonly conditions?: readonly Condition[];
    readonly reason?: string;
    /** Of a Certificate. */
    readonly notAfter?: string;
    readonly renewalTime?: string;
    readonly revision?: number;
    readonly failedIssuanceAttempts?: number;
    /** Of an Order. */
    readonly url?: string;
  };
}

/** A list is missing where it could not be read, and empty where its kind is not installed. */
export interface Snapshot {
  /** When it was taken, in milliseconds. */
  readonly now: number;
  readonly nodes?: readonly V1Node[];
  readonly namespaces?: readonly V1Namespace[];
  readonly deployments?: readonly V1Deployment[];
  readonly pods?: readonly V1Pod[];
  readonly events?: readonly CoreV1Event[];
  readonly endpoints?: readonly V1EndpointSlice[];
  readonly webhooks?: readonly V1ValidatingWebhookConfiguration[];
  readonly crds?: readonly KubernetesObject[];
  readonly releases?: readonly KubernetesObject[];
  readonly issuers?: readonly CustomObject[];
  readonly clusterIssuers?: readonly CustomObject[];
  readonly certificates?: readonly CustomObject[];
  readonly orders?: readonly CustomObject[];
  readonly challenges?: readonly CustomObject[];
  readonly unread: readonly { readonly resource: string; readonly denied: boolean; readonly why: string }[];
}

export const nameOf = ({ metadata }: KubernetesObject): string =>
  [metadata?.namespace, metadata?.name].filter(Boolean).join("/");
export const componentOf = ({ metadata }: KubernetesObject): string => metadata?.labels?.[COMPONENT_LABEL] ?? "solver";

/** Other software has a controller and a webhook too, and installers rename what they like, but seldom all of it. */
export function isCertManager({ metadata }: KubernetesObject, spec: V1PodSpec | undefined): boolean {
  const name = metadata?.labels?.["app.kubernetes.io/name"] ?? "";
  const byImage = spec?.containers.some(({ image = "" }) =>
    /cert-manager-(controller|webhook|cainjector|startupapicheck)([:@]|$)/.test(image),
  );
  const byName = /^(webhook|cainjector|startupapicheck)$/.test(name) && metadata?.name?.includes("cert-manager");
  return name === "cert-manager" || byName === true || byImage === true;
}

export async function takeSnapshot(client: KubeClient): Promise<Snapshot> {
  const unread: Snapshot["unread"][number][] = [];
  const list = <T>(path: string, query: Record<string, string> = {}, accept?: string): Promise<T[] | undefined> =>
    client.list<T>(path, query, accept).catch((error: unknown) => {
      if (hasStatus(error, 404)) return [];
      unread.push({ resource: path.split("/").at(-1) ?? "", denied: hasStatus(error, 403), why: messageOf(error) });
      return undefined;
    });
  const labelled = { labelSelector: OF_CERT_MANAGER };
  const lists = {
    nodes: list<V1Node>("/api/v1/nodes"),
    namespaces: list<V1Namespace>("/api/v1/namespaces", { fieldSelector: "status.phase=Terminating" }),
    deployments: list<V1Deployment>("/apis/apps/v1/deployments", labelled),
    pods: list<V1Pod>("/api/v1/pods", labelled),
    solvers: list<V1Pod>("/api/v1/pods", { labelSelector: SOLVER_LABEL }),
    events: list<CoreV1Event>("/api/v1/events", { fieldSelector: "involvedObject.kind=Pod,type=Warning" }),
    endpoints: list<V1EndpointSlice>("/apis/discovery.k8s.io/v1/endpointslices", {
      labelSelector: `${COMPONENT_LABEL}=webhook`,
    }),
    webhooks: list<V1ValidatingWebhookConfiguration>(
      "/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations",
    ),
    crds: list<KubernetesObject>("/apis/apiextensions.k8s.io/v1/customresourcedefinitions", {}, METADATA_ONLY),
    releases: list<KubernetesObject>(
      "/api/v1/secrets",
      { labelSelector: "owner=helm,status!=superseded" },
      METADATA_ONLY,
    ),
    issuers: list<CustomObject>("/apis/cert-manager.io/v1/issuers"),
    clusterIssuers: list<CustomObject>("/apis/cert-manager.io/v1/clusterissuers"),
    certificates: list<CustomObject>("/apis/cert-manager.io/v1/certificates"),
    orders: list<CustomObject>("/apis/acme.cert-manager.io/v1/orders"),
    challenges: list<CustomObject>("/apis/acme.cert-manager.io/v1/challenges"),
  };
  const entries = await Promise.all(Object.entries(lists).map(async ([key, items]) => [key, await items]));
  const { solvers = [], ...all } = Object.fromEntries(entries) as {
    [K in keyof typeof lists]: Awaited<(typeof lists)[K]>;
  };

  const pods = all.pods && [...all.pods.filter((pod) => isCertManager(pod, pod.spec)), ...solvers];
  const podIds = new Set(pods?.map(({ metadata }) => metadata?.uid));
  return {
    ...all,
    now: Date.now(),
    pods,
    deployments: all.deployments?.filter((deployment) => isCertManager(deployment, deployment.spec?.template.spec)),
    events: all.events?.filter(({ involvedObject }) => podIds.has(involvedObject.uid)),
    crds: all.crds?.filter(({ metadata }) => /^[a-z]+\.(acme\.)?cert-manager\.io$/.test(metadata?.name ?? "")),
    unread,
  };
}
