import * as z from "zod";
import { nearestKey, wordsOf } from "../../core/findings/wording";
import { advising, checked, flag, onChange, optional } from "../../core/schema/building-blocks";
import {
  type Attribute,
  attributesIn,
  attributesUnder,
  keyFor,
  type KeysByAttribute,
  type ResourceType,
} from "./attributes";

/** These would change how Terraform treats the resource, and could lift its guards or run a program. */
const META_ARGUMENTS = [
  "connection",
  "count",
  "depends_on",
  "dynamic",
  "for_each",
  "lifecycle",
  "provider",
  "provisioner",
];

export interface Overridable {
  readonly type: ResourceType;
  readonly keys: KeysByAttribute;
  /** Our keys, by the names that other GKE modules have for them. */
  readonly aliases: Readonly<Record<string, string>>;
}

function valueSchema(resource: ResourceType, { type, path }: Attribute): z.ZodType {
  switch (type) {
    case "string":
      return z.string();
    case "number":
      return z.number();
    case "bool":
      return flag;
    case "list":
      return z.array(z.string());
    case "map":
      return z.record(z.string(), z.string());
    default: {
      // Terraform's JSON takes a block as a map or as a list of maps.
      const block = blockSchema(resource, path);
      return z.union([block, type === "block" ? z.array(block).length(1) : z.array(block)]);
    }
  }
}

/** Few configs have overrides, so each schema is built when it is first asked for. */
function lazily(build: () => z.ZodType): z.ZodType {
  let built: z.ZodType | undefined;
  return z.lazy(() => (built ??= build()));
}

/** Unknown names pass here. A rule reports them, so that they can be acknowledged. */
function blockSchema(resource: ResourceType, path: string): z.ZodType {
  const entries = attributesIn(resource, path).map((each) => [
    each.name,
    lazily(() => valueSchema(resource, each)).nullish(),
  ]);
  return z.looseObject(Object.fromEntries(entries) as Record<string, z.ZodType>);
}

function adviceOn(typed: string, suggestion: string | undefined, { type, keys, aliases }: Overridable): string {
  const name = wordsOf(typed)
    .join("_")
    .replace(/^enable_/, "");
  const isNamed = (each: Attribute): boolean => [name, `enable_${name}`, `${name}_config`].includes(each.name);
  // Of a cluster, `node_config` describes only the pool that is deleted at once.
  const isOwn = ({ path }: Attribute): boolean =>
    type === "google_container_node_pool" || !path.startsWith("node_config.");
  const [attribute] = attributesUnder(type)
    .filter((each) => isNamed(each) && isOwn(each))
    .sort((a, b) => a.path.split(".").length - b.path.split(".").length);
  const alias = aliases[nearestKey(typed, Object.keys(aliases)) ?? ""];
  const key = attribute ? keyFor(keys, attribute.path) : undefined;
  if (attribute && !key && !alias && !suggestion) {
    const nested = attribute.path.split(".").reduceRight((inner, each) => `{ ${each}: ${inner} }`, "...");
    return `There is no key for it, but the provider has the attribute. Write \`overrides: ${nested}\`.`;
  }
  const meant = suggestion ?? alias ?? key;
  const first = meant ? `Did you mean \`${meant}\`?` : "The config reference lists the keys.";
  return `${first} \`overrides\` takes any attribute of ${type} that has no key.`;
}

/** The key `overrides` of one resource. `change` says what a removal does. */
export function overridesKey(resource: Overridable, change: string): z.ZodType {
  const schema = lazily(() =>
    checked(blockSchema(resource.type, ""), (overrides) => {
      const name = META_ARGUMENTS.find((each) => Object.hasOwn(overrides as object, each));
      return (
        name && `\`${name}\` is Terraform's own, and no attribute. Remove it, or set it on the resource in TypeScript.`
      );
    }),
  );
  const description = `Any other attributes of \`${resource.type}\`, under the provider's own names. They are merged last, and \`null\` leaves one out.`;
  const key = onChange("in place", optional(schema, description), change);
  return advising((typed, suggestion) => adviceOn(typed, suggestion, resource), key);
}
