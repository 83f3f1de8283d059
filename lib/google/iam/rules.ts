import { finding, type Finding, type Findings, type Path } from "../../core/findings/findings";
import { known, knownItems, type View } from "../../core/findings/view";
import { quote } from "../../core/findings/wording";
import type { Grant, NamespaceOptions } from "../../kubernetes/props";
import { roleFindings } from "../catalog/rules";
import { ROLE, ROLE_IN_WORDS } from "../schema";
import { GRANT_TARGETS } from "./grants";

const SERVICES = Object.values(GRANT_TARGETS).map(({ service }) => service);

function malformed(path: Path, text: string | undefined, form: RegExp, remedy: string): Finding[] {
  if (text === undefined || form.test(text)) return [];
  return [finding("invalid-value", path, `${quote(text)} is not valid here. Write ${remedy}.`)];
}

function* grantFindings(path: Path, grant: View<Grant>): Findings {
  const role = known(grant.role);
  yield* malformed([...path, "role"], role, ROLE, ROLE_IN_WORDS);
  yield* roleFindings([...path, "role"], role);
  for (const [key, { form, remedy, service }] of Object.entries(GRANT_TARGETS)) {
    const target = grant[key as keyof typeof GRANT_TARGETS];
    yield* malformed([...path, key], known(target), form, remedy);
    const ofRole = /^roles\/(\w+)\./.exec(role ?? "")?.[1];
    if (!target || !service || !ofRole || ofRole === service || !SERVICES.includes(ofRole)) continue;
    yield finding(
      "gke-refuses",
      [...path, "role"],
      `Google does not grant ${role} on a ${key}. Write a role that starts with roles/${service}.`,
    );
  }
}

/** The roles and grants of a namespace's service accounts. */
export function* identityFindings({ serviceAccounts }: View<NamespaceOptions>): Findings {
  for (const [account, { roles, grants }] of Object.entries(known(serviceAccounts) ?? {})) {
    const path = ["serviceAccounts", account];
    for (const [index, role] of knownItems(roles)) {
      yield* malformed([...path, "roles", index], role, ROLE, ROLE_IN_WORDS);
      yield* roleFindings([...path, "roles", index], role);
    }
    for (const [index, grant] of knownItems(grants)) yield* grantFindings([...path, "grants", index], grant);
  }
}
