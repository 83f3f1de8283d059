// The install as a whole: its Deployments, its webhook, its CRDs and its Helm releases.
import { groupBy } from "../core/group-by";
import type { KubernetesObject } from "../kube-api/types";
import { type Diagnosis, diagnosis, some } from "./diagnosis";
import { componentOf, nameOf, type Snapshot } from "./snapshot";

function releaseOf({ metadata }: KubernetesObject): string | undefined {
  const [namespace, name] = ["namespace", "name"].map((key) => metadata?.annotations?.[`meta.helm.sh/release-${key}`]);
  return name && `${namespace}/${name}`;
}

export function* installs({ deployments, crds }: Snapshot): Iterable<Diagnosis> {
  if (!deployments) return;
  const controllers = deployments.filter((each): boolean => componentOf(each) === "controller");
  const owners = [...new Set(crds?.map(releaseOf))].filter((owner) => owner !== undefined);
  if (controllers.length === 0) {
    const left =
      owners.length > 0 ? ` Its CRDs are there, and only the Helm release ${some(owners)} can take them back.` : "";
    yield diagnosis(
      "not-installed",
      `The cluster has no cert-manager controller.${left}`,
      "Deploy it, or check that this is the right context.",
    );
    return;
  }
  if (controllers.length > 1) {
    const fix = "Uninstall all but one, and keep the CRDs: deleting them deletes every Certificate.";
    yield diagnosis(
      "two-installs",
      `Several controllers compete for the same certificates: ${some(controllers.map(nameOf))}.`,
      fix,
    );
  }
  if (crds?.length === 0) {
    yield diagnosis(
      "crds-missing",
      "cert-manager's CRDs are not installed.",
      "Upgrade the release with `crds.enabled: true`.",
    );
  }
  const running = controllers.map(releaseOf);
  const strangers = owners.filter((owner): boolean => !running.includes(owner));
  const [namespace, name] = running.find(Boolean)?.split("/") ?? [];
  if (strangers.length > 0 && name) {
    yield diagnosis(
      "crds-of-another-install",
      `The CRDs belong to the Helm release ${some(strangers)}, and cert-manager runs from ${namespace}/${name}, which cannot upgrade them.`,
      `Unless that is meant, hand them over, and do not delete them: kubectl annotate crd ${crds?.map(nameOf).join(" ")} --overwrite meta.helm.sh/release-name=${name} meta.helm.sh/release-namespace=${namespace}`,
    );
  }
}

export function* workloads({ deployments = [], pods }: Snapshot): Iterable<Diagnosis> {
  for (const deployment of deployments) {
    const { status, spec, metadata } = deployment;
    const refusal = status?.conditions?.find(
      ({ type, status }): boolean => type === "ReplicaFailure" && status === "True",
    );
    const own = pods?.filter(
      (pod) => componentOf(pod) === componentOf(deployment) && pod.metadata?.namespace === metadata?.namespace,
    );
    // Pods that wait for a node or an image have a finding of their own.
    const explained = own?.some(
      ({ spec, status }) => !spec?.nodeName || status?.containerStatuses?.some(({ state }) => state?.waiting),
    );
    if (refusal) {
      const fix = "Change the namespace's quota, default limits or Pod Security level, as the message says.";
      yield diagnosis("pods-rejected", `${nameOf(deployment)} cannot create its pods: ${refusal.message}`, fix);
    } else if (!status?.readyReplicas && !explained) {
      const fix =
        spec?.replicas === 0 ? "Scale it up." : `Look at its pods: kubectl describe pods -n ${metadata?.namespace}`;
      yield diagnosis("not-ready", `${nameOf(deployment)} has no ready pod.`, fix);
    }
  }
}

export function* webhook({ deployments, webhooks, endpoints }: Snapshot): Iterable<Diagnosis> {
  if (!endpoints) return;
  const registered = (webhooks ?? [])
    .flatMap((each) => each.webhooks ?? [])
    .filter(({ name }): boolean => name === "webhook.cert-manager.io");
  const namespaces = new Set([
    ...registered.flatMap(({ clientConfig }) => clientConfig.service?.namespace ?? []),
    ...(deployments ?? [])
      .filter((each): boolean => componentOf(each) === "webhook")
      .map(({ metadata }) => metadata?.namespace),
  ]);
  for (const namespace of namespaces) {
    const slices = endpoints.filter(({ metadata }): boolean => metadata?.namespace === namespace);
    if (slices.some((slice) => slice.endpoints?.some(({ conditions }): boolean => conditions?.ready !== false))) {
      continue;
    }
    yield diagnosis(
      "webhook-no-endpoints",
      `The webhook's Service in ${namespace} has no ready endpoint, so no issuer or certificate can be created or changed.`,
      "Get the webhook's pods running; any other finding about them comes first.",
      "If cert-manager was removed, delete its ValidatingWebhookConfiguration and MutatingWebhookConfiguration too.",
    );
  }
}

/** One revision of a Helm release, from the labels of the Secret that holds it. */
interface Revision {
  readonly release: string;
  readonly number: number;
  readonly status: string;
  readonly removal: string;
}

function revisionOf({ metadata: { name, namespace, labels = {} } = {} }: KubernetesObject): Revision {
  const removal = `kubectl delete secret -n ${namespace} ${name}`;
  return {
    release: `${namespace}/${labels.name}`,
    number: Number(labels.version),
    status: labels.status ?? "",
    removal,
  };
}

export function* releases({ releases = [], deployments = [] }: Snapshot): Iterable<Diagnosis> {
  const installed = deployments.map(releaseOf);
  const ours = releases
    .map(revisionOf)
    .filter(({ release }): boolean => release.includes("cert-manager") || installed.includes(release));
  for (const revisions of groupBy(ours, ({ release }): string => release).values()) {
    const { release, status, removal } = revisions.reduce((a, b): Revision => (a.number > b.number ? a : b));
    if (status === "failed") {
      yield diagnosis(
        "release-failed",
        `The last deploy of the Helm release ${release} failed.`,
        "Fix any other finding, and deploy again.",
      );
    } else if (/^(pending-|uninstalling)/.test(status)) {
      const fix = `If no deploy is running, remove that revision and deploy again: ${removal}`;
      yield diagnosis(
        "release-stuck",
        `The Helm release ${release} is ${status}, which blocks every other deploy of it.`,
        fix,
      );
    }
  }
}
