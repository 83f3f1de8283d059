import { STAND_IN_SECRET } from "../stand-ins";
import type { Call, Json, Route, Store } from "./api";
import { policyRoutes } from "./policies";

const SECRET = "projects/ID/secrets/ID";

interface Version {
  readonly name: string;
  readonly createTime: string;
  readonly state: string;
  readonly payload: Json;
}

/** Every secret exists. Until a version is added in this run, it has one with a stand-in value. */
export function secretManager(store: Store): Route[] {
  const versionOf = (secret: string, number: number | string, payload: Json): Version => ({
    ...{ name: `${secret}/versions/${number}`, payload },
    ...{ state: "ENABLED", createTime: "2000-01-01T00:00:00Z" },
  });
  function find({ parts: [secret, wanted] }: Call): Version {
    const versions = store.list<Version>(`${secret}/versions`);
    const isNumber = /^\d+$/.test(wanted);
    if (versions.length === 0) return versionOf(secret, isNumber ? wanted : 1, { data: btoa(STAND_IN_SECRET) });
    return store.get(`${secret}/versions/${isNumber ? wanted : versions.length}`);
  }
  function add({ parts: [secret], body }: Call): Json {
    const version = versionOf(secret, store.list(`${secret}/versions`).length + 1, body.payload as Json);
    return { ...store.create(version.name, version), payload: undefined };
  }
  return [
    ...policyRoutes(store, SECRET),
    [`POST (${SECRET}):addVersion`, add],
    [`GET (${SECRET})/versions/(ID):access`, (call) => ({ ...find(call), state: undefined, createTime: undefined })],
    [`GET (${SECRET})/versions/(ID)`, (call) => ({ ...find(call), payload: undefined })],
  ];
}
