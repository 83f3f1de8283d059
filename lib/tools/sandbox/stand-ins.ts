// Stand-ins for what a stack reads and does not make: the files of its Secrets, and its DNS zones.
import { existsSync } from "node:fs";
import * as path from "node:path";
import { parse } from "yaml";
import { withHome } from "../../core/terraform/paths";
import { encodeKey } from "../../core/terraform/text";
import { GkeCluster } from "../../google/cluster/gke-cluster";
import type { Inventory } from "../preflight/inventory";
import type { Json, Store } from "./google/api";
import type { Progress } from "./progress";
import { blocksOf, plainValue, type Stack } from "./terraform/output";
import type { Workspace } from "./workspace";

/** Valid for every type of Secret that we make. */
export const STAND_IN_SECRET = '{"auths":{}}';

/** A file that is there is used, except for a registry's, which nothing here needs. */
export function standInForSecretFiles({ config, folder }: Stack, workspace: Workspace, progress: Progress): void {
  const { locals = {} } = config;
  const missing = new Set<string>();
  for (const { lifecycle, data_wo } of blocksOf(config.resource, "kubernetes_secret_v1")) {
    for (const [, name = ""] of JSON.stringify(lifecycle ?? {}).matchAll(/fileexists\(local\.([\w-]+)\)/g)) {
      const quoted = /^\$\{pathexpand\(("[^$]*")\)\}$/.exec(String(locals[name]))?.[1];
      const file = quoted && path.resolve(folder, withHome(parse(quoted) as string));
      const isThere = file && existsSync(file);
      if (file && !isThere) missing.add(path.relative("", file));
      locals[name] = encodeKey(isThere && !data_wo ? file : workspace.write("stand-in-secret", STAND_IN_SECRET));
    }
  }
  for (const file of missing) progress.note(`${file} is missing, so a stand-in is used. A real plan would stop.`);
}

/** Its domain is not known, so it is the root, which holds every name. */
export function standInForZones({ config }: Stack, store: Store): void {
  for (const block of blocksOf(config.data, "google_dns_managed_zone")) {
    const [project, name] = [block.project ?? config.provider?.google?.[0]?.project, block.name].map((each) =>
      plainValue(config, each),
    );
    const zone = `projects/${project}/managedZones/${name}`;
    if (project && name && !store.has(zone)) store.put(zone, { name, dnsName: ".", visibility: "public", id: "1" });
  }
}

/** Lets preflight find all that a stack counts on, as its deploy here does. */
export function assumeGiven({ items, stack: { cluster } }: Inventory, assumed: Map<string, Json>): void {
  for (const { type, name } of items) if (type.isGiven && name) assumed.set(name, { name });
  if (!(cluster instanceof GkeCluster) || cluster.network.vpc) return;
  const { subnetworkId, podRangeName, serviceRangeName } = cluster.network;
  const secondaryIpRanges = [podRangeName, serviceRangeName].flatMap((rangeName) => (rangeName ? { rangeName } : []));
  assumed.set(subnetworkId, { secondaryIpRanges });
}
