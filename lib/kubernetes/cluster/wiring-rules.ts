// Rules for the kubernetes and helm providers and resources that users write beside ours.
import type { HelmProvider } from "@cdktf/provider-helm/lib/provider";
import type { KubernetesProvider } from "@cdktf/provider-kubernetes/lib/provider";
import { App, TerraformDataSource, type TerraformProvider, TerraformResource, TerraformStack } from "cdktf";
import type { IConstruct } from "constructs";
import { finding, type Findings } from "../../core/findings/findings";
import { addRules } from "../../core/findings/rules";
import { quote } from "../../core/findings/wording";
import type { Dependency } from "../../core/terraform/dependencies";
import { resolvedText } from "../../core/terraform/tokens";

export const USE_OURS = "Or use `cluster.access.kubernetes` and `cluster.access.helm`, which are wired for you.";
export const DECODE = "Write `Fn.base64decode(cluster.masterAuth.clusterCaCertificate)`.";

/** A provider's connection settings, as Terraform will read them. */
export interface Wiring {
  readonly host: string;
  readonly ca: string;
  readonly token: string;
  readonly insecure: boolean;
}

/** What a cloud knows about providers that are wired to its clusters. */
export interface WiringRules {
  findings(wiring: Wiring): Findings;
  /** Whether the host is that of a cluster which this stack builds. */
  isBuiltHere(wiring: Wiring): boolean;
}

interface Watch {
  /** The constructs that hold our providers, each with whether this stack builds its cluster. */
  readonly ours: Map<IConstruct, boolean>;
  readonly clouds: Set<WiringRules>;
}

const watches = new WeakMap<TerraformStack, Watch>();

function wiringOf(provider: TerraformProvider): Wiring {
  const isHelm = provider.terraformResourceType === "helm";
  const settings = isHelm ? ((provider as HelmProvider).kubernetes ?? {}) : (provider as KubernetesProvider);
  const text = (value: unknown): string => resolvedText(provider, value);
  const { host, clusterCaCertificate, token, insecure } = settings;
  return { host: text(host), ca: text(clusterCaCertificate), token: text(token), insecure: Boolean(insecure) };
}

function* caFindings({ ca }: Wiring): Findings {
  if (!ca || /^\$\{.*\}$/s.test(ca.trim()) || ca.includes("-----BEGIN")) return;
  const kind = /^[\w+/=\s]+$/.test(ca) ? "is still base64-encoded" : "is plain text, not an expression";
  yield finding("provider-ca", [], `The CA ${quote(ca)} ${kind}. ${DECODE} ${USE_OURS}`);
}

const holderOf = ({ node }: TerraformProvider, { ours }: Watch): IConstruct | undefined =>
  node.scopes.find((scope) => ours.has(scope));

function* resourceFindings(resource: Dependency, providers: TerraformProvider[], watch: Watch): Findings {
  const type = resource.terraformResourceType;
  const [family] = type.split("_");
  if (family !== "kubernetes" && family !== "helm") return;
  const provider = resource.provider ?? providers.find((each) => each.terraformResourceType === family && !each.alias);
  if (!provider) {
    const remedy = `Pass \`provider: cluster.access.${family}\` and \`dependsOn: [cluster.access.ready]\`.`;
    yield finding("provider-missing", [resource.node.path], `This ${type} has no provider. ${remedy}`);
    return;
  }
  if (type !== "kubernetes_manifest") return;
  const holder = holderOf(provider, watch);
  if (holder ? watch.ours.get(holder) : [...watch.clouds].some((cloud) => cloud.isBuiltHere(wiringOf(provider)))) {
    const why = "kubernetes_manifest needs a live API at plan time, and this stack builds the cluster.";
    yield finding("manifest-before-cluster", [resource.node.path], `${why} Use \`CustomObjects\` instead.`);
  }
}

function* stackFindings(stack: TerraformStack, watch: Watch): Findings {
  const { root } = stack.node;
  if (App.isApp(root) && root.hclOutput) {
    yield finding("conflicting-settings", [], "cdktf cannot write this stack as HCL. Synthesize without `--hcl`.");
  }
  const providers = stack.allProviders();
  for (const provider of providers) {
    if (holderOf(provider, watch) || !/^(kubernetes|helm)$/.test(provider.terraformResourceType)) continue;
    const wiring = wiringOf(provider);
    const findings = [...caFindings(wiring), ...[...watch.clouds].flatMap((cloud) => [...cloud.findings(wiring)])];
    for (const each of findings) yield { ...each, path: [provider.node.path] };
  }
  for (const each of stack.node.findAll()) {
    if (TerraformResource.isTerraformResource(each) || TerraformDataSource.isTerraformDataSource(each)) {
      yield* resourceFindings(each, providers, watch);
    }
  }
}

/** Turns the rules on for the stack, once however many clusters it has. */
function watchOf(scope: IConstruct): Watch {
  const stack = TerraformStack.of(scope);
  const watch = watches.get(stack) ?? { ours: new Map(), clouds: new Set() };
  if (!watches.has(stack)) addRules(stack, () => stackFindings(stack, watch));
  watches.set(stack, watch);
  return watch;
}

/** `holder` is a construct with providers of ours in it. */
export function watchProviderWiring(holder: IConstruct, isBuiltHere: boolean): void {
  watchOf(holder).ours.set(holder, isBuiltHere);
}

export function addWiringRules(scope: IConstruct, rules: WiringRules): void {
  watchOf(scope).clouds.add(rules);
}
