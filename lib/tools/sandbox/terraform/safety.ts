// What in a stack is not simulated, or could act on something real. The sandbox leaves all of that out.
import { RESOURCE_TYPES } from "../../preflight/resource-types";
import { type Block, blocksIn, connectionsOf, providerOf, type Stack, type StackConfig } from "./output";

/** These act on nothing outside Terraform. */
export const LOCAL_PROVIDERS = ["null", "random", "time", "tls"];
export const CLUSTER_PROVIDERS = ["kubernetes", "helm"];
const PROVIDERS = ["google", ...CLUSTER_PROVIDERS, ...LOCAL_PROVIDERS, "terraform"];
export const GKE_PLUGIN = "gke-gcloud-auth-plugin";

/** Besides the types that our constructs write. */
const ALSO_SIMULATED = /^((data|ephemeral)\.google_client_config|data\.google_iam_policy)$/;

export type RequiredProviders = StackConfig["terraform"]["required_providers"];

/** The stack of this app whose state a data source reads, if it is one of cdktf's own cross-stack references. */
export function referencedStack(name: string, stacks: readonly Stack[]): Stack | undefined {
  return stacks.find((stack) => name === crossStackInput(stack));
}

export const crossStackInput = ({ name }: Stack): string =>
  `cross-stack-reference-input-${name.replace(/[^\w-]/g, "")}`;

/** Why the sandbox does not run the provider of this local name. */
export function providerHazard(name: string, required: RequiredProviders): string | undefined {
  const source = required?.[name]?.source ?? name;
  const isOfficial = source.replace(/^(registry\.[\w.]+\/|terraform\.io\/builtin\/)?(hashicorp\/)?/, "") === name;
  return PROVIDERS.includes(name) && isOfficial ? undefined : `the provider ${source} is not simulated`;
}

function connectionHazard({ host, config_path, config_paths, exec, proxy_url, dynamic }: Block): string | undefined {
  const commands = [exec ?? []].flat().map((each) => (each as Block).command);
  if (dynamic ?? commands.some((command) => command !== GKE_PLUGIN)) return "runs a command to sign in";
  if (proxy_url) return "has a proxy of its own";
  if (host === undefined) return (config_path ?? config_paths) ? undefined : "names no cluster";
  const ofSimulatedCluster = typeof host === "string" && /^(https:\/\/)?\$\{.*google_container_cluster.*\}$/.test(host);
  return ofSimulatedCluster ? undefined : "has a host that is not a GKE cluster's endpoint";
}

/** `kind` is the type, after `data.` or `ephemeral.` where it is no resource. */
export function blockHazard(kind: string, block: Block, required: RequiredProviders): string | undefined {
  const type = kind.replace(/^\w+\./, "");
  const ofProvider = providerHazard(providerOf(type, block).split(".")[0] ?? "", required);
  if (ofProvider) return ofProvider;
  const isSimulated =
    RESOURCE_TYPES[kind.replace(/_iam_binding$/, "_iam_member").replace(/^ephemeral/, "data")] ??
    ALSO_SIMULATED.test(kind);
  if (type.startsWith("google_") && !isSimulated) return `${kind} is not simulated`;
  if ([block].flat().some(({ provisioner }) => provisioner)) return "it has a provisioner";
  if (block.postrender) return "it runs a post-renderer";
  if (type === "tls_certificate" && block.url) return "it asks a server for its certificate";
  return type === "terraform_remote_state" ? "it reads remote state" : undefined;
}

export const providerAddress = (type: string, alias: unknown): string =>
  `provider.${type}${typeof alias === "string" ? `.${alias}` : ""}`;

/** Pairs of an address and why it cannot be rehearsed. Modules and charts are judged elsewhere. */
export function* hazardsOf({ config }: Stack, stacks: readonly Stack[]): Iterable<[string, string]> {
  const required = config.terraform.required_providers;
  for (const [name, blocks = []] of Object.entries(config.provider ?? {})) {
    const hazard = providerHazard(name, required);
    for (const { alias } of hazard ? blocks : []) yield [providerAddress(name, alias), hazard as string];
  }
  const connections = connectionsOf(config);
  // Terraform gives what names no provider an empty one.
  for (const type of CLUSTER_PROVIDERS) {
    if (!connections.some((each) => each.type === type && !each.alias)) {
      connections.push({ type, alias: undefined, settings: {} });
    }
  }
  for (const { type, alias, settings } of connections) {
    const hazard = connectionHazard(settings);
    if (hazard) yield [providerAddress(type, alias), `its ${type} provider ${hazard}`];
  }
  for (const { address, kind, block } of blocksIn(config)) {
    const isOfTheApp =
      kind === "data.terraform_remote_state" && referencedStack(address.slice(kind.length + 1), stacks);
    const hazard = isOfTheApp ? undefined : blockHazard(kind, block, required);
    if (hazard) yield [address, hazard];
  }
  for (const [name, block] of Object.entries(config.check ?? {})) {
    if ((block as Block).data) yield [`check.${name}`, "it has a data source of its own"];
  }
}
