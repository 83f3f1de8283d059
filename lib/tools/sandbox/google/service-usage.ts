import type { Json, Route, Store } from "./api";

export function enableServices(store: Store, project: string, services: readonly string[]): Json {
  // GKE turns on what it builds on.
  const implied = services.includes("container.googleapis.com") ? ["compute.googleapis.com", "iam.googleapis.com"] : [];
  for (const service of [...services, ...implied]) {
    const name = `${project}/services/${service}`;
    store.put(name, { name, config: { name: service }, state: "ENABLED" });
  }
  return { name: "operations/done", done: true, response: {} };
}

export function serviceUsage(store: Store): Route[] {
  return [
    ["GET (projects/ID)/services", ({ parts: [project] }) => ({ services: store.list(`${project}/services`) })],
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
