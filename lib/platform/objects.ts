// The `objects` of a stack, and their place in the order of a deploy.
import type { Release } from "@cdktf/provider-helm/lib/release";
import { Construct } from "constructs";
import { MONITORING_GROUP } from "../cert-manager/alerts/certificate-alerts";
import { API_GROUP } from "../cert-manager/components";
import { GATEWAY_GROUP } from "../cert-manager/gateways/objects";
import type { ICertManager } from "../cert-manager/interfaces";
import { finding, type Finding, under } from "../core/findings/findings";
import { addRules } from "../core/findings/rules";
import { viewOf } from "../core/findings/view";
import { type Dependency, dependOn } from "../core/terraform/dependencies";
import { idFor } from "../core/terraform/names";
import { awaitFeature } from "../google/cluster/features";
import { CustomObjects, type KubernetesObject } from "../kubernetes/helm/custom-objects";
import { HelmChart } from "../kubernetes/helm/helm-chart";
import { assumeNamespace, TargetNamespace } from "../kubernetes/namespace/target-namespace";
import { readManifests } from "./file/manifests";
import { groupOf, isBuiltIn, objectFindings } from "./object-rules";
import type { PlatformStackProps } from "./props";
import { entriesOf, type Sections } from "./sections";

/** These run nothing and need no CRD, and a chart or cert-manager may need them. */
const PASSIVE_KINDS = new Set([
  ...["Namespace", "ConfigMap", "Secret", "ServiceAccount", "ResourceQuota", "LimitRange", "PersistentVolume"],
  ...["PriorityClass", "StorageClass", "RuntimeClass", "IngressClass", "NetworkPolicy", "CustomResourceDefinition"],
  ...["Role", "RoleBinding", "ClusterRole", "ClusterRoleBinding"],
]);
/** Deleting one of these deletes more than the config says, so Helm leaves them. */
const KEPT_KINDS = new Set(["Namespace", "CustomResourceDefinition", "PersistentVolume", "PersistentVolumeClaim"]);
const POLICY = "helm.sh/resource-policy";

const isAmong = (kinds: ReadonlySet<string>, object: KubernetesObject): boolean =>
  kinds.has(object.kind) && isBuiltIn(object);
const definesThings = (object: KubernetesObject): boolean => /^(Namespace|CustomResourceDefinition)$/.test(object.kind);

function withKeepPolicy(object: KubernetesObject): KubernetesObject {
  if (!isAmong(KEPT_KINDS, object)) return object;
  const { [POLICY]: given, ...others } = (object.metadata.annotations ?? {}) as Record<string, unknown>;
  // An uninstall leaves an object that has this annotation at all, whatever its value.
  const annotations = given === "delete" ? others : { ...others, [POLICY]: "keep" };
  return { ...object, metadata: { ...object.metadata, annotations } };
}

interface Entry {
  readonly key: string;
  readonly objects: readonly KubernetesObject[];
  /** Nothing if the objects are written in the config. */
  readonly file?: string;
}

export class ObjectEntries {
  /** By key. */
  readonly created = new Map<string, CustomObjects>();
  private readonly scope: Construct;
  private readonly entries: Entry[];

  constructor(
    private readonly sections: Sections,
    given: PlatformStackProps["objects"],
  ) {
    this.scope = new Construct(sections.stack, "objects");
    this.entries = entriesOf(given).map(([key, entry]) => {
      if (typeof entry !== "string") return { key, objects: entry as readonly KubernetesObject[] };
      const { objects, findings } = readManifests(entry);
      for (const each of under(["objects", key], findings)) sections.report(each);
      return { key, objects, file: entry };
    });
    const owners = new Map<string, string>();
    for (const { key, objects, file } of this.entries) {
      for (const found of objectFindings(objects.map(viewOf), key, owners)) {
        sections.report(this.placed(key, file, found));
      }
      for (const { metadata } of objects.filter(({ kind }) => kind === "Namespace")) {
        assumeNamespace(sections.cluster, metadata.name);
      }
    }
  }

  /** Adds the entries that go before every chart. Returns their releases. */
  addPassive(): Release[] {
    return this.add(({ objects }) => objects.every((object) => isAmong(PASSIVE_KINDS, object)), []);
  }

  /** Adds the others, first those with what the rest may need. Returns the releases of those. */
  addRest(after: readonly (Dependency | undefined)[], certManager: ICertManager): Release[] {
    for (const { key, objects, file } of certManager.enabled ? [] : this.entries) {
      const index = objects.findIndex((object) => groupOf(object) === API_GROUP);
      const message = "While cert-manager is off, nothing acts on this object. Remove it, or turn cert-manager on.";
      if (index >= 0) this.sections.report(this.placed(key, file, finding("kind-not-served", [index], message)));
    }
    const defining = this.add(({ objects }) => objects.some(definesThings), after);
    this.add(() => true, [...after, ...defining]);
    return defining;
  }

  /** Those that are not there yet, and that `isDue` picks. */
  private add(isDue: (entry: Entry) => boolean, after: readonly (Dependency | undefined)[]): Release[] {
    const { sections, scope } = this;
    const { cluster } = sections;
    const due = this.entries.filter(
      (entry) => entry.objects.length > 0 && !this.created.has(entry.key) && isDue(entry),
    );
    const made = due.map(({ key, objects }) => {
      const groups = new Set(objects.map(groupOf));
      const names = new Set(objects.flatMap(({ metadata }) => metadata.namespace ?? []));
      const namespaces = [...names].map((namespace) => new TargetNamespace(scope, { namespace, cluster }));
      // A chart may bring the Gateway API itself, and GKE's own would then be in its way.
      const needsGatewayApi = groups.has(GATEWAY_GROUP) && !HelmChart.mayRun(cluster, ["gateway"]);
      const dependsOn = [
        ...after,
        ...namespaces.map(({ managed }) => managed?.resource),
        needsGatewayApi ? awaitFeature(scope, cluster, "gateway-api") : undefined,
        groups.has(MONITORING_GROUP) ? awaitFeature(scope, cluster, "managed-prometheus") : undefined,
      ];
      const created = new CustomObjects(scope, idFor(key), {
        cluster,
        releaseNamespace: "default",
        objects: objects.map(withKeepPolicy),
        dependsOn,
      });
      addRules(created, () => namespaces.flatMap((namespace) => [...namespace.findings([])]));
      this.created.set(key, sections.from(["objects", key], created));
      return { release: created.release, objects };
    });
    // Within one turn, an object waits for the entry that makes its namespace.
    const makers = made.filter(({ objects }) => objects.some(({ kind }) => kind === "Namespace"));
    for (const each of made.filter((entry) => !makers.includes(entry))) {
      dependOn(each.release, ...makers.map(({ release }) => release));
    }
    return made.map(({ release }) => release);
  }

  private placed(key: string, file: string | undefined, found: Finding): Finding {
    if (file === undefined) return { ...found, path: ["objects", key, ...found.path] };
    return {
      ...found,
      path: ["objects", key],
      message: `${file}, object ${Number(found.path[0]) + 1}: ${found.message}`,
    };
  }
}
