// A local module is rehearsed whole, if all that is in it passes the checks of a stack. Otherwise it is left out whole.
import { readFileSync } from "node:fs";
import * as path from "node:path";
import { messageOf, UserError } from "../../../core/errors";
import { maskPasswords } from "../../../core/passwords";
import { type Block, configFilesIn, providerOf } from "./output";
import { blockHazard, providerHazard, type RequiredProviders } from "./safety";

export interface LocalModule {
  readonly folder: string;
  /** The providers that it declares or uses, by local name, each with the aliases that it must be passed. */
  readonly providers: Map<string, string[]>;
}

export interface ModuleSurvey {
  /** The module and those that it calls. */
  readonly modules: LocalModule[];
  readonly hazard?: string;
}

const isLocal = (source: unknown): source is string => typeof source === "string" && /^(\.\.?)?\//.test(source);

/** A block is an object in Terraform's JSON, or a list of them, as it always is once HCL has been parsed. */
const listed = <T = Block>(blocks: unknown): T[] => [blocks ?? []].flat() as T[];

/** Pairs of a label and what is under it. */
const labelled = (blocks: unknown): [string, Block][] =>
  listed(blocks).flatMap((each) =>
    Object.entries(each).flatMap(([label, inner]) =>
      label === "//" ? [] : listed(inner).map<[string, Block]>((block) => [label, block]),
    ),
  );

async function filesOf(folder: string): Promise<Block[]> {
  const { parse } = await import("@cdktn/hcl2json");
  const files: Block[] = [];
  for (const name of configFilesIn(folder)) {
    const text = readFileSync(path.join(folder, name), "utf8");
    files.push(...listed(name.endsWith(".json") ? JSON.parse(text) : await parse(name, text)));
  }
  return files;
}

function* hazardsIn(files: readonly Block[], providers: LocalModule["providers"]): Iterable<string> {
  const declared = files.flatMap(({ terraform }) =>
    listed(terraform).flatMap((each) => labelled(each.required_providers)),
  );
  const required = Object.fromEntries(declared) as RequiredProviders;
  for (const [name, { configuration_aliases: aliases }] of declared) {
    providers.set(
      name,
      listed<string>(aliases).map((alias) => alias.replace(/^\$\{(.*)\}$/, "$1")),
    );
    yield providerHazard(name, required) ?? "";
  }
  for (const file of files) {
    if (listed(file.removed).some(({ provisioner }) => provisioner)) {
      yield "it has a provisioner for what it has removed";
    }
    if (file.provider) yield "it configures a provider of its own";
    if (labelled(file.check).some(([, block]) => block.data)) yield "a check in it has a data source";
    for (const section of ["resource", "data", "ephemeral"]) {
      for (const [type, byName] of labelled(file[section])) {
        for (const [name, block] of labelled(byName)) {
          const kind = section === "resource" ? type : `${section}.${type}`;
          const provider = providerOf(type, block).split(".")[0] ?? "";
          if (provider !== "terraform" && !providers.has(provider)) providers.set(provider, []);
          const isRemote =
            block.chart !== undefined &&
            (block.repository !== undefined || !/^(\$\{path\.module\}|\.\.?)?\//.test(block.chart as string));
          const hazard = blockHazard(kind, block, required) ?? (isRemote && "its chart is remote");
          if (hazard) yield `it holds ${kind}.${name}, and ${hazard}`;
        }
      }
    }
  }
}

/** `callers` are the folders of the stack and of the modules on the way to this one, the nearest first. */
export async function surveyModule({ source }: Block, callers: readonly string[]): Promise<ModuleSurvey> {
  if (!isLocal(source)) return { modules: [], hazard: `the module ${maskPasswords(String(source))} is remote` };
  const folder = path.resolve(callers[0] ?? "", source);
  if (callers.includes(folder)) throw new UserError(`The module ${source} calls itself. Terraform cannot load that.`);
  const files = await filesOf(folder).catch((error: unknown) => {
    throw new UserError(`The module ${source} cannot be read: ${messageOf(error)}`);
  });
  const providers = new Map<string, string[]>();
  const hazard = [...hazardsIn(files, providers)].find(Boolean);
  const modules = [{ folder, providers }];
  if (hazard) return { modules, hazard };
  for (const [, call] of files.flatMap((file) => labelled(file.module))) {
    const inner = await surveyModule(call, [folder, ...callers]);
    if (inner.hazard) return inner;
    modules.push(...inner.modules);
  }
  return { modules };
}
