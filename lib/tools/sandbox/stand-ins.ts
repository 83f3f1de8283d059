// Stand-ins for what a stack counts on and does not make.
import { existsSync } from "node:fs";
import * as path from "node:path";
import { parse } from "yaml";
import { valueAt } from "../../core/key-paths";
import { withHome } from "../../core/terraform/paths";
import { encodeKey } from "../../core/terraform/text";
import { itemsIn } from "../preflight/inventory";
import type { Json, Store } from "./google/api";
import type { Progress } from "./progress";
import { type Block, blocksOf, plainValue, projectOf, type Stack, type StackConfig } from "./terraform/output";
import type { Workspace } from "./workspace";

/** Valid for every type of Secret that we make. */
export const STAND_IN_SECRET = '{"auths":{}}';

/** A file that is there is used, except for a registry's, which nothing here needs. */
export function standInForSecretFiles(
  { config, folder, origin }: Stack,
  workspace: Workspace,
  progress: Progress,
): void {
  const { locals = {} } = config;
  const missing = new Set<string>();
  for (const { lifecycle, data_wo } of blocksOf(config.resource, "kubernetes_secret_v1")) {
    for (const [, name = ""] of JSON.stringify(lifecycle ?? {}).matchAll(/fileexists\(local\.([\w-]+)\)/g)) {
      const quoted = /^\$\{pathexpand\(("[^$]*")\)\}$/.exec(String(locals[name]))?.[1];
      // A file that git ignores is in no revision, and only the work tree has it.
      const places = quoted
        ? [folder, origin].map((base) => path.resolve(base, withHome(parse(quoted) as string)))
        : [];
      const file = places.find(existsSync) ?? places[1];
      const isThere = file && existsSync(file);
      if (file && !isThere) missing.add(path.relative("", file));
      locals[name] = encodeKey(isThere && !data_wo ? file : workspace.write("stand-in-secret", STAND_IN_SECRET));
    }
  }
  for (const file of missing) progress.note(`${file} is missing, so a stand-in is used. A real plan would stop.`);
}

/** Its domain is not known, so it is the root, which holds every name. */
export function standInForZones({ config }: Stack, store: Store): void {
  const zoneOf = (block: Block, key: string): string | undefined => {
    const [project, name] = [projectOf(config, block), plainValue(config, block[key])];
    return project && name && `projects/${project}/managedZones/${name}`;
  };
  const created = blocksOf(config.resource, "google_dns_managed_zone").map((block) => zoneOf(block, "name"));
  for (const zone of [
    ...blocksOf(config.data, "google_dns_managed_zone").map((block) => zoneOf(block, "name")),
    ...blocksOf(config.resource, "google_dns_record_set").map((block) => zoneOf(block, "managed_zone")),
  ]) {
    if (!zone || store.has(zone) || created.includes(zone)) continue;
    store.put(zone, { name: path.basename(zone), dnsName: ".", visibility: "public", id: "1" });
  }
}

/** An account that a stack names as plain text, to grant something on it, was made elsewhere. */
export function standInForAccounts({ config }: Stack, store: Store): void {
  const created = blocksOf(config.resource, "google_service_account").map(
    ({ account_id }) => `/${String(account_id)}@`,
  );
  for (const type of ["google_service_account_iam_member", "google_service_account_iam_binding"]) {
    for (const name of blocksOf(config.resource, type).map((block) => plainValue(config, block.service_account_id))) {
      if (name && !store.has(name) && !created.some((id) => name.includes(id))) store.put(name, { name });
    }
  }
}

/** Lets preflight find all that a stack counts on, as its deploy here does. */
export function assumeGiven(config: StackConfig, assumed: Map<string, Json>): void {
  const items = itemsIn(config, projectOf(config, {}) ?? "");
  for (const { type, name } of items) if (type.isGiven && name) assumed.set(name, { name });
  for (const { subnetwork, ip_allocation_policy: policy } of blocksOf(config.resource, "google_container_cluster")) {
    const names = ["cluster", "services"].flatMap((kind) => valueAt(policy, [`${kind}_secondary_range_name`]) ?? []);
    if (assumed.has(String(subnetwork))) {
      assumed.set(String(subnetwork), { secondaryIpRanges: names.map((rangeName) => ({ rangeName })) });
    }
  }
}
