// Google's APIs on loopback. The same server is the proxy of every program, and lets nothing out.
import { randomBytes } from "node:crypto";
import { channel } from "node:diagnostics_channel";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { Duplex } from "node:stream";
import { text } from "node:stream/consumers";
import { messageOf } from "../../../core/errors";
import { listen, type Listener, LOOPBACK } from "../loopback";
import { type Call, GoogleError, type Json, type Route, Store } from "./api";
import { compute } from "./compute";
import { container } from "./container";
import { dns } from "./dns";
import { Gke, type StartCluster } from "./gke";
import { iam } from "./iam";
import { inquiries } from "./inquiries";
import { gkeBackup, monitoring, pubSub } from "./plain-resources";
import { policyRoutes } from "./policies";
import { checkPolicies } from "./project-limits";
import { BILLING, resourceManager } from "./resource-manager";
import { secretManager } from "./secret-manager";
import { serviceUsage } from "./service-usage";

/** The provider's names for its endpoints, and the API that serves each. */
const ENDPOINTS = {
  ARTIFACT_REGISTRY: "artifactregistry",
  CLOUD_BILLING: "cloudbilling",
  COMPUTE: "compute",
  CONTAINER: "container",
  CORE_BILLING: "cloudbilling",
  DNS: "dns",
  GKE_BACKUP: "gkebackup",
  IAM: "iam",
  IAM_BETA: "iam",
  KMS: "kms",
  MONITORING: "monitoring",
  PUBSUB: "pubsub",
  RESOURCE_MANAGER: "resourcemanager",
  SECRET_MANAGER: "secretmanager",
  SERVICE_USAGE: "serviceusage",
  STORAGE: "storage",
} as const;
type ApiName = (typeof ENDPOINTS)[keyof typeof ENDPOINTS];

/** Sees each call as `API METHOD PATH`, and may answer it another way than `proceed` does. */
export type Interceptor = (call: string, proceed: () => Promise<unknown>) => Promise<unknown>;

/** Each call that succeeds is published here, as JSON with its `call`, its `request` and its `answer`. */
const EXCHANGES = channel("gke-platform:google");

const newToken = (): string => `ya29.sandbox-${randomBytes(24).toString("hex")}`;

export class GoogleCloud {
  static async start(startCluster: StartCluster, log: (line: string) => void): Promise<GoogleCloud> {
    const server = createServer();
    const cloud = new GoogleCloud(await listen(server), startCluster, log);
    server.on("request", (request, response) => void cloud.respond(request, response));
    server.on("connect", (request, socket) => cloud.tunnel(request.url ?? "", socket));
    return cloud;
  }

  readonly store = new Store();
  readonly gke: Gke;
  readonly url: string;
  /** What preflight finds of the things that a deploy takes on trust, by name. Terraform does not see them. */
  readonly assumed = new Map<string, Json>();
  readonly hurriedAccounts = new Set<string>();
  /** The hosts that a program tried to reach, and was refused. */
  readonly refusedHosts = new Set<string>();
  /** The one access token that is valid. */
  token = newToken();
  intercept: Interceptor = (_call, proceed): Promise<unknown> => proceed();

  private readonly routes: [RegExp, Route[1]][];
  private readonly reviewPath = `/token-review/${randomBytes(16).toString("hex")}`;

  private constructor(
    private readonly listener: Listener,
    startCluster: StartCluster,
    private readonly log: (line: string) => void,
  ) {
    const { store } = this;
    this.url = `http://${LOOPBACK}:${listener.port}`;
    this.gke = new Gke(store, startCluster);
    const apis: Record<ApiName, Route[]> = {
      artifactregistry: policyRoutes(store, "projects/ID/locations/ID/repositories/ID"),
      cloudbilling: BILLING,
      compute: compute(store),
      container: container(store, this.gke),
      dns: dns(store),
      gkebackup: gkeBackup(store),
      iam: iam(store, this.hurriedAccounts),
      kms: policyRoutes(store, "projects/ID/locations/ID/keyRings/ID/cryptoKeys/ID"),
      monitoring: monitoring(store),
      pubsub: pubSub(store),
      resourcemanager: resourceManager(store),
      secretmanager: secretManager(store),
      serviceusage: serviceUsage(store),
      storage: policyRoutes(store, "b/ID"),
    };
    // A project under a domain has a colon in its id, and a custom verb follows one.
    const segment = "(?:[^/:]+\\.[a-z]+:(?![a-z]+[A-Z]|enable$))?[^/:]+";
    this.routes = [...Object.entries(inquiries(store, this.gke.limits)), ...Object.entries(apis)].flatMap(
      ([api, routes]) =>
        routes.map<[RegExp, Route[1]]>(([pattern, handle]) => [
          new RegExp(`^${api} ${pattern.replaceAll("ID", segment)}$`),
          handle,
        ]),
    );
  }

  get tokenReviewUrl(): string {
    return this.url + this.reviewPath;
  }

  /** Sends every request of a program here. Without the first two, the google provider probes the metadata address. */
  loopbackEnv(missingFile: string): Record<string, string> {
    const proxies = ["HTTPS_PROXY", "HTTP_PROXY"].map((name) => [name, this.url] as const);
    const endpoints = Object.entries(ENDPOINTS).map(
      ([name, api]) => [`GOOGLE_${name}_CUSTOM_ENDPOINT`, `${this.url}/${api}/v1/`] as const,
    );
    return {
      GOOGLE_APPLICATION_CREDENTIALS: missingFile,
      GCE_METADATA_HOST: `${LOOPBACK}:${this.listener.port}`,
      ...Object.fromEntries([...proxies, ...endpoints]),
    };
  }

  expireToken(): void {
    this.token = newToken();
  }

  /** Makes a call, such as `container DELETE projects/...`, as another client than Terraform would. */
  async call(line: string, body: Json = {}, query: URLSearchParams = new URLSearchParams()): Promise<unknown> {
    checkPolicies(this.gke.limits, line);

    for (const [pattern, handle] of this.routes) {
      const match = pattern.exec(line);
      if (match) return (await handle({ parts: match.slice(1) as unknown as Call["parts"], query, body })) ?? {};
    }
    throw new GoogleError(400, `The sandbox does not simulate this call: ${line}`);
  }

  close(): void {
    this.listener.close();
  }

  private review({ spec, apiVersion, kind }: Json): Json {
    const authenticated = (spec as Json).token === this.token;
    const user = { username: "terraform@sandbox.invalid", groups: ["system:masters"] };
    return { apiVersion, kind, status: authenticated ? { authenticated, user } : { authenticated } };
  }

  private async answer(request: IncomingMessage): Promise<unknown> {
    const url = new URL(request.url ?? "", this.url);
    const body = (JSON.parse((await text(request)) || "{}") ?? {}) as Json;
    if (url.pathname === this.reviewPath) return this.review(body);
    if (url.origin !== this.url) {
      this.refusedHosts.add(url.host);
      throw new GoogleError(403, `The sandbox lets nothing reach ${url.host}`);
    }
    if (request.headers.authorization !== `Bearer ${this.token}`) {
      throw new GoogleError(401, "The access token is not valid");
    }
    // The provider's clients differ in what they put between the endpoint and the resource's name.
    const path = decodeURIComponent(url.pathname).replace(/^.*?(?=projects\/|(?<=\/)(b|roles)\/)/, "");
    const line = `${url.pathname.split("/")[1]} ${request.method} ${path}`;
    const sent = EXCHANGES.hasSubscribers && structuredClone(body);
    const isOfPreflight = request.headers["user-agent"]?.includes("google-api-nodejs-client");
    const assumed = isOfPreflight && request.method === "GET" && !this.store.has(path) && this.assumed.get(path);
    const answer = await this.intercept(line, async () => assumed || this.call(line, body, url.searchParams));
    if (sent) EXCHANGES.publish(JSON.stringify({ call: line, request: sent, answer }));
    return answer;
  }

  private async respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const answer = await this.answer(request).catch((error: unknown) =>
      error instanceof GoogleError ? error : new GoogleError(400, messageOf(error)),
    );
    const status = answer instanceof GoogleError ? answer.code : 200;
    if (!request.url?.startsWith(this.reviewPath)) {
      this.log(`${status} ${request.method} ${request.url}${status === 200 ? "" : ` ${messageOf(answer)}`}`);
    }
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(answer));
  }

  private tunnel(target: string, socket: Duplex): void {
    const host = target.replace(/:443$/, "");
    const cluster = this.gke.reachableAt(host);
    if (cluster) {
      socket.write("HTTP/1.1 200 OK\r\n\r\n");
      cluster.relay(socket);
      return;
    }
    this.refusedHosts.add(host);
    this.log(`403 CONNECT ${target}`);
    socket.end("HTTP/1.1 403 The sandbox lets nothing leave this machine\r\n\r\n");
  }
}
