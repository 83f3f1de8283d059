// Points the sandbox's own copy of a stack at the sandbox. The constructs know nothing of this.
import { predatesEphemeralToken } from "../../../google/cluster/provider-version";
import { pinnedVersion } from "../tools";
import { type Block, blocksOf, connectionsOf, type Stack, type StackConfig } from "./output";
import { referencedStack } from "./safety";

/** The google provider's settings that name no credentials and no endpoint. */
const HARMLESS_SETTING = /^(alias|project|region|zone|default_labels|add_terraform_attribution_label|\/\/)$/;

export interface Redirection {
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

function redirectProviders(config: StackConfig, { kubeconfig }: Redirection): void {
  const googleSet = pinsGoogle6(config) ? "x-google-6" : "dependencies";
  const required = config.terraform.required_providers ?? {};
  for (const name of Object.keys(required)) {
    // The full source makes OpenTofu use the same files as Terraform.
    const version = pinnedVersion(`terraform-provider-${name}`, name === "google" ? googleSet : "dependencies");
    required[name] = { source: `registry.terraform.io/hashicorp/${name}`, version };
  }
  for (const block of config.provider?.google ?? []) {
    for (const key of Object.keys(block)) if (!HARMLESS_SETTING.test(key)) Reflect.deleteProperty(block, key);
    // The provider would wait three seconds for more requests before each call about an API or a role.
    block.batching = { send_after: "100ms" };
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

export function redirect(stack: Stack, stacks: readonly Stack[], redirection: Redirection): void {
  const { config } = stack;
  config.terraform.backend = { local: { path: redirection.stateFile(stack) } };
  delete config.terraform.cloud;
  const remoteStates = config.data?.terraform_remote_state ?? {};
  for (const name of Object.keys(remoteStates)) {
    remoteStates[name] = {
      backend: "local",
      config: { path: redirection.stateFile(referencedStack(name, stacks) as Stack) },
    };
  }
  redirectProviders(config, redirection);
  for (const release of blocksOf(config.resource, "helm_release")) release.timeout = redirection.helmTimeout;
  for (const secret of blocksOf(config.resource, "kubernetes_secret_v1")) {
    // The real file holds the user's credentials.
    if (secret.type === "kubernetes.io/dockerconfigjson" && secret.data_wo) {
      Object.assign(secret, { data_wo: { ".dockerconfigjson": '{"auths":{}}' }, data_wo_revision: 1 });
    }
  }
}
