// IAM policies, which several APIs serve in the same way.
import { randomBytes } from "node:crypto";
import { type Call, GoogleError, type Route, type Store } from "./api";

interface Policy {
  readonly etag: string;
  readonly bindings?: readonly { readonly role: string; readonly members?: readonly string[] }[];
}

function checkMember(store: Store, member: string): void {
  const [, account, project] = /^serviceAccount:(.+@(.+)\.iam\.gserviceaccount\.com)$/.exec(member) ?? [];
  if (account?.match(/^(gke|k8s)-/)) store.require(`projects/${project}/serviceAccounts/${account}`);
  const pool = /^serviceAccount:(.+)\.svc\.id\.goog\[/.exec(member)?.[1];
  if (pool) store.require(`projects/${pool}/identityPool`);
}

/** `mustExist` is off for what the user has made beforehand, such as a project, a key or a public zone. */
export function policyRoutes(store: Store, pattern: string, mustExist: boolean = false): Route[] {
  const read = ({ parts: [resource] }: Call): Policy => {
    if (mustExist) store.get(resource);
    return store.has(`${resource}/policy`) ? store.get(`${resource}/policy`) : { etag: "ACAB" };
  };
  const write = (call: Call): Policy => {
    const [before, policy] = [read(call), (call.body.policy ?? call.body) as Policy];
    if (policy.etag && policy.etag !== before.etag) throw new GoogleError(409, "There were concurrent policy changes");
    const membersOf = ({ bindings = [] }: Policy): string[] => bindings.flatMap(({ members = [] }) => members);
    const known = new Set(membersOf(before));
    for (const member of membersOf(policy)) if (!known.has(member)) checkMember(store, member);
    return store.put(`${call.parts[0]}/policy`, { ...policy, etag: randomBytes(6).toString("base64") });
  };
  return [
    [`(?:GET|POST) (${pattern})[:/]getIamPolicy`, read],
    [`POST (${pattern})[:/]setIamPolicy`, write],
    // Cloud Storage has a spelling of its own.
    [`GET (${pattern})/iam`, read],
    [`PUT (${pattern})/iam`, write],
  ];
}
