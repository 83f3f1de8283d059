// Builds the draft as `check` would, and takes out of it what would not deploy as it runs now.
import { rmSync, writeFileSync } from "node:fs";
import * as path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { Construct } from "constructs";
import { DEFAULT_NAMESPACE } from "../../cert-manager/components";
import { UserError } from "../../core/errors";
import { exactly } from "../../core/findings/acknowledgements";
import { kindOf } from "../../core/findings/codes";
import { type Finding, formatFinding, formatPath, isError } from "../../core/findings/findings";
import { isRecord, isToken } from "../../core/terraform/tokens";
import { CustomObjects } from "../../kubernetes/helm/custom-objects";
import { isBuiltInNamespace } from "../../kubernetes/namespace/rules";
import { type Report, reportsOn } from "../../platform/file/report";
import type { PlatformStack } from "../../platform/stack";
import { scratchFolder } from "../app/scratch";
import { type Draft, type Fields, pruned } from "./draft";
import type { Issuing } from "./issuing";
import { titleOf } from "./owners";
import { leaveCertManager } from "./release";

const REASON = "It ran like this before the import.";
/** Each round takes something out or acknowledges something, and two or three are usual. */
const MOST_ROUNDS = 12;

/** Through a file, so that what is judged is the very text that is printed. */
function build(draft: Draft): Report {
  const folder = scratchFolder("gke-platform-import-");
  try {
    writeFileSync(path.join(folder, "platform.yaml"), draft.toString(), { mode: 0o600 });
    return reportsOn(new Construct(undefined as never, ""), path.join(folder, "platform.yaml"))[0] as Report;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** As the chart of our objects writes them onto a live one: a null removes a field, and a list is one field. */
function isUnchangedBy(live: unknown, ours: unknown): boolean {
  if (ours === undefined) return true;
  if (isRecord(ours) && !isToken(ours)) {
    return isRecord(live) && Object.entries(ours).every(([key, inner]) => isUnchangedBy(live[key], inner));
  }
  return isDeepStrictEqual(live ?? null, JSON.parse(JSON.stringify(ours)));
}

/** Returns whether any entry had to go. */
function leaveWhatWouldChange({ node }: PlatformStack, issuing: Issuing): boolean {
  const objects = node.findAll().flatMap((each) => (each instanceof CustomObjects ? each.sortedObjects() : []));
  const specs = new Map(objects.map((object) => [titleOf(object), object.spec]));
  const changed = (["issuers", "certificates"] as const).flatMap((section) =>
    [...issuing.sources[section]]
      .filter(([, live]) => !isUnchangedBy(live.spec, specs.get(titleOf(live)) ?? null))
      .map(([key]) => [section, key] as const),
  );
  for (const [section, key] of changed) issuing.leave(section, key, "no config gives exactly its spec");
  return changed.length > 0;
}

function leaveMalformed(found: readonly Finding[], draft: Draft, issuing: Issuing): void {
  const firsts = new Map(
    found.toReversed().map((each) => [formatPath(each.path.slice(0, each.path[0] === "certManager" ? 1 : 2)), each]),
  );
  for (const each of firsts.values()) {
    const [section, key] = each.path.map(String);
    const why = `a config cannot say this: ${formatFinding(each).split("\n")[0]}`;
    if ((section === "issuers" || section === "certificates") && key) issuing.leave(section, key, why);
    else if (section === "certManager") leaveCertManager(draft, `A${why.slice(1)}`);
    else if (section === "namespaces" && key) {
      draft.leftAlone.set(`Namespace ${key}`, why);
      Reflect.deleteProperty(draft.section(section), key);
    } else throw new UserError(`No config was written, since ${why}`);
  }
}

/** Writes `adopt`, and names the namespaces that are used and not taken over. */
function mark(draft: Draft, issuing: Issuing, ofGke: Fields): void {
  const namespaces = draft.section("namespaces");
  const { asFound, namespace: home = DEFAULT_NAMESPACE } = draft.section("certManager") as {
    asFound?: true;
    namespace?: string;
  };
  if (asFound && !Object.hasOwn(namespaces, home)) {
    leaveCertManager(draft, `Its namespace ${home} cannot be taken over.`);
  }
  for (const { namespace } of ["issuers", "certificates"].flatMap((section) => Object.values(draft.section(section)))) {
    if (typeof namespace === "string" && !isBuiltInNamespace(namespace) && !Object.hasOwn(namespaces, namespace)) {
      namespaces[namespace] = { existing: true };
    }
  }
  draft.config.adopt = pruned({
    ...ofGke,
    namespaces: Object.keys(namespaces).filter((name) => !namespaces[name]?.existing),
    certManager: draft.section("certManager").asFound,
    issuers: [...issuing.sources.issuers.keys()],
    certificates: [...issuing.sources.certificates.keys()],
  });
}

/** `ofGke` are the marks of the cluster and its pools. */
export function settle(draft: Draft, issuing: Issuing, ofGke: Fields): void {
  for (let round = 0; round < MOST_ROUNDS; round++) {
    delete draft.config.acknowledge;
    mark(draft, issuing, ofGke);
    const { findings, stack } = build(draft);
    const [malformed, errors] = [findings.filter(({ code }) => kindOf(code) === "malformed"), findings.filter(isError)];
    // A mark of a malformed entry is malformed too.
    const causes = malformed.filter(({ path }) => path[0] !== "adopt");
    if (malformed.length > 0) leaveMalformed(causes.length > 0 ? causes : malformed, draft, issuing);
    else if (stack && !leaveWhatWouldChange(stack, issuing)) {
      draft.config.acknowledge = Object.fromEntries(
        errors.map(({ code, path }) => [exactly(code, formatPath(path)), REASON]),
      );
      for (const { code, path, message } of errors) {
        draft.comment(["acknowledge", exactly(code, formatPath(path))], message.split("\n")[0] ?? "");
      }
      return;
    }
  }
  throw new UserError("No config was written, since none was found that describes this cluster as it runs.");
}
