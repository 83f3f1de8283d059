// Words for a change to any resource but a Helm release.
import { valueAt } from "../../../core/key-paths";
import { sum } from "../../../core/sum";
import { POOL_LABEL } from "../../../google/catalog/node-facts";
import { CLUSTER_RESOURCE } from "../../../google/cluster/schema";
import { POOL_RESOURCE } from "../../../google/node-pool/schema";
import type { KeysByAttribute } from "../../../google/overrides/attributes";
import { POD_SECURITY_LABEL } from "../../../kubernetes/namespace/rules";
import type { Block } from "../terraform/output";
import { NOT_YET_KNOWN, type PlannedChange } from "../terraform/plan";
import { type Difference, differences } from "./differences";
import { describeDifference } from "./shown-values";
import { about, type Statement } from "./statement";

/** These repeat another attribute, or are the sandbox's own. */
const ECHOES =
  /^(id|timeouts|(effective|terraform)_\w+|node_config\.(effective_taints|boot_disk)|create_ignore_already_exists|metadata\.(resource_version|generation|uid))(\.|$)/;
/** GKE rolls these out by making each node anew. */
const NEEDS_NEW_NODES =
  /^(version|node_config\.(machine_type|disk_|image_type|workload_metadata|kubelet_config|linux_node|gvnic|gcfs|storage_pools|containerd))/;

/** The others follow from a change to some key, and are told only where nothing else differs. */
const isOfItsOwn = ({ path }: Difference): boolean =>
  !/^name_prefix|location_policy$|\.goog-[-\w]+$/.test(path.join("."));

interface Vocabulary {
  readonly subject: string;
  /** The key of ours for an attribute. */
  readonly keys?: KeysByAttribute;
  /** What deleting it does. */
  readonly loss?: string;
}

/** An attribute by a path that leaves out the index of each block. */
const attribute = (values: Block | undefined, ...path: string[]): unknown =>
  path.reduce<unknown>((outer, key) => valueAt(Array.isArray(outer) ? outer[0] : outer, [key]), values);

/** Nothing for a type that no key of ours stands for. */
function vocabularyOf({ type, before, after }: PlannedChange): Vocabulary | undefined {
  const text = (...path: string[]): string | undefined =>
    [after, before]
      .map((values) => attribute(values, ...path))
      .find((value): value is string => typeof value === "string" && value !== "");
  const inNamespace = (what: string, keys: KeysByAttribute = {}): Vocabulary => ({
    subject: `namespaces.${text("metadata", "namespace")}${what}`,
    keys: { "metadata.labels": "labels", "metadata.annotations": "annotations", ...keys },
  });
  switch (type) {
    case "google_container_cluster":
      return { subject: `cluster ${text("name")}`, keys: CLUSTER_RESOURCE.keys, loss: "all that runs on it is lost" };
    case "google_container_node_pool":
      return {
        subject: `nodePools.${text("node_config", "labels", POOL_LABEL) ?? text("name")}`,
        keys: POOL_RESOURCE.keys,
        loss: "its nodes are drained and deleted",
      };
    case "kubernetes_namespace_v1":
      return {
        subject: `namespaces.${text("metadata", "name")}`,
        keys: { [`metadata.labels.${POD_SECURITY_LABEL}`]: "podSecurity", ...inNamespace("").keys },
        loss: "all that is in it is deleted",
      };
    case "kubernetes_resource_quota_v1":
      return inNamespace(".quota", { "spec.hard": "" });
    case "kubernetes_limit_range_v1":
      return inNamespace(".defaultResources", {
        "spec.limit.default": "limits",
        "spec.limit.default_request": "requests",
      });
    case "kubernetes_role_binding_v1":
      return inNamespace(`.access.${text("role_ref", "name")}`, { subject: "members" });
    case "kubernetes_service_account_v1":
    case "kubernetes_default_service_account_v1":
      return inNamespace(`.serviceAccounts.${text("metadata", "name")}`);
    case "kubernetes_secret_v1":
      return inNamespace(`.secrets.${text("metadata", "name")}`, { data_wo_revision: "content" });
    case "kubernetes_network_policy_v1":
      return inNamespace(`, the network policy ${text("metadata", "name")}`);
    case "google_project_service":
      return { subject: `the API ${text("service")}` };
    case "google_service_account":
      return { subject: `the service account ${text("account_id")}` };
    case "google_dns_record_set":
      return { subject: `the DNS record ${text("name") ?? ""}` };
  }
  if (/^google_\w+_iam_member$/.test(type)) {
    return { subject: `the grant of ${text("role")} to ${text("member") ?? "a new account"}` };
  }
  const kind = /^google_(?:compute|dns|gke_backup|monitoring|pubsub)_(\w+)$/.exec(type)?.[1];
  return kind
    ? { subject: `the ${kind.replaceAll("_", " ")} ${text("name") ?? text("display_name") ?? ""}`.trim() }
    : undefined;
}

/** The key, with as much of the attribute as tells it from the key's others. */
function labelOf(path: string, keys: KeysByAttribute): string {
  const [matched, key] = Object.entries(keys).find(([each]) => `${path}.`.startsWith(`${each}.`)) ?? [];
  if (matched === undefined || key === undefined) return path;
  const label = `${key}${path.slice(matched.length).replace(/^\.(channel|enabled|mode)$/, "")}`.replace(/^\./, "");
  const siblings = Object.keys(keys).filter((each) => keys[each] === key);
  return siblings.length > 1 && !/Nodes$|^disk/.test(key)
    ? `${label} (${matched.split(".").slice(-2).join(".")})`
    : label;
}

function rolloutOf(pool: Block | undefined): string {
  if (attribute(pool, "upgrade_settings", "strategy") === "BLUE_GREEN") {
    return "new nodes start, and then its old ones are drained";
  }
  const atOnce = sum(
    ["max_surge", "max_unavailable"].map((key) => Number(attribute(pool, "upgrade_settings", key)) || 0),
  );
  return `its nodes are replaced ${atOnce > 1 ? atOnce : "one"} at a time`;
}

export function describeResource(change: PlannedChange): Statement {
  const { action, address, type, before, after, isTainted } = change;
  const vocabulary = vocabularyOf(change);
  const { subject = address, keys = {}, loss } = vocabulary ?? {};
  if (action === "create") return { verb: action, what: subject };
  if (action === "destroy") return { verb: action, what: subject, effect: loss };

  const all = [...differences(before, after)].filter(({ path }) => !ECHOES.test(path.join(".")));
  // A replaced resource gets each attribute that is not set anew, and a false one may come back as none.
  const differing = all.filter(
    (each) => each.after !== NOT_YET_KNOWN && (action === "update" || each.after || each.before),
  );
  // An import reads only some attributes, so one that it lacks may well be there.
  const known = differing.filter((each) => action !== "import" || each.before !== undefined);
  const telling = known.some(isOfItsOwn) ? known.filter(isOfItsOwn) : known;
  const holdsASecret = /secret/.test(type) || JSON.stringify([before, after]).includes('"kind":"Secret"');
  const details = (telling.length > 0 || action !== "update" ? telling : all).map((each) => {
    const label = labelOf(each.path.join("."), keys);
    return holdsASecret
      ? `${label} changes`
      : describeDifference(
          label,
          each,
          vocabulary !== undefined && !/annotations|metadata\.[^l]/.test(each.path.join(".")),
        );
  });
  const what = about(subject, isTainted ? ["an earlier deploy failed to create it"] : details);

  const isPool = type === "google_container_node_pool";
  if (action === "replace") {
    return {
      verb: action,
      what,
      effect: isPool
        ? "a new pool starts, and then the old one is drained"
        : (loss ?? "it is deleted and created again"),
    };
  }
  const rolls = isPool && known.some(({ path }) => NEEDS_NEW_NODES.test(path.join(".")));
  return { verb: action, what, effect: rolls ? rolloutOf(after) : undefined };
}
