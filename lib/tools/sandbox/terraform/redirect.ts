// Points the sandbox's own copy of a stack at the sandbox. The constructs know nothing of this.
import { writeFileSync } from "node:fs";
import * as path from "node:path";
import { predatesEphemeralToken } from "../../../google/cluster/provider-version";
import { pinnedVersion, type ToolSet } from "../tools";
import { type Block, blocksOf, connectionsOf, type Stack, type StackConfig } from "./output";
import type { RehearsableStack } from "./rehearsable";
import { LOCAL_PROVIDERS, referencedStack } from "./safety";

/** The google provider's settings that name no credentials and no endpoint. */
const HARMLESS_SETTING = /^(alias|project|region|zone|default_labels|add_terraform_attribution_label|\/\/)$/;

export interface Redirection {
  readonly backend: Block;
  readonly stateFile: (stack: Stack) => string;
  /** A kubeconfig of the sandbox, in place of the one in these provider settings. */
  readonly kubeconfig: (settings: Block) => string;
  /** A pod that can start does so at once here, so a long wait would only delay the failure. */
  readonly helmTimeout: number;
}

export function pinsGoogle6({ terraform }: StackConfig): boolean {
  const version = terraform.required_providers?.google?.version ?? "";
  return predatesEphemeralToken(version) && !/^\D*7\./.test(version);
}

/** The tools that have a provider, in the version for this stack. */
export function toolSetOf(provider: string, config: StackConfig): ToolSet {
  if (LOCAL_PROVIDERS.includes(provider)) return "x-local-providers";
  return provider === "google" && pinsGoogle6(config) ? "x-google-6" : "dependencies";
}

/** The full source makes OpenTofu use the same files as Terraform. */
const pinned = (name: string, config: StackConfig): { source: string; version: string } => ({
  source: `registry.terraform.io/hashicorp/${name}`,
  version: pinnedVersion(`terraform-provider-${name}`, toolSetOf(name, config)),
});

/** A module that lies outside the stack's folder is the user's own copy, and keeps its own constraints. */
function redirectModules({ folder: root, config, modules }: RehearsableStack): void {
  for (const { folder, providers } of modules.filter((each) => each.folder.startsWith(`${root}/`))) {
    const required = [...providers].map(
      ([name, aliases]) => [name, { ...pinned(name, config), configuration_aliases: aliases }] as const,
    );
    writeFileSync(
      path.join(folder, "sandbox_override.tf.json"),
      JSON.stringify({ terraform: { required_providers: Object.fromEntries(required) } }),
    );
  }
}

function redirectProviders(config: StackConfig, { kubeconfig }: Redirection): void {
  const required = config.terraform.required_providers ?? {};
  for (const name of Object.keys(required)) if (name !== "terraform") required[name] = pinned(name, config);
  for (const block of config.provider?.google ?? []) {
    for (const key of Object.keys(block)) if (!HARMLESS_SETTING.test(key)) Reflect.deleteProperty(block, key);
  }
  for (const block of config.provider?.helm ?? []) {
    for (const key of Object.keys(block)) {
      if (/^(registries|.+_path|repository_cache)$/.test(key)) Reflect.deleteProperty(block, key);
    }
    // Another driver may be a database.
    if (!String(block.helm_driver).endsWith('? null : "memory"}')) delete block.helm_driver;
  }
  for (const { settings } of connectionsOf(config)) {
    const isAsset = typeof settings.config_path === "string" && settings.config_path.startsWith("assets/");
    if (settings.host !== undefined && isAsset) continue;
    const file = settings.host === undefined ? kubeconfig(settings) : undefined;
    for (const key of Object.keys(settings)) if (key.startsWith("config_")) Reflect.deleteProperty(settings, key);
    if (file) settings.config_path = file;
  }
}

export function redirect(stack: RehearsableStack, stacks: readonly Stack[], redirection: Redirection): void {
  const { config } = stack;
  // The rest names a real backend, or for OpenTofu a program that has the state's key.
  const { required_providers, required_version } = config.terraform;
  config.terraform = { required_providers, required_version, backend: redirection.backend };
  for (const removed of [config.removed ?? []].flat()) delete (removed as Block).provisioner;
  const remoteStates = config.data?.terraform_remote_state ?? {};
  for (const name of Object.keys(remoteStates)) {
    remoteStates[name] = {
      backend: "local",
      config: { path: redirection.stateFile(referencedStack(name, stacks) as Stack) },
    };
  }
  redirectModules(stack);
  redirectProviders(config, redirection);
  for (const release of blocksOf(config.resource, "helm_release")) release.timeout = redirection.helmTimeout;
  for (const secret of blocksOf(config.resource, "kubernetes_secret_v1")) {
    // The real file holds the user's credentials.
    if (secret.type === "kubernetes.io/dockerconfigjson" && secret.data_wo) {
      Object.assign(secret, { data_wo: { ".dockerconfigjson": '{"auths":{}}' }, data_wo_revision: 1 });
    }
  }
}
