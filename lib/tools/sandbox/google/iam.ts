import { digest } from "../../../core/terraform/names";
import { type Call, GoogleError, type Json, requireService, type Route, type Store } from "./api";
import { policyRoutes } from "./policies";

const ACCOUNT = "projects/ID/serviceAccounts/ID";

/**
 * The provider sleeps for ten seconds after it has created an account, unless it is told that the account exists and may be
 * taken over. `hurried` has the ids that it may take over, and the sandbox gives that answer once it has created them.
 */
export function iam(store: Store, hurried: ReadonlySet<string>): Route[] {
  function create({ parts: [projectId], body }: Call): Json {
    requireService(store, `projects/${projectId}`, "iam");
    const id = String(body.accountId);
    if (!/^[a-z][-a-z0-9]{4,28}[a-z0-9]$/.test(id)) throw new GoogleError(400, `${id} is not an account id`);
    const email = `${id}@${projectId}.iam.gserviceaccount.com`;
    const name = `projects/${projectId}/serviceAccounts/${email}`;
    if (hurried.has(id) && store.has(name)) throw new GoogleError(400, `${name} already exists`);
    const account = store.create(name, {
      ...(body.serviceAccount as Json),
      name,
      email,
      projectId,
      uniqueId: String(parseInt(digest(email), 16)),
    });
    if (hurried.has(id)) throw new GoogleError(409, `${name} is created`);
    return account;
  }
  return [
    ["POST projects/(ID)/serviceAccounts", create],
    ...policyRoutes(store, ACCOUNT, true),
    [`GET (${ACCOUNT})`, ({ parts: [name] }) => store.get(name)],
    [`PATCH (${ACCOUNT})`, ({ parts: [name], body }) => Object.assign(store.get(name), body.serviceAccount)],
    [`DELETE (${ACCOUNT})`, ({ parts: [name] }) => store.delete(name)],
  ];
}
