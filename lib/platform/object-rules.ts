import { finding, type Findings } from "../core/findings/findings";
import { known, UNKNOWN, type View } from "../core/findings/view";
import { valueAt } from "../core/key-paths";
import type { KubernetesObject } from "../kubernetes/helm/custom-objects";

type Manifest = View<KubernetesObject>;

export function groupOf(object: Manifest | KubernetesObject): string {
  const apiVersion = String(valueAt(object, ["apiVersion"]));
  return apiVersion.includes("/") ? (apiVersion.split("/")[0] ?? "") : "";
}

/** Kinds such as NetworkPolicy have namesakes in other groups. */
export const isBuiltIn = (object: KubernetesObject): boolean => /^$|\.k8s\.io$/.test(groupOf(object));

const at = (object: Manifest, ...path: string[]): string => (known(valueAt(object, path)) as string | undefined) ?? "";

/** `owners` has the key of the entry that wrote each object so far. Each path starts with an object's position. */
export function* objectFindings(objects: readonly Manifest[], key: string, owners: Map<string, string>): Findings {
  const crds = objects.filter((object) => at(object, "kind") === "CustomResourceDefinition");
  const defined = new Set(crds.map((crd) => `${at(crd, "spec", "group")} ${at(crd, "spec", "names", "kind")}`));
  for (const [index, object] of objects.entries()) {
    const [kind, name] = [at(object, "kind"), at(object, "metadata", "name")];
    const identity = `${groupOf(object)} ${kind} ${at(object, "metadata", "namespace") || "default"} ${name}`;
    const owner = valueAt(object, ["metadata", "name"]) === UNKNOWN ? undefined : owners.get(identity);
    owners.set(identity, key);
    if (owner) {
      yield finding("duplicate-name", [index], `The entry \`${owner}\` has the ${kind} ${name} too. Remove one.`);
    }
    if (defined.has(`${groupOf(object)} ${kind}`)) {
      const message = `Helm cannot install a ${kind} in one release with its CRD. Put the CRD in an entry of its own.`;
      yield finding("kind-not-served", [index], message);
    }
    const values = ["data", "stringData"].flatMap((field) =>
      Object.values<unknown>({ ...(known(valueAt(object, [field])) as object) }),
    );
    if (kind === "Secret" && groupOf(object) === "" && values.some(Boolean)) {
      const message = `Terraform would store and print the values of the Secret ${name}. Write it under its namespace's \`secrets\`.`;
      yield finding("secret-in-state", [index], message);
    }
  }
}
