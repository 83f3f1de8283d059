// Writes the props' interfaces from the schemas, so that an editor explains each key and no public type mentions zod.
import type { z } from "zod";
import { certificateAlertOptions } from "../lib/cert-manager/alerts/schema";
import { certificateOptions } from "../lib/cert-manager/certificates/schema";
import { gatewayOptions } from "../lib/cert-manager/gateways/schema";
import { certManagerOptions } from "../lib/cert-manager/install/schema";
import { issuerOptions } from "../lib/cert-manager/issuers/schema";
import { notesOf } from "../lib/core/schema/building-blocks";
import { existingGke } from "../lib/google/cluster/existing-schema";
import { clusterOptions } from "../lib/google/cluster/schema";
import { networkOptions } from "../lib/google/network/schema";
import { nodePoolOptions } from "../lib/google/node-pool/schema";
import { existingClusterOptions, kubeconfig } from "../lib/kubernetes/cluster/schema";
import { helmChartOptions } from "../lib/kubernetes/helm/schema";
import { namespaceOptions } from "../lib/kubernetes/namespace/schema";
import { platformConfig } from "../lib/platform/schema";
import { defaultInWords } from "./schema-keys";

/** In the order of the layers. A type is written in the first layer that uses it. */
const ROOTS: Readonly<Record<string, readonly z.ZodType[]>> = {
  kubernetes: [kubeconfig, existingClusterOptions, namespaceOptions, helmChartOptions],
  google: [networkOptions, clusterOptions, nodePoolOptions, existingGke],
  "cert-manager": [certManagerOptions, issuerOptions, certificateOptions, gatewayOptions, certificateAlertOptions],
  platform: [platformConfig],
};

/** What a construct takes beyond what a file can say, by interface and key. */
const WIDER: Readonly<Record<string, string>> = { "Scheduling.nodePool": "string | INodePool" };

type Definition = z.core.$ZodTypes["_zod"]["def"];
const definitionOf = (schema: unknown): Definition => (schema as z.core.$ZodTypes)._zod.def;
const unwrap = (schema: z.ZodType): z.ZodType =>
  schema.def.type === "optional" ? (schema as z.ZodOptional<z.ZodType>).unwrap() : schema;
const fieldsOf = (schema: z.ZodType): [string, z.ZodType][] =>
  Object.entries<z.ZodType>((unwrap(schema) as Partial<z.ZodObject>).shape ?? {});
const hasDefault = (schema: z.ZodType): boolean => notesOf(schema).defaultValue !== undefined;
const hasDefaultsInside = (schema: z.ZodType): boolean =>
  fieldsOf(schema).some(([, field]) => hasDefault(field) || hasDefaultsInside(field));
const settingsName = (name: string): string => `${name.replace(/Options$/, "")}Settings`;

class Writer {
  private readonly layerOf = new Map<string, string>([
    ["INodePool", "kubernetes/scheduling/node-pool"],
    ["OneOf", "core/one-of"],
  ]);
  private declarations: string[] = [];
  private module = "";

  file(layer: string, roots: readonly z.ZodType[]): string {
    [this.module, this.declarations] = [`${layer}/props`, []];
    for (const root of roots) this.typeOf(root, layer);
    const body = this.declarations.join("\n\n");
    const code = body.replace(/\/\*\*[^]*?\*\//g, "");
    const imports = new Map<string, string[]>(code.includes("IResolvable") ? [["cdktf", ["IResolvable"]]] : []);
    for (const [name, module] of this.layerOf) {
      if (module === this.module || !new RegExp(`[ (<]${name}\\b`).test(code)) continue;
      const from = `../${module}`.replace(`../${layer}/`, "./");
      imports.set(from, [...(imports.get(from) ?? []), name]);
    }
    const lines = [...imports].map(([from, names]) => `import type { ${names.sort().join(", ")} } from "${from}";`);
    return `// Written by \`npm run generate\` from the schemas.\n${lines.join("\n")}\n\n${body}\n`;
  }

  private typeOf(schema: z.ZodType, path: string): string {
    const inner = (child: unknown): string => this.typeOf(child as z.ZodType, path);
    const definition = definitionOf(schema);
    switch (definition.type) {
      case "optional":
        return inner(definition.innerType);
      // What is lazy is another project's, which documents what is in it.
      case "lazy":
        return "Readonly<Record<string, unknown>>";
      case "boolean":
        return notesOf(schema).resolvable ? "boolean | IResolvable" : "boolean";
      case "enum":
        return Object.values(definition.entries)
          .map((value) => JSON.stringify(value))
          .join(" | ");
      case "literal":
        return definition.values.map((value) => JSON.stringify(value)).join(" | ");
      case "union":
        return [...new Set(definition.options.map(inner))].join(" | ").replace('string | ""', "string");
      case "array":
        return `readonly ${inner(definition.element).replace(/.* \| .*/, "($&)")}[]`;
      case "record":
        return `Readonly<Record<string, ${inner(definition.valueType)}>>`;
      case "object":
        if (definitionOf(definition.catchall).type !== "never") return "Readonly<Record<string, unknown>>";
        return fieldsOf(schema).length > 0 ? this.declare(schema, path) : "Readonly<Record<string, never>>";
      default:
        return definition.type;
    }
  }

  private declare(schema: z.ZodType, path: string): string {
    const { name, oneOf } = notesOf(schema);
    if (!name) throw new Error(`The map at ${path} needs a name for its interface. Wrap its schema in named().`);
    if (this.layerOf.has(name)) return name;
    const own = oneOf ? `${name.replace(/Options$/, "")}Fields` : name;
    for (const each of [own, name]) this.layerOf.set(each, this.module);
    const fields = fieldsOf(schema).map(([key, field]) => {
      if (!field.description) throw new Error(`The key ${name}.${key} needs a description.`);
      const isOptional = field.def.type === "optional";
      const comment = [field.description, ...(isOptional ? ["", `@default ${defaultInWords(field)}`] : [])];
      const type = WIDER[`${name}.${key}`] ?? this.typeOf(field, `${name}.${key}`);
      const lines = comment.map((line) => `   * ${line.replaceAll("*/", "*\\/")}`.trimEnd());
      return `  /**\n${lines.join("\n")}\n   */\n  readonly ${key}${isOptional ? "?" : ""}: ${type};`;
    });
    this.declarations.push(`export interface ${own} {\n${fields.join("\n")}\n}`);
    if (oneOf) {
      this.declarations.push(`export type ${name} = OneOf<${own}, ${oneOf.map((key) => `"${key}"`).join(" | ")}>;`);
    }
    if (!oneOf && hasDefaultsInside(schema) && !this.module.startsWith("platform")) {
      this.declareSettings(schema, own, settingsName(name));
    }
    return name;
  }

  /** The interface of what `withDefaults` returns. */
  private declareSettings(schema: z.ZodType, base: string, name: string): void {
    this.layerOf.set(name, this.module);
    const fields = fieldsOf(schema).flatMap(([key, field]) => {
      const inside = hasDefaultsInside(field) && settingsName(this.typeOf(field, key));
      if (!hasDefault(field) && !inside) return [];
      const mayBeMissing = !hasDefault(field) && field.def.type === "optional";
      return `  readonly ${key}${mayBeMissing ? "?" : ""}: ${inside || this.typeOf(field, key)};`;
    });
    this.declarations.push(`/** @internal */\nexport interface ${name} extends ${base} {\n${fields.join("\n")}\n}`);
  }
}

export function propsFiles(): Record<string, string> {
  const writer = new Writer();
  return Object.fromEntries(
    Object.entries(ROOTS).map(([layer, roots]) => [`lib/${layer}/props.ts`, writer.file(layer, roots)]),
  );
}
