// Resources that are only stored: nothing else in the simulation acts on them.
import { digest } from "../../../core/terraform/names";
import { type Call, GoogleError, type Json, requireService, type Route, type Store } from "./api";
import { policyRoutes } from "./policies";

const done = (response: Json): Json => ({ name: "projects/-/locations/-/operations/done", done: true, response });

/** Sets the fields that the mask names. One that the body lacks is cleared. */
function patch(resource: Json, change: Json, mask: unknown): Json {
  for (const field of String(mask).split(",")) resource[field.split(".")[0] ?? ""] = change[field.split(".")[0] ?? ""];
  return resource;
}

export function gkeBackup(store: Store): Route[] {
  const plan = "projects/ID/locations/ID/backupPlans/ID";
  function create({ parts: [collection], query, body }: Call): Json {
    requireService(store, collection, "gkebackup");
    store.require(String(body.cluster));
    const name = `${collection}/${query.get("backupPlanId")}`;
    return done(store.create(name, { ...body, name, state: "READY" }));
  }
  function remove({ parts: [name] }: Call): Json {
    if (store.list(`${name}/backups`).length > 0) throw new GoogleError(400, `${name} still has backups`);
    store.delete(name);
    return done({});
  }
  return [
    ["POST (projects/ID/locations/ID/backupPlans)", create],
    [`GET (${plan})`, ({ parts: [name] }) => store.get(name)],
    [
      `PATCH (${plan})`,
      ({ parts: [name], query, body }) => done(patch(store.get(name), body, query.get("updateMask"))),
    ],
    [`DELETE (${plan})`, remove],
  ];
}

export function pubSub(store: Store): Route[] {
  const topic = "projects/ID/topics/ID";
  function create({ parts: [name], body }: Call): Json {
    requireService(store, name, "pubsub");
    return store.create(name, { ...body, name });
  }
  return [
    ...policyRoutes(store, "projects/ID/(?:topics|subscriptions)/ID"),
    [`PUT (${topic})`, create],
    [`GET (${topic})`, ({ parts: [name] }) => store.get(name)],
    [
      `PATCH (${topic})`,
      ({ parts: [name], query, body }) => patch(store.get(name), body.topic as Json, query.get("updateMask")),
    ],
    [`DELETE (${topic})`, ({ parts: [name] }) => store.delete(name)],
  ];
}

/** A notification channel is taken on trust. */
export function monitoring(store: Store): Route[] {
  const policy = "projects/ID/alertPolicies/ID";
  function create({ parts: [collection], body }: Call): Json {
    requireService(store, collection, "monitoring");
    const name = `${collection}/${digest(String(body.displayName))}`;
    return store.create(name, { ...body, name });
  }
  return [
    ["POST (projects/ID/alertPolicies)", create],
    [`GET (${policy})`, ({ parts: [name] }) => store.get(name)],
    [`PATCH (${policy})`, ({ parts: [name], query, body }) => patch(store.get(name), body, query.get("updateMask"))],
    [`DELETE (${policy})`, ({ parts: [name] }) => store.delete(name)],
  ];
}
