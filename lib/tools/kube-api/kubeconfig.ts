// The current context of the kubeconfig, as kubectl would find it, turned into what a request needs.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import type { RequestOptions } from "node:https";
import { homedir } from "node:os";
import * as path from "node:path";
import { HttpProxyAgent, HttpsProxyAgent } from "hpagent";
import { parse } from "yaml";
import { messageOf } from "../../core/errors";
import { maskPasswords } from "../../core/passwords";
import { proxyFor } from "./proxy";

const IN_POD = "/var/run/secrets/kubernetes.io/serviceaccount";

type Fields = Readonly<Record<string, string | undefined>>;

interface CredentialPlugin {
  readonly apiVersion: string;
  readonly command: string;
  readonly args?: string[];
  readonly env?: { name: string; value: string }[];
}

interface Sections {
  readonly context: { cluster?: string; user?: string };
  readonly cluster: Fields;
  readonly user: Fields & { exec?: CredentialPlugin; "auth-provider"?: { config?: Fields } };
}

type Kubeconfig = { "current-context"?: string } & {
  [K in keyof Sections as `${K}s`]?: ({ name: string } & Pick<Sections, K>)[];
};

export interface KubeContext {
  readonly name: string;
  readonly server: string;
  readonly options: RequestOptions;
  /** The kubeconfig that has it. Nothing inside a pod. */
  readonly file?: string;
  /** The proxy that the requests go through, without its password. */
  readonly proxy?: string;
}

/** The kubeconfig is sound, and one step of reaching its cluster is not. */
export class ContextError extends Error {
  constructor(
    readonly step: "login" | "proxy",
    readonly context: string,
    message: string,
  ) {
    super(message);
  }
}

/** Runs the user's credential plugin, which may have to ask them to sign in. */
function credentialFrom({ apiVersion, command, args, env }: CredentialPlugin, folder: string): Fields {
  const info = JSON.stringify({
    apiVersion,
    kind: "ExecCredential",
    spec: { interactive: process.stdin.isTTY === true },
  });
  const added = Object.fromEntries((env ?? []).map(({ name, value }) => [name, value]));
  const { stdout, status, error } = spawnSync(
    command.includes("/") ? path.resolve(folder, command) : command,
    args ?? [],
    {
      env: { ...process.env, ...added, KUBERNETES_EXEC_INFO: info },
      stdio: ["inherit", "pipe", "inherit"],
      encoding: "utf8",
    },
  );
  // Its arguments and its output may hold secrets, so no message repeats them.
  if (status !== 0) throw new Error(`${command} ${error ? "could not be started" : `ended with status ${status}`}.`);
  try {
    return (JSON.parse(stdout) as { status?: Fields }).status ?? {};
  } catch {
    throw new Error(`${command} printed no credential.`);
  }
}

/** A field that is either inline, in base64, or in a file beside the kubeconfig. */
function contentOf(fields: Fields, key: string, folder: string): Buffer | undefined {
  const [data, file] = [fields[`${key}-data`], fields[key]];
  return data ? Buffer.from(data, "base64") : file ? readFileSync(path.resolve(folder, file)) : undefined;
}

function userOptions(user: Sections["user"], folder: string): RequestOptions {
  const plugin = user.exec ? credentialFrom(user.exec, folder) : {};
  const inFile = contentOf(user, "tokenFile", folder)?.toString().trim();
  const token = plugin.token ?? user.token ?? inFile ?? user["auth-provider"]?.config?.["id-token"];
  return {
    cert: plugin.clientCertificateData ?? contentOf(user, "client-certificate", folder),
    key: plugin.clientKeyData ?? contentOf(user, "client-key", folder),
    auth: user.username && `${user.username}:${user.password}`,
    headers: { ...(token && { authorization: `Bearer ${token}` }), ...(user.as && { "impersonate-user": user.as }) },
  };
}

function clusterOptions(cluster: Fields, folder: string, proxy: string | undefined): RequestOptions {
  const Agent = cluster.server?.startsWith("http:") ? HttpProxyAgent : HttpsProxyAgent;
  return {
    ca: contentOf(cluster, "certificate-authority", folder),
    rejectUnauthorized: String(cluster["insecure-skip-tls-verify"]) !== "true",
    servername: cluster["tls-server-name"],
    agent: proxy ? new Agent({ proxy }) : undefined,
  };
}

function podContext(): KubeContext | undefined {
  const { KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port } = process.env;
  if (!host || !existsSync(`${IN_POD}/token`)) return undefined;
  const options = { ca: readFileSync(`${IN_POD}/ca.crt`), ...userOptions({ tokenFile: "token" }, IN_POD) };
  return { name: "in-cluster", server: `https://${host.includes(":") ? `[${host}]` : host}:${port}`, options };
}

/** Of several files in KUBECONFIG, the first that sets a thing decides. Nothing if there is no current context. */
export function currentContext(): KubeContext | undefined {
  const files = (process.env.KUBECONFIG || path.join(homedir(), ".kube", "config"))
    .split(path.delimiter)
    .filter((file) => existsSync(file))
    .map((file) => ({
      file,
      folder: path.dirname(file),
      config: (parse(readFileSync(file, "utf8"), { uniqueKeys: false }) ?? {}) as Kubeconfig,
    }));
  if (files.length === 0) return podContext();

  function find<K extends keyof Sections>(kind: K, wanted?: string): [Sections[K], string] | undefined {
    for (const { folder, config } of files) {
      const entries = config[`${kind}s`] as ({ name: string } & Sections)[] | undefined;
      const entry = entries?.find(({ name }) => String(name) === wanted);
      if (entry) return [entry[kind] ?? {}, folder];
    }
    return undefined;
  }

  const name = files
    .map(({ config }) => config["current-context"])
    .find(Boolean)
    ?.toString();
  const [context] = find("context", name) ?? [];
  const [cluster, user] = [find("cluster", context?.cluster?.toString()), find("user", context?.user?.toString())];
  const server = cluster?.[0].server;
  if (!name || !server) return undefined;
  const proxy = cluster[0]["proxy-url"] ?? proxyFor(server);
  const shown = proxy && maskPasswords(proxy);
  if (proxy && !(/^https?:/.test(proxy) && URL.canParse(proxy))) {
    throw new ContextError(
      "proxy",
      name,
      `The proxy ${shown} is not an http:// or https:// URL, and only those can be used.`,
    );
  }
  const options = clusterOptions(...cluster, proxy);
  try {
    const { file } = files.find(({ config }) => config.contexts?.some((each) => String(each.name) === name)) ?? {};
    return { name, server, file, proxy: shown, options: { ...options, ...(user && userOptions(...user)) } };
  } catch (error) {
    throw new ContextError("login", name, `Signing in as ${context?.user} failed: ${messageOf(error).split("\n")[0]}`);
  }
}
