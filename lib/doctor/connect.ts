import type { RequestOptions } from "node:https";
import { messageOf } from "../core/errors";
import { hasStatus, KubeClient } from "../kube-api/client";
import { type Diagnosis, diagnosis } from "./diagnosis";

/** What the client library makes up when it finds no kubeconfig. */
const MADE_UP_SERVER = "http://localhost:8080";
const NEW_CREDENTIALS = "Fetch the credentials again. On GKE: gcloud container clusters get-credentials NAME.";

export type Connected = { readonly context: string } & (
  { readonly client: KubeClient } | { readonly fault: Diagnosis }
);

function connectionFault(error: unknown, server: string): Diagnosis {
  const why = messageOf(error).trim();
  if (hasStatus(error, 401)) {
    return diagnosis(
      "not-signed-in",
      `${server} does not accept this context's credentials.`,
      `Sign in again. ${NEW_CREDENTIALS}`,
    );
  }
  if (/CERT|SIGNATURE|ISSUER/.test((error as NodeJS.ErrnoException).code ?? "")) {
    return diagnosis(
      "api-untrusted",
      `The certificate of ${server} is not trusted: ${why}.`,
      `The kubeconfig's CA may be that of an earlier cluster. ${NEW_CREDENTIALS}`,
      "For GKE's DNS endpoint, remove the CA from the kubeconfig: that endpoint is publicly signed.",
    );
  }
  return diagnosis(
    "api-unreachable",
    `${server} cannot be reached: ${why}.`,
    "Check that the cluster runs, and that this machine is in its authorized networks, or on its VPN.",
  );
}

/** Connects to the current context, and to nothing where there is none. */
export async function connect(): Promise<Connected> {
  const { KubeConfig } = await import("@kubernetes/client-node/dist/config.js");
  const config = new KubeConfig();
  const options: RequestOptions = {};
  const unusable = (cause: string): Connected => ({
    context: config.getCurrentContext() ?? "",
    fault: diagnosis(
      "no-kubeconfig",
      cause,
      "Set KUBECONFIG, or choose a context with: kubectl config use-context NAME.",
      NEW_CREDENTIALS,
    ),
  });
  let server: string | undefined;
  try {
    config.loadFromDefault();
    server = config.getCurrentCluster()?.server;
    if (!server || server === MADE_UP_SERVER) return unusable("No kubeconfig has a current context.");
    await config.applyToHTTPSOptions(options);
  } catch (error) {
    return unusable(`The kubeconfig cannot be used: ${messageOf(error).split("\n")[0]}`);
  }
  const client = new KubeClient(server, options);
  const context = config.getCurrentContext();
  try {
    await client.get("/api");
  } catch (error) {
    // A user who may not even read this has still been reached. The lists say which rights they lack.
    if (!hasStatus(error, 403)) return { context, fault: connectionFault(error, server) };
  }
  return { context, client };
}
