// Who else manages an object, as its metadata shows.
import { nameOf } from "../doctor/snapshot";
import type { KubernetesObject } from "../kube-api/types";
import type { Survey } from "./survey";

export const RELEASE_ANNOTATION = "meta.helm.sh/release-name";
const OUR_PREFIX = "cdktf-gke-platform/";
/** What tools write to keep track of an object. */
const BOOKKEEPING = /^(kubectl\.kubernetes\.io|meta\.helm\.sh|cdktf-gke-platform)\/|^kubernetes\.io\/metadata\.name$/;

/** A stack of this package has made it. Its state may be lost, or about to be given up. */
export const isOfAStack = ({ metadata }: KubernetesObject): boolean =>
  `${OUR_PREFIX}watched` in (metadata?.labels ?? {});

/** A program that would undo our changes, or make the object again. */
export function controllerOf({ metadata = {} }: KubernetesObject, { hasArgoCd }: Survey): string | undefined {
  const { labels = {}, annotations = {}, ownerReferences: [owner] = [] } = metadata;
  const marks = Object.keys({ ...labels, ...annotations });
  const has = (pattern: RegExp): boolean => marks.some((key) => pattern.test(key));
  if (owner) return `the ${owner.kind} ${owner.name}`;
  if (has(/^(kustomize|helm)\.toolkit\.fluxcd\.io\/name$/)) return "Flux";
  // By default Argo CD 2 marks its objects with a label that others use too.
  const isTracked = hasArgoCd && "app.kubernetes.io/instance" in labels && !(RELEASE_ANNOTATION in annotations);
  if (isTracked || has(/^argocd\.argoproj\.io\/(tracking-id|instance)$/)) return "Argo CD";
  if (annotations["configmanagement.gke.io/managed"] === "enabled") return "Config Sync";
  return has(/^addonmanager\.kubernetes\.io\/mode$/) ? "the platform" : undefined;
}

/** Why we may not take it over. */
export function ownerOf(object: KubernetesObject, found: Survey): string | undefined {
  if (object.metadata?.deletionTimestamp) return "it is being deleted";
  const release = isOfAStack(object) ? undefined : object.metadata?.annotations?.[RELEASE_ANNOTATION];
  const owner = controllerOf(object, found) ?? (release && `the Helm release ${release}`);
  return owner && `it belongs to ${owner}`;
}

export function withoutBookkeeping(map: Readonly<Record<string, string>> = {}): Record<string, string> {
  return Object.fromEntries(
    Object.entries(map).filter(
      ([key, value]) => !BOOKKEEPING.test(key) && `${key}=${value}` !== "app.kubernetes.io/managed-by=Helm",
    ),
  );
}

export const titleOf = (object: KubernetesObject): string => `${object.kind} ${nameOf(object)}`;
