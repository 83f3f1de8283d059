// What the API server refuses in a namespace's labels, quota and default limits. A test compares the two verdicts.
import { finding, type Finding, type Findings, type Path } from "../../core/findings/findings";
import { known, UNKNOWN, type View } from "../../core/findings/view";
import { quote, suggest } from "../../core/findings/wording";
import type { NamespaceOptions } from "../props";
import { parseQuantity } from "../quantity";

const POD_SECURITY = "pod-security.kubernetes.io/";
const LEVELS = ["privileged", "baseline", "restricted"];
const MODES = ["enforce", "audit", "warn"];

const refused = (path: Path, message: string): Finding => finding("kubernetes-refuses", path, message);

/** A resource that a device plugin or an operator defines, such as nvidia.com/gpu. */
const isExtended = (name: string): boolean =>
  name.includes("/") && !name.includes("kubernetes.io/") && !name.startsWith("requests.");
const isCounted = (name: string): boolean =>
  isExtended(name) ||
  /^(pods|services(\..+)?|replicationcontrollers|resourcequotas|secrets|configmaps|persistentvolumeclaims)$/.test(name);

function* labelFindings(labels: View<NamespaceOptions>["labels"]): Findings {
  for (const [label, value] of Object.entries(known(labels) ?? {})) {
    if (!label.startsWith(POD_SECURITY)) continue;
    const [path, key] = [["labels", label], label.slice(POD_SECURITY.length)];
    const keys = MODES.flatMap((mode) => [mode, `${mode}-version`]);
    if (!keys.includes(key)) {
      yield finding("no-effect", path, `Pod Security has no label ${key}. ${suggest(key, keys)}`);
    } else if (value === UNKNOWN) continue;
    else if (MODES.includes(key) && !LEVELS.includes(value)) {
      yield refused(path, `${quote(value)} is no level of Pod Security. ${suggest(value, LEVELS)}`);
    } else if (!MODES.includes(key) && !/^(latest|v1\.(0|[1-9]\d*))$/.test(value)) {
      yield refused(path, `${quote(value)} is no version of Pod Security. Write latest, or one such as v1.34.`);
    }
  }
}

function* quotaFindings(quota: View<NamespaceOptions>["quota"]): Findings {
  for (const [name, given] of Object.entries(known(quota) ?? {})) {
    const amount = parseQuantity(known(given)) ?? 0;
    if (!isCounted(name) || Number.isInteger(amount)) continue;
    yield refused(
      ["quota", name],
      `A quota on ${name} is a whole number, not ${String(given)}. Write ${Math.ceil(amount)}.`,
    );
  }
}

function* defaultFindings({ requests, limits }: NonNullable<View<NamespaceOptions>["defaultResources"]>): Findings {
  for (const [name, request] of Object.entries(known(requests) ?? {})) {
    const limit = known(known(limits)?.[name]);
    if (!(isExtended(name) || name.startsWith("hugepages-")) || limit === undefined || request === UNKNOWN) continue;
    if (parseQuantity(request) === parseQuantity(limit)) continue;
    yield refused(
      ["defaultResources", "requests", name],
      `The request of ${name} must equal its limit. Write ${limit}.`,
    );
  }
}

export function* apiServerFindings({ labels, quota, defaultResources = {} }: View<NamespaceOptions>): Findings {
  yield* labelFindings(labels);
  yield* quotaFindings(quota);
  yield* defaultFindings(defaultResources);
}
