// The current context of the kubeconfig, as kubectl would find it, turned into what a request needs.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import type { RequestOptions } from "node:https";
import { homedir } from "node:os";
import * as path from "node:path";
import { HttpProxyAgent, HttpsProxyAgent } from "hpagent";
import { parse } from "yaml";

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
}

/** Runs the user's credential plugin, which may have to ask them to sign in. */
function credentialFrom({ apiVersion, command, args, env }: CredentialPlugin, folder: string): Fields {
  const info = JSON.stringify({
    apiVersion,
    kind: "ExecCredential",
    spec: { interactive: process.stdin.isTTY === true },
  });
  const added = Object.fromEntries((env ?? []).map(({ name, value }) => [name, value]));
  const output = execFileSync(command.includes("/") ? path.resolve(folder, command) : command, args ?? [], {
    env: { ...process.env, ...added, KUBERNETES_EXEC_INFO: info },
    stdio: ["inherit", "pipe", "inherit"],
    encoding: "utf8",
  });
  return (JSON.parse(output) as { status?: Fields }).status ?? {};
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

function clusterOptions(cluster: Fields, folder: string): RequestOptions {
  const proxy = cluster["proxy-url"];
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
    .map((file) => ({ folder: path.dirname(file), config: (parse(readFileSync(file, "utf8")) ?? {}) as Kubeconfig }));
  if (files.length === 0) return podContext();

  function find<K extends keyof Sections>(kind: K, wanted?: string): [Sections[K], string] | undefined {
    for (const { folder, config } of files) {
      const entries = config[`${kind}s`] as ({ name: string } & Sections)[] | undefined;
      const fields = entries?.find(({ name }) => String(name) === wanted)?.[kind];
      if (fields) return [fields, folder];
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
  return { name, server, options: { ...clusterOptions(...cluster), ...(user && userOptions(...user)) } };
}
