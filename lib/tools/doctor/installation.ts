// The install as a whole: its Deployments, its webhook, its CRDs and its Helm releases.
import { groupBy } from "../../core/group-by";
import type { KubernetesObject } from "../kube-api/types";
import { stuckContainers } from "./containers";
import { finding, type Finding, some } from "./finding";
import { componentOf, nameOf, type Snapshot } from "./snapshot";

function releaseOf({ metadata }: KubernetesObject): string | undefined {
  const [namespace, name] = ["namespace", "name"].map((key) => metadata?.annotations?.[`meta.helm.sh/release-${key}`]);
  return name && `${namespace}/${name}`;
}

export function* installs({ deployments, crds }: Snapshot): Iterable<Finding> {
  if (!deployments) return;
  const controllers = deployments.filter((each) => componentOf(each) === "controller");
  const owners = [...new Set(crds?.map(releaseOf))].filter((owner) => owner !== undefined);
  if (controllers.length === 0) {
    const left =
      owners.length > 0 ? ` Its CRDs are there, and only the Helm release ${some(owners)} can take them back.` : "";
    yield finding(
      "not-installed",
      `The cluster has no cert-manager controller.${left}`,
      "Deploy it, or check that this is the right context.",
    );
    return;
  }
  if (controllers.length > 1) {
    const fix = "Uninstall all but one, and keep the CRDs: deleting them deletes every Certificate.";
    yield finding(
      "two-installs",
      `Several controllers compete for the same certificates: ${some(controllers.map(nameOf))}.`,
      fix,
    );
  }
  if (crds?.length === 0) {
    yield finding(
      "crds-missing",
      "cert-manager's CRDs are not installed.",
      "Upgrade the release with `crds.enabled: true`.",
    );
  }
  const running = controllers.map(releaseOf);
  const strangers = owners.filter((owner) => !running.includes(owner));
  const [namespace, name] = running.find(Boolean)?.split("/") ?? [];
  if (strangers.length > 0 && name) {
    yield finding(
      "crds-of-another-install",
      `The CRDs belong to the Helm release ${some(strangers)}, and cert-manager runs from ${namespace}/${name}, which cannot upgrade them.`,
      `Unless that is meant, hand them over, and do not delete them: kubectl annotate crd ${crds?.map(nameOf).join(" ")} --overwrite meta.helm.sh/release-name=${name} meta.helm.sh/release-namespace=${namespace}`,
    );
  }
}

export function* workloads(snapshot: Snapshot): Iterable<Finding> {
  const { deployments = [], pods } = snapshot;
  const stuck = new Set(stuckContainers(snapshot).map(({ pod }) => pod));
  for (const deployment of deployments) {
    const { status, spec, metadata } = deployment;
    const refusal = status?.conditions?.find(({ type, status }) => type === "ReplicaFailure" && status === "True");
    const own = pods?.filter(
      (pod) => componentOf(pod) === componentOf(deployment) && pod.metadata?.namespace === metadata?.namespace,
    );
    // Pods that wait for a node or an image have a finding of their own.
    const explained = own?.some((pod) => !pod.spec?.nodeName || stuck.has(pod));
    if (refusal) {
      const fix = "Change the namespace's quota, default limits or Pod Security level, as the message says.";
      yield finding("pods-rejected", `${nameOf(deployment)} cannot create its pods: ${refusal.message}`, fix);
    } else if (!status?.readyReplicas && !explained) {
      const fix =
        spec?.replicas === 0 ? "Scale it up." : `Look at its pods: kubectl describe pods -n ${metadata?.namespace}`;
      yield finding("not-ready", `${nameOf(deployment)} has no ready pod.`, fix);
    }
  }
}

export function* webhook({ deployments, webhooks, endpoints }: Snapshot): Iterable<Finding> {
  if (!endpoints) return;
  const registered = (webhooks ?? [])
    .flatMap((each) => each.webhooks ?? [])
    .filter(({ name }) => name === "webhook.cert-manager.io");
  const namespaces = new Set([
    ...registered.flatMap(({ clientConfig }) => clientConfig.service?.namespace ?? []),
    ...(deployments ?? []).filter((each) => componentOf(each) === "webhook").map(({ metadata }) => metadata?.namespace),
  ]);
  for (const namespace of namespaces) {
    const slices = endpoints.filter(({ metadata }) => metadata?.namespace === namespace);
    if (slices.some((slice) => slice.endpoints?.some(({ conditions }) => conditions?.ready !== false))) {
      continue;
    }
    yield finding(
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

export function* releases({ releases = [], deployments = [] }: Snapshot): Iterable<Finding> {
  const installed = deployments.map(releaseOf);
  const ours = releases
    .map(revisionOf)
    .filter(({ release }) => release.includes("cert-manager") || installed.includes(release));
  for (const revisions of groupBy(ours, ({ release }) => release).values()) {
    const { release, status, removal } = revisions.reduce((a, b) => (a.number > b.number ? a : b));
    if (status === "failed") {
      yield finding(
        "release-failed",
        `The last deploy of the Helm release ${release} failed.`,
        "Fix any other finding, and deploy again.",
      );
    } else if (/^(pending-|uninstalling)/.test(status)) {
      const fix = `If no deploy is running, remove that revision and deploy again: ${removal}`;
      yield finding(
        "release-stuck",
        `The Helm release ${release} is ${status}, which blocks every other deploy of it.`,
        fix,
      );
    }
  }
}
