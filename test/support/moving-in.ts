// A cluster that someone else has built and filled, and the steps of taking it over.
import { TerraformStack } from "cdktf";
import { parse } from "yaml";
import { describeChanges } from "../../lib/tools/sandbox/changes/describe";
import { enableServices } from "../../lib/tools/sandbox/google/service-usage";
import { cli } from "./cli";
import { getJson } from "./sandbox";

export const GKE_NAME = "demo-project/europe-west1-b/legacy";

/** A stack of plain Terraform blocks. */
export const rawStack = (blocks) => (app) => {
  const stack = new TerraformStack(app, "raw");
  stack.addOverride("terraform.required_providers.google", { source: "google" });
  for (const [path, block] of Object.entries({ "provider.google": [{ project: "demo-project" }], ...blocks }))
    stack.addOverride(path, block);
};

/** The project and the default network of a cluster that was made by hand. */
export function prepareProject({ sandbox: { google } }) {
  enableServices(google.store, "projects/demo-project", ["container.googleapis.com"]);
}

export async function imported(rig, args = [], KUBECONFIG = rig.cluster.controlPlane.kubeconfig) {
  const { status, stdout, stderr } = await cli(["import", ...args], {
    env: { ...rig.sandbox.preflightEnv, KUBECONFIG },
  });
  expect([status, status && stderr]).toEqual([0, 0]);
  return { text: stdout, config: parse(stdout), stderr };
}

/** The uid and the generation of everything that a deploy could disturb. */
export async function identities(rig) {
  const kinds =
    "namespaces,nodes,resourcequotas,deployments,pods,services,serviceaccounts,crds,clusterissuers,issuers,certificates";
  const { items } = await getJson(rig, kinds, "--all-namespaces");
  return Object.fromEntries(
    items.map(({ kind, metadata: { namespace, name, uid, generation, labels }, spec }) => [
      `${kind} ${namespace}/${name}`,
      { uid, generation, spec, ...(kind === "Namespace" && { labels }) },
    ]),
  );
}

/** The last plan's changes to things that exist, in the sandbox's words. */
export async function plannedInWords(rig) {
  const changes = describeChanges((await rig.sandbox.engine.plan(rig.stack)) ?? []);
  return changes
    .filter(({ action }) => action !== "create")
    .flatMap(({ action, statements }) => statements.map(({ what }) => `${action} ${what}`))
    .sort();
}

/** From now on, the calls that change a cluster or a pool, with their bodies. */
export function recordGkeWrites({ sandbox: { google } }) {
  const writes = [];
  const call = google.call.bind(google);
  google.call = (line, body, query) => {
    if (/^container (?!GET)/.test(line))
      writes.push({ line: line.replace(/projects.*clusters\/[^/]+/, "CLUSTER"), body: structuredClone(body) });
    return call(line, body, query);
  };
  return writes;
}

/** Those that do more than have a pool drained with care, or send its own taints again. */
export const disturbing = (writes) =>
  writes.filter(
    ({ line, body }) =>
      !/ PUT CLUSTER\/nodePools\//.test(line) ||
      Object.keys(body).some((key) => !["name", "nodeDrainConfig", "taints"].includes(key)),
  );
