// Sets up what a stack expects to find: clusters that it does not build, and what is in them already.
import * as path from "node:path";
import { API_GROUP, DEFAULT_NAMESPACE, DEFAULT_VERSION, RELEASE_NAME } from "../../cert-manager/components";
import { GATEWAY_GROUP } from "../../cert-manager/gateways/objects";
import { OPERATOR_OBJECT } from "../../cert-manager/install/operator-installation";
import { ADOPTED_NOTE } from "../../core/terraform/imports";
import { withHome } from "../../core/terraform/paths";
import { WOULD_WAIT_NOTE } from "../../kubernetes/cluster/first-contact";
import { CHART_NOTE } from "../../kubernetes/helm/notes";
import type { DeclaredNodes } from "../../kubernetes/scheduling/declared-nodes";
import { isCertManagerRelease, outlineChart } from "./charts";
import { ensure, GATEWAY_API_CRDS, installCrds } from "./cluster/crds";
import type { SimulatedCluster } from "./cluster/simulated-cluster";
import type { GoogleCloud } from "./google/server";
import { enableServices } from "./google/service-usage";
import { poll } from "./loopback";
import type { Progress } from "./progress";
import {
  type Block,
  blocksIn,
  blocksOf,
  connectionsOf,
  gkeNameOf,
  noteOf,
  type Stack,
  type StackConfig,
} from "./terraform/output";
import type { Workspace } from "./workspace";

/** What this file needs of the sandbox. */
interface Host {
  readonly workspace: Workspace;
  readonly progress: Progress;
  readonly options: { readonly chart?: string };
  readonly google: GoogleCloud;
  kubeconfigCluster(key: string): Promise<SimulatedCluster>;
  ownKubeconfig(settings: Block, origin: string): string | undefined;
  tool(program: "kubectl" | "helm", args: readonly string[], cluster: SimulatedCluster): Promise<string>;
}

const STAND_IN = "Stands in for a cluster that exists";
/** The annotation of a namespace that the stack counts on, and that the sandbox has made in its place. */
export const ASSUMED = "cdktf-gke-platform/assumed";
const UNDECLARED: DeclaredNodes = { nodes: { count: 3 } };
const OPERATOR_GROUP = OPERATOR_OBJECT.apiVersion.split("/")[0] ?? "";
const OPERATOR_CRD = { group: OPERATOR_GROUP, kind: OPERATOR_OBJECT.kind, versions: ["v1alpha1"], isClusterWide: true };

/** What tells one kubeconfig cluster from another. The file itself is never opened. */
export function kubeconfigKey({ config_path, config_paths, config_context }: Block, origin: string = "/"): string {
  const files = [config_path ?? config_paths].flat().map((file) => path.resolve(origin, withHome(String(file))));
  return JSON.stringify([...files, config_context]);
}

async function existingGke(sandbox: Host, name: string): Promise<SimulatedCluster | undefined> {
  const { store, gke } = sandbox.google;
  const [parent = "", id = ""] = name.split("/clusters/");
  if (!store.has(name)) {
    enableServices(store, parent.split("/locations/")[0] ?? "", ["container.googleapis.com"]);
    const ipEndpointsConfig = { enabled: true, enablePublicEndpoint: true };
    await gke.createCluster(parent, {
      name: id,
      description: STAND_IN,
      networkConfig: { gatewayApiConfig: { channel: "CHANNEL_STANDARD" } },
      monitoringConfig: { managedPrometheusConfig: { enabled: true } },
      controlPlaneEndpointsConfig: { dnsEndpointConfig: { allowExternalTraffic: true }, ipEndpointsConfig },
    });
  }
  // A cluster that an earlier deploy built has its own nodes.
  return store.get(name).description === STAND_IN ? gke.running.get(name) : undefined;
}

async function addNodes(
  sandbox: Host,
  cluster: SimulatedCluster,
  config: StackConfig,
  aliases: readonly unknown[],
): Promise<void> {
  const notes = blocksOf(config.resource, "terraform_data").map(
    (block) => block["//"] as { alias?: string; declaredNodes?: DeclaredNodes } | undefined,
  );
  const declared = notes.find(
    (note) => note?.declaredNodes !== undefined && aliases.includes(note.alias),
  )?.declaredNodes;
  if (!declared) {
    sandbox.progress.note("The cluster's nodes are not declared, so it gets three with no labels or taints.");
  }
  for (const [id, { count, labels = {}, taints = [], allocatable = {} }] of Object.entries(declared ?? UNDECLARED)) {
    await cluster.nodes.set({ id, shownAs: id, labels, taints, allocatable, maxNodes: count }, count);
  }
  for (const id of cluster.nodes.groupIds) if (!(id in (declared ?? UNDECLARED))) await cluster.nodes.remove(id);
}

/** The namespaces, CRDs and operator object that the stack's releases count on and do not create. */
async function addPrerequisites(
  sandbox: Host,
  cluster: SimulatedCluster,
  stacks: readonly Stack[],
  releases: Block[],
): Promise<void> {
  const everywhere = (type: string): Block[] => stacks.flatMap(({ config }) => blocksOf(config.resource, type));
  const values = releases.flatMap(({ values }) => (values ?? []) as string[]).join();
  const found = (pattern: RegExp): unknown[] => [...values.matchAll(pattern)].map(([, name]) => name);
  const created = [
    ...everywhere("kubernetes_namespace_v1").map(({ metadata }) => (metadata as Block).name),
    ...found(/"kind":"Namespace","metadata":\{(?:"\w+":\{[^{}]*\},)*"name":"([-a-z0-9]+)"/g),
  ];
  const inside = [...releases, ...everywhere("kubernetes_secret_v1").map(({ metadata }) => metadata as Block)];
  for (const name of new Set([...found(/"namespace":"([-a-z0-9]+)"/g), ...inside.map(({ namespace }) => namespace)])) {
    if (/^[-a-z0-9]+$/.test(String(name)) && name && !created.includes(name)) {
      await ensure(cluster.client, "/api/v1/namespaces", { metadata: { name, annotations: { [ASSUMED]: "true" } } });
    }
  }

  const charts = releases.filter((release) => noteOf(release, CHART_NOTE));
  const bringsGatewayApi =
    charts.some(({ name }) => String(name).includes("gateway")) || values.includes(`"name":"gateways.`);
  if (values.includes(GATEWAY_GROUP) && !bringsGatewayApi) await installCrds(cluster.client, GATEWAY_API_CRDS);

  const usesOperator = values.includes(OPERATOR_GROUP);
  const mayUseCrds = usesOperator || values.includes(API_GROUP) || charts.length > 0;
  if (everywhere("helm_release").some(isCertManagerRelease) || !mayUseCrds) return;
  const chart = sandbox.options.chart?.replace(/^official$/, "") || outlineChart(sandbox.workspace, DEFAULT_VERSION);
  const manifest = await sandbox.tool(
    "helm",
    ["template", RELEASE_NAME, path.resolve(chart), "--set=crds.enabled=true", "--namespace", DEFAULT_NAMESPACE],
    cluster,
  );
  const crds = manifest.split(/^---$/m).filter((document) => /^kind: CustomResourceDefinition$/m.test(document));
  const file = sandbox.workspace.write("crds.yaml", crds.join("---"));
  await sandbox.tool("kubectl", ["apply", "--server-side", "--filename", file], cluster);
  if (!usesOperator) return;
  sandbox.progress.note(
    "The operator's object and cert-manager's CRDs are in place, but no operator runs, so no pod will appear.",
  );
  await installCrds(cluster.client, [OPERATOR_CRD]);
  const { name, ...type } = OPERATOR_OBJECT;
  const object = { ...type, metadata: { name }, spec: { managementState: "Managed" } };
  await poll(() => ensure(cluster.client, `/apis/${type.apiVersion}/certmanagers`, object), 30);
}

/** A cluster that the sandbox has only just made, or has still to make, has none of what the config would take over. */
function createInsteadOfAdopting({ progress }: Host, config: StackConfig, lacksItsCluster: boolean): void {
  const kept = (config.import ?? []).filter((block) => !noteOf(block, ADOPTED_NOTE));
  if (kept.length === (config.import ?? []).length) return;
  progress.noteOnce("The sandbox has none of what `adopt` names, so that is created here.");
  config.import = kept.length > 0 ? kept : undefined;
  for (const { block } of lacksItsCluster ? blocksIn(config) : []) block.depends_on ??= noteOf(block, WOULD_WAIT_NOTE);
}

export async function provideExistingClusters(
  sandbox: Host,
  { config, origin }: Stack,
  stacks: readonly Stack[],
): Promise<void> {
  const lacksItsCluster = blocksOf(config.resource, "google_container_cluster").some(
    (block) => !sandbox.google.store.has(gkeNameOf(config, block) ?? ""),
  );
  if (lacksItsCluster) createInsteadOfAdopting(sandbox, config, true);
  const built = stacks.flatMap((stack) =>
    blocksOf(stack.config.resource, "google_container_cluster").map((block) => gkeNameOf(stack.config, block)),
  );
  const seen = new Set<SimulatedCluster>();
  const connections = connectionsOf(config);
  for (const { settings } of connections) {
    // That cluster is as earlier deploys and the user have left it.
    if (sandbox.ownKubeconfig(settings, origin)) continue;
    const isSame = (other: { settings: Block }): boolean =>
      other.settings.host === settings.host && kubeconfigKey(other.settings) === kubeconfigKey(settings);
    const source = /data\.google_container_cluster\.([\w-]+)/.exec(String(settings.host))?.[1];
    const name = source === undefined ? undefined : gkeNameOf(config, config.data?.google_container_cluster?.[source]);
    const byKubeconfig =
      settings.host === undefined ? await sandbox.kubeconfigCluster(kubeconfigKey(settings, origin)) : undefined;
    const cluster = byKubeconfig ?? (name && !built.includes(name) ? await existingGke(sandbox, name) : undefined);
    if (!cluster || seen.has(cluster)) continue;
    seen.add(cluster);
    createInsteadOfAdopting(sandbox, config, false);
    const aliases = connections.filter(isSame).map(({ alias }) => alias);
    await addNodes(sandbox, cluster, config, aliases);
    const releases = blocksOf(config.resource, "helm_release").filter(({ provider }) =>
      aliases.some((alias) => provider === `helm.${String(alias)}`),
    );
    await addPrerequisites(sandbox, cluster, stacks, releases);
  }
}
