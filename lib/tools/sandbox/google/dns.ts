import { type Call, GoogleError, type Json, relativeName, requireService, type Route, type Store } from "./api";
import { policyRoutes } from "./policies";

const ZONE = "projects/ID/managedZones/ID";

interface RecordSet {
  readonly name: string;
  readonly type: string;
}

export function dns(store: Store): Route[] {
  const recordsOf = (zone: string): RecordSet[] => store.get(zone) && store.list<RecordSet>(`${zone}/rrsets`);
  const applied = { id: "1", status: "done" };

  function create({ parts: [project], body }: Call): Json {
    requireService(store, project, "dns");
    const { networks = [] } = (body.privateVisibilityConfig ?? {}) as { networks?: { networkUrl: string }[] };
    for (const { networkUrl } of networks) store.require(relativeName(networkUrl));
    return store.create(`${project}/managedZones/${String(body.name)}`, {
      ...body,
      id: "1",
      nameServers: ["ns-gcp-private.googledomains.com."],
    });
  }

  function change({ parts: [zone], body }: Call): Json {
    const { additions = [], deletions = [] } = body as { additions?: RecordSet[]; deletions?: RecordSet[] };
    if (store.get(zone).forwardingConfig) throw new GoogleError(400, "A forwarding zone holds no records");
    for (const { name, type } of deletions) store.delete(`${zone}/rrsets/${name} ${type}`);
    for (const record of additions) store.create(`${zone}/rrsets/${record.name} ${record.type}`, record);
    return applied;
  }

  function list({ parts: [zone], query }: Call): Json {
    const wanted = (record: RecordSet): boolean =>
      (["name", "type"] as const).every((key) => record[key] === (query.get(key) ?? record[key]));
    return { rrsets: recordsOf(zone).filter(wanted) };
  }

  function remove({ parts: [zone] }: Call): void {
    if (recordsOf(zone).length > 0) throw new GoogleError(400, `${zone} is not empty`);
    store.delete(zone);
  }

  return [
    ["POST (projects/ID)/managedZones", create],
    ...policyRoutes(store, ZONE),
    [`GET (${ZONE})`, ({ parts: [zone] }) => store.get(zone)],
    [`(?:PUT|PATCH) (${ZONE})`, ({ parts: [zone], body }) => Object.assign(store.get(zone), body) && applied],
    [`DELETE (${ZONE})`, remove],
    [`POST (${ZONE})/changes`, change],
    [`GET ${ZONE}/changes/ID`, () => applied],
    [`GET (${ZONE})/rrsets`, list],
  ];
}
