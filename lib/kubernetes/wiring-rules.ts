// Rules for the kubernetes and helm providers and resources that users write beside ours.
import type { HelmProvider } from "@cdktf/provider-helm/lib/provider";
import type { KubernetesProvider } from "@cdktf/provider-kubernetes/lib/provider";
import type { TerraformProvider } from "cdktf";
import { App, TerraformDataSource, TerraformResource, type TerraformStack } from "cdktf";
import type { RuleCode } from "../core/codes";
import type { Dependency } from "../core/dependencies";
import { addRules, type Problem, problem, type Problems } from "../core/findings";
import { written } from "../core/tokens";
import { quote } from "../core/wording";
import type { ClusterAccess } from "./cluster-access";

const USE_OURS = "Or use `cluster.access.kubernetes` and `cluster.access.helm`, which are wired for you.";
const DECODE = "Write `Fn.base64decode(cluster.masterAuth.clusterCaCertificate)`.";

const accessesOf = new WeakMap<TerraformStack, ClusterAccess[]>();

type Settings = NonNullable<HelmProvider["kubernetes"]> | KubernetesProvider;

function settingsOf(provider: TerraformProvider): Settings {
  const isHelm = provider.terraformResourceType === "helm";
  return isHelm ? ((provider as HelmProvider).kubernetes ?? {}) : (provider as KubernetesProvider);
}

const isDnsEndpoint = (host: string): boolean => /dns_endpoint_config|\.gke\.goog/.test(host) && !host.includes(" ? ");
const isGkeEndpoint = (host: string): boolean => host.includes("google_container_cluster.");

function caFault(host: string, ca: string, insecure: boolean): string | undefined {
  if (!ca) {
    const isIp = isGkeEndpoint(host) && /(public|private)_endpoint/.test(host);
    return isIp && !insecure ? `An IP endpoint needs the cluster's CA, and has none. ${DECODE}` : undefined;
  }
  if (isDnsEndpoint(host)) {
    return "The DNS endpoint is publicly signed, so the cluster's CA fails on it. Remove `clusterCaCertificate`.";
  }
  const isExpression = /^\$\{.*\}$/s.test(ca.trim());
  if (!isExpression && !ca.includes("-----BEGIN")) {
    const kind = /^[\w+/=\s]+$/.test(ca) ? "is still base64-encoded" : "is plain text, not an expression";
    return `The CA ${quote(ca)} ${kind}. ${DECODE}`;
  }
  const encoded = /master_auth.*cluster_ca_certificate/.test(ca) && !ca.includes("base64decode(");
  return encoded ? `The CA ${quote(ca)} is still base64-encoded. ${DECODE}` : undefined;
}

function* providerProblems(provider: TerraformProvider): Problems {
  const settings = settingsOf(provider);
  const at = (code: RuleCode, message: string): Problem => problem(code, [provider.node.path], message);
  const host = written(provider, settings.host);
  const fault = caFault(host, written(provider, settings.clusterCaCertificate), Boolean(settings.insecure));
  if (fault) yield at("provider-ca", `${fault} ${USE_OURS}`);
  if (written(provider, settings.token).includes("data.google_client_config.")) {
    yield at("token-in-state", `This token lands in state and saved plans, and expires within the hour. ${USE_OURS}`);
  }
}

function* resourceProblems(resource: Dependency, providers: TerraformProvider[], ours: ClusterAccess[]): Problems {
  const type = resource.terraformResourceType;
  const [family] = type.split("_");
  if (family !== "kubernetes" && family !== "helm") return;
  const provider =
    resource.provider ?? providers.find((each): boolean => each.terraformResourceType === family && !each.alias);
  if (!provider) {
    const remedy = `Pass \`provider: cluster.access.${family}\` and \`dependsOn: [cluster.access.ready]\`.`;
    yield problem("provider-missing", [resource.node.path], `This ${type} has no provider. ${remedy}`);
    return;
  }
  if (type !== "kubernetes_manifest") return;
  const access = ours.find((each): boolean => each.kubernetes === provider);
  const builtHere = access
    ? access.cluster.traits.startsEmpty && access === access.cluster.access
    : /(?<!data\.)google_container_cluster\./.test(written(provider, settingsOf(provider).host));
  if (builtHere) {
    const why = "kubernetes_manifest needs a live API at plan time, and this stack builds the cluster.";
    yield problem("manifest-before-cluster", [resource.node.path], `${why} Use \`CustomObjects\` instead.`);
  }
}

function* stackProblems(stack: TerraformStack, ours: ClusterAccess[]): Problems {
  const { root } = stack.node;
  if (App.isApp(root) && root.hclOutput) {
    yield problem("conflicting-settings", [], "cdktf cannot write this stack as HCL. Synthesize without `--hcl`.");
  }
  const providers = stack.allProviders();
  for (const provider of providers) {
    const isOurs = ours.some((access): boolean => provider.node.scopes.includes(access));
    if (!isOurs && /^(kubernetes|helm)$/.test(provider.terraformResourceType)) yield* providerProblems(provider);
  }
  for (const each of stack.node.findAll()) {
    if (TerraformResource.isTerraformResource(each) || TerraformDataSource.isTerraformDataSource(each)) {
      yield* resourceProblems(each, providers, ours);
    }
  }
}

/** Turns the rules on for the stack, once however many clusters it has. */
export function watchProviderWiring(stack: TerraformStack, access: ClusterAccess): void {
  const accesses = accessesOf.get(stack) ?? [];
  if (accesses.length === 0) addRules(stack, (): Problems => stackProblems(stack, accesses));
  accesses.push(access);
  accessesOf.set(stack, accesses);
}
