// From a running cluster to the config that takes it over.
import type { Agent } from "node:https";
import { homedir } from "node:os";
import * as path from "node:path";
import { UserError } from "../../core/errors";
import { digest } from "../../core/terraform/names";
import { POOL_LABEL } from "../../google/catalog/node-facts";
import { isPublic } from "../../google/network/cidr";
import { declaredGroups, type DeclaredNodes } from "../../kubernetes/scheduling/declared-nodes";
import { connect } from "../doctor/connect";
import type { KubeContext } from "../kube-api/kubeconfig";
import { GoogleClient, sandboxAccess, Unanswered } from "../preflight/google-client";
import { Draft, type Fields, pruned } from "./draft";
import { at } from "./gke/attributes";
import { addGke, type GkeName, readGke } from "./gke/cluster";
import { Issuing } from "./issuing";
import { asKey } from "./keys";
import { addNamespaces } from "./namespaces";
import { nodeGroups } from "./nodes";
import { isOfAStack, RELEASE_ANNOTATION } from "./owners";
import { addCertManager } from "./release";
import { settle } from "./settle";
import { survey, type Survey } from "./survey";

/** In the order of a config. */
const SECTIONS = [
  "name",
  "project",
  "location",
  "network",
  "cluster",
  "nodePools",
  "existingCluster",
  "namespaces",
  "certManager",
  "issuers",
  "certificates",
  "acknowledge",
  "adopt",
];

/** gcloud names a context so. */
function gkeOf({ name: context }: KubeContext): GkeName | undefined {
  const [, project, location, name] = /^gke_([^_]+)_([^_]+)_([^_]+)$/.exec(context) ?? [];
  return project && location && name ? { project, location, name } : undefined;
}

function existingCluster(current: KubeContext, found: Survey, nodes: DeclaredNodes): Fields {
  const gke = gkeOf(current);
  if (gke) {
    const { hostname } = new URL(current.server);
    const endpoint = /^(10|172|192)\./.test(hostname) && !isPublic(`${hostname}/32`) ? "private" : undefined;
    // Autopilot's nodes are named so, and come and go with the pods.
    const isAutopilot = found.nodes.some(({ metadata }) => metadata?.name?.startsWith("gk3-"));
    return {
      gke: pruned({ ...gke, mode: isAutopilot ? "autopilot" : undefined, endpoint }),
      nodes: isAutopilot ? undefined : nodes,
    };
  }
  if (!current.file) throw new UserError("Inside a pod there is no kubeconfig for the config to name. Set KUBECONFIG.");
  const file = path.resolve(current.file);
  return {
    kubeconfig: {
      path: file.startsWith(`${homedir()}/`) ? `~${file.slice(homedir().length)}` : file,
      context: current.name,
    },
    nodes,
  };
}

/** Otherwise the config would put one cluster's namespaces on another. */
function requireSameCluster(cluster: Fields, { name, server, options }: KubeContext, wanted: GkeName): void {
  const ca = atob((at(cluster, "masterAuth.clusterCaCertificate") ?? "") as string).trim();
  const trusted = [options.ca ?? (options.agent as Agent | undefined)?.options.ca ?? []].flat().join();
  const { hostname } = new URL(server);
  if (
    (ca && trusted.includes(ca)) ||
    hostname === at(cluster, "controlPlaneEndpointsConfig.dnsEndpointConfig.endpoint")
  ) {
    return;
  }
  throw new UserError(
    `The current context ${name} is not that of the cluster ${wanted.name}. Run: gcloud container clusters get-credentials ${wanted.name} --project ${wanted.project} --location ${wanted.location}`,
  );
}

async function gkeCluster(wanted: GkeName): Promise<Fields> {
  try {
    return await readGke(await GoogleClient.signIn(wanted.project, sandboxAccess()), wanted);
  } catch (error) {
    if (!(error instanceof Unanswered)) throw error;
    throw new UserError(
      `No config was written, since the cluster could not be read: ${error.message}\nThis needs container.clusters.get and compute.instanceGroupManagers.list.`,
    );
  }
}

function nameStack(draft: Draft, cluster: string, { issuers, certificates }: Survey): void {
  const name = asKey(cluster, "platform");
  const releases = [...issuers, ...certificates]
    .filter(isOfAStack)
    .map(({ metadata }) => metadata?.annotations?.[RELEASE_ANNOTATION]);
  draft.config.name = name;
  if (releases.length > 0) {
    // Our releases are named after their stack. With the same name, the new ones would be upgrades of the old.
    draft.config.name = `${asKey(name.slice(0, 31), name)}-${digest(releases.join()).slice(0, 4)}`;
    draft.comment(
      ["name"],
      "Another stack of this package has deployed here. Stop using its state, and do not destroy it.",
    );
  }
  draft.comment(
    ["name"],
    "A pipeline needs the state in a bucket. Before the first deploy, add: state: { bucket: NAME }",
  );
}

export async function importCluster(gke: GkeName | undefined): Promise<Draft> {
  const connected = await connect();
  if ("failure" in connected) throw new UserError([connected.failure.cause, ...connected.failure.fixes].join("\n"));
  const { client, current } = connected;
  const [found, cluster] = await Promise.all([survey(client), gke && gkeCluster(gke)]);
  if (gke && cluster) requireSameCluster(cluster, current, gke);

  const draft = new Draft();
  for (const key of SECTIONS) draft.config[key] = undefined;
  nameStack(draft, (gke ?? gkeOf(current))?.name ?? current.name.replace(/.*[/@]/, ""), found);

  const nodes = nodeGroups(found.nodes);
  const marks = gke && cluster ? addGke(cluster, gke, draft) : {};
  if (!gke) draft.config.existingCluster = pruned(existingCluster(current, found, nodes));
  addNamespaces(found, draft);
  // A pool can be named in `scheduling` only if its nodes have our label.
  const labelled = Object.entries(nodes).filter(([key, { labels }]) => labels?.[POOL_LABEL] === key);
  const named = gke
    ? Object.fromEntries(labelled.map(([key, group]) => [key, { ...group, labels: { [POOL_LABEL]: key } }]))
    : (draft.section("existingCluster").nodes as DeclaredNodes | undefined);
  await addCertManager(client, found, draft, declaredGroups(named));
  settle(draft, new Issuing(found, draft), marks);
  draft.comment(["adopt"], "What the first deploy takes over. Remove this after it.");
  return draft;
}
