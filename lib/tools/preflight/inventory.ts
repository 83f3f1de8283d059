// What a stack creates and counts on in Google Cloud, read from the Terraform that it writes.
import { TerraformDataSource, TerraformResource } from "cdktf";
import type { Path } from "../../core/findings/findings";
import { groupBy } from "../../core/group-by";
import { valueAt } from "../../core/key-paths";
import { asSet } from "../../core/terraform/tokens";
import { GkeClusterBase } from "../../google/cluster/gke-cluster-base";
import type { PlatformStack } from "../../platform/stack";
import type { Api } from "./google-client";
import { expandPermissions, IN_THE_CLUSTER, RESOURCE_TYPES, type ResourceType, STATE_BUCKET } from "./resource-types";

type Arguments = Readonly<Record<string, unknown>>;

export interface Item {
  /** As the state has it. */
  readonly address: string;
  readonly type: ResourceType;
  readonly project: string;
  /** Its place in the API. Nothing if only Terraform will know it. */
  readonly name?: string;
  readonly arguments: Arguments;
  /** Where the config asks for it. */
  readonly path: Path;
}

export interface Inventory {
  readonly stack: PlatformStack;
  /** The cluster's. */
  readonly project: string;
  readonly items: readonly Item[];
  /** The addresses that a deploy would import. */
  readonly adopted: ReadonlySet<string>;
  /** Where Terraform keeps the state, if that is a bucket. */
  readonly state?: { readonly bucket: string; readonly prefix: string };
}

export const addressOf = (block: TerraformResource | TerraformDataSource): string =>
  `${TerraformDataSource.isTerraformDataSource(block) ? "data." : ""}${block.terraformResourceType}.${block.friendlyUniqueId}`;

export const plain = (value: unknown): string | undefined =>
  typeof value === "string" && !value.includes("${") ? value : undefined;

function nameOf({ name }: ResourceType, values: Arguments): string | undefined {
  const filled = name?.replace(/\{(\w+)\}/g, (_, key: string) => plain(values[key]) ?? "${}");
  return plain(filled);
}

/** What the config names, and what the stack only passes on to Google. */
function* mentionedItems(items: readonly Item[]): Iterable<Item> {
  const given = (item: Item, api: Api, name: string | undefined): Item[] =>
    name ? [{ ...item, address: name, name, type: { api, isGiven: true }, arguments: {} }] : [];
  for (const item of items) {
    for (const channel of [item.arguments.notification_channels ?? []].flat()) {
      yield* given(item, "monitoring", plain(channel));
    }
    const topic = valueAt(item.arguments, ["notification_config", "pubsub", "topic"]);
    if (!items.some(({ name }) => name === topic)) yield* given(item, "pubsub", plain(topic));
    for (const name of Object.values(item.arguments.user_managed_keys_config ?? {})
      .flat()
      .map(plain)) {
      yield* given(
        { ...item, path: ["cluster", "controlPlane", "keys"] },
        name?.includes("/caPools/") ? "privateca" : "kms",
        name?.startsWith("projects/") ? name : undefined,
      );
    }
    const account = plain(valueAt(item.arguments, ["node_config", "service_account"]));
    yield* given(item, "iam", account && `projects/-/serviceAccounts/${account}`);
    const subnet = item.type === RESOURCE_TYPES.google_container_cluster ? plain(item.arguments.subnetwork) : undefined;
    if (!items.some(({ name }) => name === subnet)) {
      yield* given({ ...item, path: ["network", "existing"] }, "compute", subnet);
    }
  }
}

/** `own` is the project of what names none. */
export function itemsIn(config: Arguments, own: string, pathOf: (address: string) => Path = () => []): Item[] {
  const items = Object.entries({ "": config.resource, "data.": config.data }).flatMap(([prefix, section]) =>
    Object.entries((section ?? {}) as Record<string, Record<string, Arguments>>).flatMap(([name, blocks]) => {
      const type = RESOURCE_TYPES[prefix + name];
      return Object.entries(type ? blocks : {}).map(([id, values]): Item => {
        const [address, project] = [`${prefix}${name}.${id}`, plain(values.project ?? values.project_id) ?? own];
        return {
          address,
          type: type as ResourceType,
          project,
          name: nameOf(type as ResourceType, { ...values, project }),
          arguments: values,
          path: pathOf(address),
        };
      });
    }),
  );
  return [...items, ...mentionedItems(items)];
}

/** Nothing for a stack that uses no Google Cloud. */
export function inventoryOf(stack: PlatformStack): Inventory | undefined {
  const config = stack.toTerraform() as Record<string, unknown>;
  const state = valueAt(config, ["terraform", "backend", "gcs"]) as Inventory["state"];
  const own = stack.cluster instanceof GkeClusterBase ? stack.cluster.project : "";
  const blocks = stack.node
    .findAll()
    .filter((each) => TerraformDataSource.isTerraformDataSource(each) || TerraformResource.isTerraformResource(each));
  const byAddress = new Map(blocks.map((block) => [addressOf(block), block]));
  const items = itemsIn(config, own, (address) => stack.pathInProps(byAddress.get(address) ?? stack, []));
  const bucket = state && {
    address: "state",
    type: STATE_BUCKET,
    project: own,
    name: `b/${state.bucket}`,
    arguments: {},
    path: ["state", "bucket"],
  };
  const all = [...items, ...(bucket ? [bucket] : [])];
  const adopted = new Set(((config.import ?? []) as { to: string }[]).map(({ to }) => to));
  return all.length > 0 ? { stack, adopted, project: own || (all[0]?.project ?? ""), items: all, state } : undefined;
}

/** The permissions that are needed on one project, or on one thing that exists already. */
export interface Need {
  readonly api: Api;
  readonly resource: string;
  readonly permissions: readonly string[];
  readonly path: Path;
}

export function needsOf({ stack, project: own, items }: Inventory): Need[] {
  const onProject = (project: string, text: string | undefined, path: Path): Need => ({
    ...{ api: "resourcemanager", resource: `projects/${project}`, path },
    permissions: expandPermissions(text),
  });
  const all = items.flatMap(({ type: { api, permissions, onIt }, project, name, path }) => [
    onProject(project, permissions, project === own ? ["project"] : path),
    name ? { api, resource: name, permissions: expandPermissions(onIt), path } : onProject(project, onIt, path),
  ]);
  if (stack.cluster instanceof GkeClusterBase) all.push(onProject(own, IN_THE_CLUSTER, ["project"]));
  return mergeNeeds(all.filter(({ permissions }) => permissions.length > 0));
}

/** One need for each resource. */
export function mergeNeeds(needs: readonly Need[]): Need[] {
  return [...groupBy(needs, ({ resource }) => resource).values()].map((same) => ({
    ...(same[0] as Need),
    permissions: asSet(same.flatMap(({ permissions }) => permissions)),
  }));
}
