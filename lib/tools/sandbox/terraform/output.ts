// What cdktf synthesizes, as far as the sandbox reads it.
import { readFileSync } from "node:fs";
import * as path from "node:path";

export type Block = Record<string, unknown>;
type ByTypeAndName = Record<string, Record<string, Block> | undefined>;

export interface StackConfig extends Block {
  terraform: {
    backend?: Block;
    cloud?: unknown;
    required_providers?: Record<string, { source?: string; version?: string }>;
  };
  provider?: Record<string, Block[] | undefined>;
  resource?: ByTypeAndName;
  data?: ByTypeAndName;
  ephemeral?: ByTypeAndName;
  variable?: Record<string, { default?: unknown }>;
  module?: Block;
  locals?: Block;
  output?: Record<string, Block>;
}

export interface Stack {
  readonly name: string;
  readonly folder: string;
  readonly config: StackConfig;
}

export const CONFIG_FILE = "cdk.tf.json";

/** Each after the stacks that it depends on. */
export function readStacks(outdir: string): Stack[] {
  type Manifest = { stacks: Record<string, { workingDirectory: string; dependencies: string[] }> };
  const { stacks } = JSON.parse(readFileSync(path.join(outdir, "manifest.json"), "utf8")) as Manifest;
  const withDependencies = (name: string): string[] => [
    ...(stacks[name]?.dependencies ?? []).flatMap(withDependencies),
    name,
  ];
  return [...new Set(Object.keys(stacks).flatMap(withDependencies))].map((name) => {
    const folder = path.join(outdir, stacks[name]?.workingDirectory ?? "");
    return { name, folder, config: JSON.parse(readFileSync(path.join(folder, CONFIG_FILE), "utf8")) as StackConfig };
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
