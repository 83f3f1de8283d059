// What cdktf synthesizes, as far as the sandbox reads it.
import { readdirSync, readFileSync } from "node:fs";
import * as path from "node:path";
import { messageOf, UserError } from "../../../core/errors";

export type Block = Record<string, unknown>;
type ByTypeAndName = Record<string, Record<string, Block> | undefined>;

export interface StackConfig extends Block {
  terraform: {
    backend?: Block;
    cloud?: unknown;
    required_version?: string;
    required_providers?: Record<string, { source?: string; version?: string }>;
  };
  provider?: Record<string, Block[] | undefined>;
  resource?: ByTypeAndName;
  data?: ByTypeAndName;
  ephemeral?: ByTypeAndName;
  variable?: Record<string, { default?: unknown }>;
  module?: Record<string, Block>;
  import?: Block[];
  check?: Block;
  locals?: Block;
  output?: Record<string, Block>;
}

export interface Stack {
  readonly name: string;
  readonly folder: string;
  /** The folder that its relative paths were written for. A copy of a stack lies elsewhere. */
  readonly origin: string;
  readonly config: StackConfig;
}

export const CONFIG_FILE = "cdk.tf.json";

/** The files that Terraform or OpenTofu reads as configuration. */
export const configFilesIn = (folder: string): string[] =>
  readdirSync(folder).filter((name) => /\.(tf|tofu)(\.json)?$/.test(name));

function readJson<T>(file: string): T {
  try {
    return JSON.parse(readFileSync(file, "utf8")) as T;
  } catch (error) {
    throw new UserError(
      `${path.basename(file)} cannot be read: ${messageOf(error)}\nSynthesize again, as JSON and not as HCL.`,
    );
  }
}

/** Each after the stacks that it depends on. `original` is the folder that `outdir` is a copy of. */
export function readStacks(outdir: string, original: string = outdir): Stack[] {
  type Manifest = { stacks: Record<string, { workingDirectory: string; dependencies: string[] }> };
  const { stacks } = readJson<Manifest>(path.join(outdir, "manifest.json"));
  const withDependencies = (name: string): string[] => [
    ...(stacks[name]?.dependencies ?? []).flatMap(withDependencies),
    name,
  ];
  return [...new Set(Object.keys(stacks).flatMap(withDependencies))].map((name) => {
    const inside = path.join("/", stacks[name]?.workingDirectory ?? "");
    const folder = path.join(outdir, inside);
    const config = readJson<StackConfig>(path.join(folder, CONFIG_FILE));
    const other = configFilesIn(folder).find((file) => file !== CONFIG_FILE);
    if (other) {
      throw new UserError(
        `The stack ${name} has ${other} beside ${CONFIG_FILE}, and the sandbox cannot redirect that. Move it into a module.`,
      );
    }
    return { name, folder, origin: path.join(original, inside), config };
  });
}

export const blocksOf = (section: ByTypeAndName | undefined, type: string): Block[] =>
  Object.values(section?.[type] ?? {});

/** A comment that a construct has left on a block for tools such as this. */
export const noteOf = <T>(block: Block, name: string): T | undefined =>
  (block["//"] as Record<string, T> | undefined)?.[name];

/** The value of an attribute that is plain text, or has only variables in it. */
export function plainValue(config: StackConfig, value: unknown): string | undefined {
  const variable = (whole: string, name: string): string => {
    const given = process.env[`TF_VAR_${name}`] ?? config.variable?.[name]?.default;
    return typeof given === "string" ? given : whole;
  };
  const text = typeof value === "string" ? value.replace(/\$\{var\.([\w-]+)\}/g, variable) : undefined;
  return text?.includes("${") ? undefined : text;
}

/** Such as `kubernetes`, or with an alias `kubernetes.other`. */
export const providerOf = (type: string, { provider }: Block): string =>
  typeof provider === "string" ? provider.replace(/^\$\{(.*)\}$/, "$1") : (type.split("_")[0] ?? "");

/** Each resource, data source and ephemeral resource. */
export function* blocksIn(
  config: Pick<StackConfig, "resource" | "data" | "ephemeral">,
): Iterable<{ address: string; kind: string; type: string; block: Block }> {
  for (const [prefix, section] of [
    ["", config.resource],
    ["data.", config.data],
    ["ephemeral.", config.ephemeral],
  ] as const) {
    for (const [type, blocks] of Object.entries(section ?? {})) {
      for (const [name, block] of Object.entries(blocks ?? {})) {
        yield { address: `${prefix}${type}.${name}`, kind: prefix + type, type, block };
      }
    }
  }
}

/** The connection settings of each kubernetes and helm provider. */
export function connectionsOf({ provider }: StackConfig): { type: string; alias: unknown; settings: Block }[] {
  return ["kubernetes", "helm"].flatMap((type) =>
    (provider?.[type] ?? []).map((block) => ({
      type,
      alias: block.alias,
      settings: (type === "helm" ? (block.kubernetes ?? {}) : block) as Block,
    })),
  );
}

export const projectOf = (config: StackConfig, block: Block | undefined): string | undefined =>
  plainValue(config, block?.project ?? config.provider?.google?.[0]?.project);

/** The relative name of the cluster that a resource or a data source is about, if that is known before the plan. */
export function gkeNameOf(config: StackConfig, block: Block | undefined): string | undefined {
  const parts = [projectOf(config, block), plainValue(config, block?.location), plainValue(config, block?.name)];
  return parts.every(Boolean) ? `projects/${parts[0]}/locations/${parts[1]}/clusters/${parts[2]}` : undefined;
}
