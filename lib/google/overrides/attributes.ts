// The attributes of the cluster and the pool, as the pinned provider has them. The bindings are a major version older.
import { groupBy } from "../../core/group-by";
import listed from "./attributes.json";

export type ResourceType = keyof typeof listed;

export interface Attribute {
  readonly name: string;
  /** From the top of the resource, with dots. */
  readonly path: string;
  /** `blocks` is a block that may repeat. */
  readonly type: "string" | "number" | "bool" | "list" | "map" | "block" | "blocks";
  readonly required: boolean;
  /** Left out, it keeps the value that it has. */
  readonly computed: boolean;
}

const cache = new Map<ResourceType, Map<string, Attribute[]>>();

function byParent(resource: ResourceType): Map<string, Attribute[]> {
  const ofNodes = Object.entries(listed.google_container_node_pool).filter(([path]) => path.startsWith("node_config."));
  const all = Object.entries<string>({ ...listed[resource], ...Object.fromEntries(ofNodes) }).map(([path, words]) => {
    const [type, flag] = words.split(" ") as [Attribute["type"], string?];
    const name = path.slice(path.lastIndexOf(".") + 1);
    return { name, path, type, required: flag === "required", computed: flag === "computed" };
  });
  return groupBy(all, ({ path, name }) => path.slice(0, -name.length).replace(/\.$/, ""));
}

/** What a block holds. The resource itself is the block with the empty path. */
export function attributesIn(resource: ResourceType, block: string = ""): readonly Attribute[] {
  if (!cache.has(resource)) cache.set(resource, byParent(resource));
  return cache.get(resource)?.get(block) ?? [];
}

/** At every depth, each block before what it holds. */
export function attributesUnder(resource: ResourceType, block: string = ""): Attribute[] {
  return attributesIn(resource, block).flatMap((each) => [each, ...attributesUnder(resource, each.path)]);
}

/** The key of ours that sets an attribute or a whole block, by its path. */
export type KeysByAttribute = Readonly<Record<string, string>>;

export function keyFor(keys: KeysByAttribute, path: string): string | undefined {
  return Object.entries(keys).find(([attribute]) => `${path}.`.startsWith(`${attribute}.`))?.[1];
}
