import { messageOf } from "../../core/errors";
import { hasStatus, KubeClient } from "../kube-api/client";
import { currentContext, type KubeContext } from "../kube-api/kubeconfig";
import { type Finding, finding } from "./finding";

const NEW_CREDENTIALS = "Fetch the credentials again. On GKE: gcloud container clusters get-credentials NAME.";

export type Connected = { readonly context: string } & (
  { readonly client: KubeClient } | { readonly failure: Finding }
);

function connectionFinding(error: unknown, server: string): Finding {
  const why = messageOf(error).trim();
  if (hasStatus(error, 401)) {
    return finding(
      "not-signed-in",
      `${server} does not accept this context's credentials.`,
      `Sign in again. ${NEW_CREDENTIALS}`,
    );
  }
  if (/CERT|SIGNATURE|ISSUER/.test((error as NodeJS.ErrnoException).code ?? "")) {
    return finding(
      "api-untrusted",
      `The certificate of ${server} is not trusted: ${why}.`,
      `The kubeconfig's CA may be that of an earlier cluster. ${NEW_CREDENTIALS}`,
      "For GKE's DNS endpoint, remove the CA from the kubeconfig: that endpoint is publicly signed.",
    );
  }
  return finding(
    "api-unreachable",
    `${server} cannot be reached: ${why}.`,
    "Check that the cluster runs, and that this machine is in its authorized networks, or on its VPN.",
  );
}

/** Connects to the current context, and to nothing where there is none. */
export async function connect(): Promise<Connected> {
  const unusable = (cause: string): Connected => ({
    context: "",
    failure: finding(
      "no-kubeconfig",
      cause,
      "Set KUBECONFIG, or choose a context with: kubectl config use-context NAME.",
      NEW_CREDENTIALS,
    ),
  });
  let current: KubeContext | undefined;
  try {
    current = currentContext();
  } catch (error) {
    return unusable(`The kubeconfig cannot be used: ${messageOf(error).split("\n")[0]}`);
  }
  if (!current) return unusable("No kubeconfig has a current context.");
  const { name: context, server, options } = current;
  const client = new KubeClient(server, options);
  try {
    await client.get("/api");
  } catch (error) {
    // A user who may not even read this has still been reached. The lists say which rights they lack.
    if (!hasStatus(error, 403)) return { context, failure: connectionFinding(error, server) };
  }
  return { context, client };
}
