import { digest } from "../../../core/terraform/names";
import { type Call, GoogleError, type Json, requireService, type Route, type Store } from "./api";
import { policyRoutes } from "./policies";

const ACCOUNT = "projects/ID/serviceAccounts/ID";

export function iam(store: Store): Route[] {
  function create({ parts: [projectId], body }: Call): Json {
    requireService(store, `projects/${projectId}`, "iam");
    const id = String(body.accountId);
    if (!/^[a-z][-a-z0-9]{4,28}[a-z0-9]$/.test(id)) throw new GoogleError(400, `${id} is not an account id`);
    const email = `${id}@${projectId}.iam.gserviceaccount.com`;
    const name = `projects/${projectId}/serviceAccounts/${email}`;
    return store.create(name, {
      ...(body.serviceAccount as Json),
      name,
      email,
      projectId,
      uniqueId: String(parseInt(digest(email), 16)),
    });
  }
  return [
    ["POST projects/(ID)/serviceAccounts", create],
    ...policyRoutes(store, ACCOUNT, true),
    [`GET (${ACCOUNT})`, ({ parts: [name] }) => store.get(name)],
    [`PATCH (${ACCOUNT})`, ({ parts: [name], body }) => Object.assign(store.get(name), body.serviceAccount)],
    [`DELETE (${ACCOUNT})`, ({ parts: [name] }) => store.delete(name)],
  ];
}
