// The running cert-manager: its Helm release, where we can take that over with nothing changed.
import { DEFAULT_NAMESPACE, minorOf, RELEASE_NAME, SUPPORTED_VERSIONS } from "../../cert-manager/components";
import { formatPath } from "../../core/findings/findings";
import { listOf } from "../../core/findings/wording";
import { valueAt } from "../../core/key-paths";
import { isRecord } from "../../core/terraform/tokens";
import { REPAIR_ANNOTATION } from "../../kubernetes/cluster/drift-watch";
import { parseQuantity, type Quantity } from "../../kubernetes/quantity";
import type { NodeGroup } from "../../kubernetes/scheduling/model";
import { componentOf, nameOf } from "../doctor/snapshot";
import type { KubeClient } from "../kube-api/client";
import { helmRecord, type HelmRecord, objectsIn } from "../kube-api/helm-record";
import type { V1Deployment } from "../kube-api/types";
import { credentialIn } from "./credentials";
import { type Draft, type Fields, isEmpty, pruned } from "./draft";
import { controllerOf, RELEASE_ANNOTATION } from "./owners";
import { liftScheduling } from "./scheduling";
import { cannotRead, type Survey, unreadError } from "./survey";

const AND_IMPORT_AGAIN = "and import again";

/** Whether the live value still has all that the manifest says. The API server adds defaults, and spells amounts its own way. */
function holds(live: unknown, wanted: unknown): boolean {
  if (wanted === null || isEmpty(wanted) || (live === undefined && !wanted)) return true;
  if (Array.isArray(wanted)) {
    return Array.isArray(live) && wanted.every((item) => live.some((each) => holds(each, item)));
  }
  if (isRecord(wanted)) return Object.entries(wanted).every(([key, inner]) => holds(valueAt(live, [key]), inner));
  return live === wanted || (parseQuantity(wanted as Quantity) ?? NaN) === parseQuantity(live as Quantity);
}

function obstacleIn(record: HelmRecord, name: string, { deployments }: Survey): string | undefined {
  const { name: chart, version, appVersion = version } = record.chart.metadata;
  if (chart !== RELEASE_NAME || appVersion !== version) {
    return `The release ${name} is of the chart ${chart} ${version}, which is not the official one. Keep managing it as you do.`;
  }
  if (!(minorOf(version) in SUPPORTED_VERSIONS)) {
    return `It is ${version}, and ${listOf(Object.keys(SUPPORTED_VERSIONS))} are supported. Bring it to one of those with Helm, a minor version at a time, ${AND_IMPORT_AGAIN}.`;
  }
  if (record.info.status !== "deployed") {
    return `The last revision of the release ${name} is ${record.info.status}. Roll it back or upgrade it with Helm, ${AND_IMPORT_AGAIN}.`;
  }
  const secret = credentialIn(record.config, ["values"]);
  if (secret) {
    return `${formatPath(secret)} holds a credential, which Terraform would store. Move it into a Secret with Helm, ${AND_IMPORT_AGAIN}.`;
  }
  const wanted = record.manifest
    .split(/^---$/m)
    .filter((text) => /^kind: "?Deployment/m.test(text))
    .flatMap((text) => objectsIn<V1Deployment>(text));
  const edited = wanted.find(
    ({ metadata, spec }) => !holds(deployments.find((each) => each.metadata?.name === metadata?.name)?.spec, spec),
  );
  return (
    edited &&
    `The Deployment ${edited.metadata?.name} was changed outside Helm, and a deploy would undo that. Put the change into the release's values, ${AND_IMPORT_AGAIN}.`
  );
}

export function leaveCertManager(draft: Draft, why: string): void {
  const { namespace } = (draft.config.certManager ?? {}) as Fields;
  draft.config.certManager = pruned({ installer: "none", namespace });
  draft.comment(["certManager", "installer"], why);
  draft.leftAlone.set("cert-manager", why);
}

async function readRelease(
  client: KubeClient,
  controller: V1Deployment,
  found: Survey,
  draft: Draft,
): Promise<{ name: string; record: HelmRecord } | string> {
  const { namespace = "", annotations = {} } = controller.metadata ?? {};
  const [name, manager] = [annotations[RELEASE_ANNOTATION], controllerOf(controller, found)];
  if (manager) return `It belongs to ${manager}. Keep managing it there.`;
  if (!name) {
    return "It was not installed with Helm. Keep managing it as you do. Or uninstall all of it but its CRDs, install the chart with `helm install --take-ownership`, and import again.";
  }
  const home = annotations["meta.helm.sh/release-namespace"] ?? namespace;
  if (home !== namespace) {
    return `Its release is in ${home} and its pods are in ${namespace}, and we manage only both in one. Keep managing it as you do.`;
  }
  if (!Object.hasOwn(draft.section("namespaces"), namespace)) {
    return `Its namespace ${namespace} cannot be taken over, and the stack owns the namespace of a cert-manager that it installs. Keep managing it as you do.`;
  }
  const record = await helmRecord(client, namespace, name).catch((error: unknown) => {
    throw unreadError([cannotRead(`Helm's Secrets in ${namespace}`, error)]);
  });
  if (!record) return `Helm keeps no record of the release ${name} in a Secret. Keep managing it as you do.`;
  return obstacleIn(record, name, found) ?? { name, record };
}

export async function addCertManager(
  client: KubeClient,
  found: Survey,
  draft: Draft,
  nodeGroups: readonly NodeGroup[] | undefined,
): Promise<void> {
  const controllers = found.deployments.filter((each) => componentOf(each) === "controller");
  const [controller] = controllers;
  const home = controller?.metadata?.namespace;
  const namespace = home === DEFAULT_NAMESPACE ? undefined : home;
  draft.config.certManager = { namespace };
  if (!controller) {
    return leaveCertManager(draft, "No cert-manager runs here. Remove `installer` to have one installed.");
  }
  if (controllers.length > 1) {
    return leaveCertManager(
      draft,
      `Several run here: ${listOf(controllers.map(nameOf))}. Uninstall all but one, ${AND_IMPORT_AGAIN}.`,
    );
  }
  const release = await readRelease(client, controller, found, draft);
  if (typeof release === "string") return leaveCertManager(draft, release);

  const values = release.record.config ?? {};
  // The next deploy reads our own stamp from the Deployment.
  Reflect.deleteProperty(values.deploymentAnnotations ?? {}, REPAIR_ANNOTATION);
  if (isEmpty(values.deploymentAnnotations)) delete values.deploymentAnnotations;
  draft.config.certManager = pruned({
    asFound: true,
    releaseName: release.name === RELEASE_NAME ? undefined : release.name,
    namespace,
    version: release.record.chart.metadata.version,
    ...liftScheduling(values, nodeGroups),
    values,
  });
  draft.comment(
    ["certManager", "asFound"],
    "Without this, it gets our replicas, requests and disruption budgets, and its pods restart once.",
  );
}
