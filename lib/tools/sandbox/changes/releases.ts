// Words for a change to a Helm release: its values, or each of its objects where it is one of ours that only holds objects.
import { parseDocument } from "yaml";
import { RELEASE_NAME } from "../../../cert-manager/components";
import { groupBy } from "../../../core/group-by";
import { valueAt } from "../../../core/key-paths";
import { REPAIR_ANNOTATION } from "../../../kubernetes/cluster/drift-watch";
import type { KubernetesObject } from "../../../kubernetes/helm/custom-objects";
import { mergeValues } from "../../../kubernetes/helm/values";
import { OS_LABEL } from "../../../kubernetes/scheduling/model";
import { STANDS_IN } from "../charts";
import type { Block } from "../terraform/output";
import { NOT_YET_KNOWN, type PlannedChange } from "../terraform/plan";
import { differences } from "./differences";
import { describeDifference } from "./shown-values";
import { about, type Statement } from "./statement";

const NOUNS: Readonly<Record<string, string | undefined>> = {
  Certificate: "certificate",
  ClusterIssuer: "issuer",
  Issuer: "issuer",
  Gateway: "gateway",
};
/** cert-manager issues a certificate again when any other field changes. */
const KEEPS_THE_CERTIFICATE =
  /^(metadata|spec\.(renewBefore|secretTemplate|revisionHistoryLimit|keystores|additionalOutputFormats))/;

const RESTORED = "what was changed or deleted in the cluster is restored";

const holdsObjects = (release: Block | undefined): boolean =>
  /^assets\/[^/]*objects-chart_/.test(String(release?.chart));

/** The values as Helm merges them, or nothing if some are hidden or not yet known. */
function valuesOf(release: Block | undefined, most: number = Infinity): Block | undefined {
  const texts = release?.values ?? [];
  if (!Array.isArray(texts) || !texts.slice(0, most).every((text) => typeof text === "string")) return undefined;
  const read = (text: string): unknown =>
    text.startsWith('{"objects":') ? JSON.parse(text) : (parseDocument(text).toJS() ?? {});
  return (texts.slice(0, most) as string[]).map(read).reduce<Block>(mergeValues, {});
}

const objectsOf = (release: Block | undefined): KubernetesObject[] | undefined => {
  const values = valuesOf(release, 1);
  return values && ((values.objects ?? []) as KubernetesObject[]);
};

const nameOf = ({ kind, metadata }: KubernetesObject): string => `${NOUNS[kind] ?? kind} ${metadata.name}`;
const placeOf = ({ metadata }: KubernetesObject, preposition: string): string =>
  metadata.namespace ? ` ${preposition} ${metadata.namespace}` : "";
const identityOf = (object: KubernetesObject): string => `${object.kind} ${nameOf(object)}${placeOf(object, "in")}`;

/** The objects that a plan takes out of a release, and those that it puts into one, by name. */
export interface Traffic {
  readonly leaving: Map<string, KubernetesObject[]>;
  readonly arriving: Map<string, KubernetesObject[]>;
}

function onlyIn(release: Block | undefined, other: Block | undefined): KubernetesObject[] {
  const others = objectsOf(other);
  const kept = new Set(others?.map(identityOf));
  return holdsObjects(release) && others
    ? (objectsOf(release) ?? []).filter((object) => !kept.has(identityOf(object)))
    : [];
}

export function trafficOf(releases: readonly PlannedChange[]): Traffic {
  return {
    leaving: groupBy(
      releases.flatMap(({ before, after }) => onlyIn(before, after)),
      nameOf,
    ),
    arriving: groupBy(
      releases.flatMap(({ before, after }) => onlyIn(after, before)),
      nameOf,
    ),
  };
}

function describeTransit(object: KubernetesObject, isLeaving: boolean, { leaving, arriving }: Traffic): Statement {
  const name = nameOf(object);
  const [from, to] = [leaving.get(name) ?? [], arriving.get(name) ?? []];
  const isCertificate = object.kind === "Certificate";
  if (from.length === 1 && to.length === 1) {
    const [old, next] = [...from, ...to].map(({ metadata }) => metadata.namespace ?? "the whole cluster");
    if (old === next) return { verb: "move", what: `${name}${placeOf(object, "in")} moves to another Helm release` };
    return {
      verb: "move",
      what: `${name} moves from ${old} to ${next}`,
      effect: isCertificate ? "it is issued again there" : "it is deleted and created again",
    };
  }
  if (!isLeaving) return { verb: "create", what: `${name} is added${placeOf(object, "to")}` };
  if (valueAt(object.metadata.annotations, ["helm.sh/resource-policy"]) === "keep") {
    return { verb: "update", what: `${name}${placeOf(object, "in")} stays in the cluster, and is no longer managed` };
  }
  return {
    verb: "destroy",
    what: `${name} is deleted${placeOf(object, "from")}`,
    effect: isCertificate ? "its Secret is no longer renewed" : undefined,
  };
}

function describeEdit(old: KubernetesObject, next: KubernetesObject): Statement[] {
  const found = [...differences(old, next)];
  if (found.length === 0) return [];
  const details = found.map((each) => {
    const label = each.path
      .join(".")
      .replace(/^(spec|metadata)\./, "")
      .replace(/^issuerRef\.name$/, "issuer");
    return next.kind === "Secret"
      ? `${label} changes`
      : describeDifference(label, each, next.kind in NOUNS && label.startsWith("privateKey"));
  });
  const reissues = next.kind === "Certificate" && found.some(({ path }) => !KEEPS_THE_CERTIFICATE.test(path.join(".")));
  return [
    {
      verb: "update",
      what: about(nameOf(next) + placeOf(next, "in"), details),
      effect: reissues ? "it is issued again" : undefined,
    },
  ];
}

function describeObjects({ action, before, after }: PlannedChange, traffic: Traffic): Statement[] {
  const [old, next] = [objectsOf(before), objectsOf(after)];
  const names =
    (next ?? old ?? []).map((object) => nameOf(object) + placeOf(object, "in")).join(", ") ||
    "a release with no objects";
  if (!old || !next) {
    return [{ verb: action, what: `${old?.length ? names : "objects"}, with values that only the deploy will know` }];
  }
  const earlier = new Map(old.map((object) => [identityOf(object), object]));

  if (action === "create" && after?.take_ownership === true) {
    return next.map((object) => ({ verb: "import", what: nameOf(object) + placeOf(object, "in") }));
  }
  const statements = [
    ...onlyIn(before, after).map((object) => describeTransit(object, true, traffic)),
    ...onlyIn(after, before).map((object) => describeTransit(object, false, traffic)),
    ...next.flatMap((object) =>
      earlier.has(identityOf(object)) ? describeEdit(earlier.get(identityOf(object)) as KubernetesObject, object) : [],
    ),
  ];
  if (action === "replace") {
    return [{ verb: action, what: names, effect: "its Helm release is deleted and created again" }, ...statements];
  }
  if (statements.length > 0) return statements;
  if (action !== "update") return [{ verb: action, what: names }];
  const [was, is] = [before, after].map((release) =>
    valueAt(valuesOf(release), ["watch", "annotations", REPAIR_ANNOTATION]),
  );
  const why = is !== undefined && is !== was ? RESTORED : "only its Helm release changes";
  return [{ verb: action, what: about(names, [why]) }];
}

function describeChart({ action, before, after, isTainted }: PlannedChange): Statement {
  const name = String((after ?? before)?.name);
  const subject =
    name === RELEASE_NAME || valueAt(before, ["metadata", "chart"]) === RELEASE_NAME ? "certManager" : `charts.${name}`;
  if (action === "create") return { verb: action, what: subject };
  if (action === "destroy") return { verb: action, what: subject, effect: "it is uninstalled" };
  if (action === "import") {
    const [old, next] = [valueAt(before, ["metadata", "values"]), valuesOf(after, 1)];
    const given =
      typeof old === "string" && next
        ? [
            ...differences(
              { version: before?.version, values: JSON.parse(old) as unknown },
              { version: after?.version, values: next },
            ),
          ]
        : [];
    // The chart has this selector by default.
    const details = given
      .filter((each) => each.path.at(-1) !== OS_LABEL)
      .map((each) => describeDifference(each.path.join("."), each, false));
    return {
      verb: action,
      what: about(subject, details),
      effect: details.length > 0 ? "its pods may restart" : undefined,
    };
  }
  const comparable = (release: Block = {}): Block => {
    const { version, description, namespace, set, set_list, set_sensitive, timeout, status } = release;
    const meant = String(description).startsWith(STANDS_IN) ? String(description).slice(STANDS_IN.length) : version;
    return {
      version: meant,
      namespace,
      values: valuesOf(release) ?? release.values,
      set,
      set_list,
      set_sensitive,
      timeout,
      status,
    };
  };
  const details = [...differences(comparable(before), comparable(after))].flatMap((each) => {
    const label = each.path.join(".");
    if (label === "status") return each.before === "deployed" ? [] : "an earlier deploy failed to update it";
    if (label.endsWith(REPAIR_ANNOTATION)) return RESTORED;
    return each.after === NOT_YET_KNOWN && label === "version" ? [] : describeDifference(label, each, false);
  });
  if (details.length === 0 && before?.chart !== after?.chart) details.push("its chart's files change");
  const what = about(subject, isTainted ? ["an earlier deploy failed to create it"] : details);
  return {
    verb: action,
    what,
    effect: action === "replace" ? "it is uninstalled and installed again" : "its pods may restart",
  };
}

export function describeRelease(change: PlannedChange, traffic: Traffic): Statement[] {
  return holdsObjects(change.after ?? change.before) ? describeObjects(change, traffic) : [describeChart(change)];
}
