import type { Call, Json, Route, Store } from "./api";

export function enableServices(store: Store, project: string, services: readonly string[]): Json {
  // GKE turns on what it builds on.
  const implied = services.includes("container.googleapis.com") ? ["compute.googleapis.com", "iam.googleapis.com"] : [];
  for (const service of [...services, ...implied]) {
    const name = `${project}/services/${service}`;
    store.put(name, { name, config: { name: service }, state: "ENABLED" });
  }
  return { name: "operations/done", done: true, response: {} };
}

/** Small, so that a caller who does not follow the pages is found out. */
const PAGE_SIZE = 10;

export function serviceUsage(store: Store): Route[] {
  function list({ parts: [project], query }: Call): Json {
    enableServices(store, project, ["cloudresourcemanager.googleapis.com", "serviceusage.googleapis.com"]);
    const [all, from] = [store.list(`${project}/services`), Number(query.get("pageToken") ?? 0)];
    const next = from + PAGE_SIZE;
    return { services: all.slice(from, next), nextPageToken: next < all.length ? String(next) : undefined };
  }
  return [
    ["GET (projects/ID)/services", list],
    [
      "POST (projects/ID)/services:batchEnable",
      ({ parts: [project], body }) => enableServices(store, project, body.serviceIds as string[]),
    ],
    [
      "POST (projects/ID)/services/(ID):enable",
      ({ parts: [project, service] }) => enableServices(store, project, [service]),
    ],
  ];
}
