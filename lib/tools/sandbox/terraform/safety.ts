// What in a stack could act on something real, where the sandbox could not redirect it.
import { type Block, connectionsOf, type Stack, type StackConfig } from "./output";

const PROVIDERS = ["google", "kubernetes", "helm"];
export const GKE_PLUGIN = "gke-gcloud-auth-plugin";

/** The stack of this app whose state a data source reads, if it is one of cdktf's own cross-stack references. */
export function referencedStack(name: string, stacks: readonly Stack[]): Stack | undefined {
  return stacks.find((stack) => name === `cross-stack-reference-input-${stack.name.replace(/[^\w-]/g, "")}`);
}

function connectionHazard({ host, config_path, config_paths, exec, proxy_url }: Block): string | undefined {
  const commands = [exec ?? []].flat().map((each) => (each as Block).command);
  if (commands.some((command) => command !== GKE_PLUGIN)) return "runs a command to sign in";
  if (proxy_url) return "has a proxy of its own";
  if (host === undefined) return (config_path ?? config_paths) ? undefined : "names no cluster";
  const ofSimulatedCluster = typeof host === "string" && /^(https:\/\/)?\$\{.*google_container_cluster.*\}$/.test(host);
  return ofSimulatedCluster ? undefined : "has a host that is not a GKE cluster's endpoint";
}

function* blockHazards(config: StackConfig): Iterable<string> {
  for (const section of [config.resource, config.data, config.ephemeral]) {
    for (const [type, blocks] of Object.entries(section ?? {})) {
      const [family = ""] = type.split("_");
      if (![...PROVIDERS, "terraform"].includes(family)) {
        yield `${type} belongs to a provider that the sandbox cannot redirect`;
      }
      for (const [name, block] of Object.entries(blocks ?? {})) {
        if (block.provisioner) yield `${type}.${name} has a provisioner`;
        if (block.postrender) yield `${type}.${name} runs a post-renderer`;
        const isConfigured = block.provider ?? config.provider?.[family]?.some(({ alias }) => alias === undefined);
        if (/^(kubernetes|helm)$/.test(family) && !isConfigured) {
          yield `${type}.${name} has no provider that names a cluster`;
        }
      }
    }
  }
}

export function* hazardsOf({ config }: Stack, stacks: readonly Stack[]): Iterable<string> {
  for (const [name, { source = name }] of Object.entries(config.terraform.required_providers ?? {})) {
    const isOfficial = PROVIDERS.includes(name) && source.replace(/^(registry\.[\w.]+\/)?(hashicorp\/)?/, "") === name;
    if (!isOfficial) yield `the provider ${source} is not one that the sandbox can redirect`;
  }
  for (const name of Object.keys(config.module ?? {})) yield `the module ${name} may hold anything`;
  for (const name of Object.keys(config.data?.terraform_remote_state ?? {})) {
    if (!referencedStack(name, stacks)) yield `data.terraform_remote_state.${name} reads remote state`;
  }
  for (const { type, settings } of connectionsOf(config)) {
    const hazard = connectionHazard(settings);
    if (hazard) yield `a ${type} provider ${hazard}`;
  }
  yield* blockHazards(config);
}
