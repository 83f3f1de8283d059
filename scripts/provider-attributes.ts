// Lists what `overrides` may set, from the schema of the sandbox's google provider.
import { withRig } from "../harness/rig";

interface Block {
  readonly attributes?: Record<string, { type: unknown; optional?: boolean; required?: boolean; computed?: boolean }>;
  readonly block_types?: Record<string, { block: Block; nesting_mode: string; min_items?: number; max_items?: number }>;
}

type Attributes = Record<string, string>;

const RESOURCES = ["google_container_cluster", "google_container_node_pool"];
/** A cluster's inline pools are never ours, and its first nodes take what a pool's do. */
const LISTED_ELSEWHERE = { google_container_cluster: /^(node_pool|node_config)\./ } as Partial<Record<string, RegExp>>;

function* entriesOf({ attributes = {}, block_types: blocks = {} }: Block, prefix: string): Iterable<[string, string]> {
  for (const [name, { type, optional, required, computed }] of Object.entries(attributes)) {
    const kind = Array.isArray(type) ? (type[0] === "map" ? "map" : "list") : String(type);
    if ((optional || required) && prefix + name !== "id") {
      yield [prefix + name, kind + (required ? " required" : computed ? " computed" : "")];
    }
  }
  for (const [name, { block, nesting_mode: mode, min_items: least, max_items: most }] of Object.entries(blocks)) {
    yield [prefix + name, (mode === "single" || most === 1 ? "block" : "blocks") + (least ? " required" : "")];
    yield* entriesOf(block, `${prefix}${name}.`);
  }
}

export function providerAttributes(schemas: Record<string, { block: Block }>): Record<string, Attributes> {
  const attributesOf = (type: string): Attributes =>
    Object.fromEntries(
      [...entriesOf(schemas[type]?.block ?? {}, "")].filter(([path]) => !LISTED_ELSEWHERE[type]?.test(path)),
    );
  return Object.fromEntries(RESOURCES.map((type) => [type, attributesOf(type)]));
}

/** The provider runs in a sandbox, which keeps it from calling the cloud. */
export function googleResourceSchemas(): Promise<Record<string, { block: Block }>> {
  return withRig({}, async (rig) => {
    const { stack, sandbox } = await rig.load({ name: "demo", project: "demo-project", location: "europe-west1" });
    type Output = { provider_schemas: Record<string, { resource_schemas: Record<string, { block: Block }> }> };
    const output = JSON.parse(await sandbox.engine.run(stack, "providers schema", "-json")) as Output;
    return output.provider_schemas["registry.terraform.io/hashicorp/google"]?.resource_schemas ?? {};
  });
}
