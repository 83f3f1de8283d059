import { messageOf } from "../../core/errors";
import { hasStatus, KubeClient } from "../kube-api/client";
import { ContextError, currentContext, type KubeContext } from "../kube-api/kubeconfig";
import { finding, type Finding } from "./finding";

const NEW_CREDENTIALS = "Fetch the credentials again. On GKE: gcloud container clusters get-credentials NAME.";

export type Connected = { readonly context: string } & (
  { readonly client: KubeClient; readonly current: KubeContext } | { readonly failure: Finding }
);

const proxyFailing = (cause: string): Finding =>
  finding(
    "proxy-failing",
    cause,
    "Check the context's `proxy-url`, or else HTTPS_PROXY. To go around the proxy, add the server to NO_PROXY.",
  );

const notSignedIn = (cause: string): Finding => finding("not-signed-in", cause, `Sign in again. ${NEW_CREDENTIALS}`);

function connectionFinding(error: unknown, { server, proxy }: KubeContext): Finding {
  const why = messageOf(error).trim();
  if (hasStatus(error, 401)) return notSignedIn(`${server} does not accept this context's credentials.`);
  if (hasStatus(error, 429)) return finding("api-failing", `${server} is too busy to answer: ${why}`, "Try again.");
  if (/CERT|SIGNATURE|ISSUER/.test((error as NodeJS.ErrnoException).code ?? "")) {
    return finding(
      "api-untrusted",
      `The certificate of ${server} is not trusted: ${why}.`,
      `The kubeconfig's CA may be that of an earlier cluster. ${NEW_CREDENTIALS}`,
      "For GKE's DNS endpoint, remove the CA from the kubeconfig: that endpoint is publicly signed.",
    );
  }
  if (proxy) return proxyFailing(`${server} cannot be reached through the proxy ${proxy}: ${why}.`);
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
    if (error instanceof ContextError) {
      return { context: error.context, failure: (error.step === "login" ? notSignedIn : proxyFailing)(error.message) };
    }
    return unusable(`The kubeconfig cannot be used: ${messageOf(error).split("\n")[0]}`);
  }
  if (!current) return unusable("No kubeconfig has a current context.");
  const { name: context, server, options } = current;
  const client = new KubeClient(server, options);
  try {
    await client.get("/api");
  } catch (error) {
    // A user who may not even read this has still been reached. The lists say which rights they lack.
    if (!hasStatus(error, 403)) return { context, failure: connectionFinding(error, current) };
  }
  return { context, client, current };
}
