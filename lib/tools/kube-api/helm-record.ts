// Helm's own record of a release, which it keeps in a Secret.
import { gunzipSync } from "node:zlib";
import { parseAllDocuments } from "yaml";
import type { KubeClient } from "./client";

export interface HelmRecord {
  readonly version: number;
  readonly info: { readonly status: string };
  readonly chart: {
    readonly metadata: { readonly name: string; readonly version: string; readonly appVersion?: string };
  };
  /** The values that the user gave. */
  readonly config?: Record<string, unknown> | null;
  readonly manifest: string;
  readonly hooks?: readonly { readonly manifest: string; readonly events: readonly string[] }[];
}

/** The newest. Nothing if the namespace has no such release. */
export async function helmRecord(client: KubeClient, namespace: string, name: string): Promise<HelmRecord | undefined> {
  const labelSelector = `owner=helm,status!=superseded,name=${name}`;
  const secrets = await client.list<{ data: { release: string } }>(`/api/v1/namespaces/${namespace}/secrets`, {
    labelSelector,
  });
  const records = secrets.map(
    ({ data }) => JSON.parse(gunzipSync(Buffer.from(atob(data.release), "base64")).toString()) as HelmRecord,
  );
  return records.sort((a, b) => b.version - a.version)[0];
}

export const objectsIn = <T>(manifest: string): T[] =>
  parseAllDocuments(manifest, { uniqueKeys: false }).flatMap((each) => (each.toJS() as T | null) ?? []);
