// Google's APIs, for calls that only read.
import { GoogleAuth, OAuth2Client } from "google-auth-library";
import { messageOf, UserError } from "../../core/errors";

const ROOTS = {
  artifactregistry: "artifactregistry.googleapis.com/v1",
  cloudbilling: "cloudbilling.googleapis.com/v1",
  compute: "compute.googleapis.com/compute/v1",
  container: "container.googleapis.com/v1",
  dns: "dns.googleapis.com/dns/v1",
  gkebackup: "gkebackup.googleapis.com/v1",
  iam: "iam.googleapis.com/v1",
  kms: "cloudkms.googleapis.com/v1",
  monitoring: "monitoring.googleapis.com/v3",
  orgpolicy: "orgpolicy.googleapis.com/v2",
  privateca: "privateca.googleapis.com/v1",
  pubsub: "pubsub.googleapis.com/v1",
  resourcemanager: "cloudresourcemanager.googleapis.com/v1",
  secretmanager: "secretmanager.googleapis.com/v1",
  serviceusage: "serviceusage.googleapis.com/v1",
  storage: "storage.googleapis.com/storage/v1",
};
export type Api = keyof typeof ROOTS;

const MOST_AT_ONCE = 16;
const MOST_PERMISSIONS = 100;
const TIMEOUT_MS = 20_000;

/** What the sandbox tells its command, as JSON in this variable. */
export const SANDBOX_VARIABLE = "GKE_PLATFORM_SANDBOX_GOOGLE";

export interface SandboxAccess {
  readonly url: string;
  /** Without it, the default credentials are used. */
  readonly token?: string;
  /** Where it keeps the stacks' states. */
  readonly stateFolder?: string;
}

/** Nothing outside a sandbox's command. */
export const sandboxAccess = (): SandboxAccess | undefined =>
  (JSON.parse(process.env[SANDBOX_VARIABLE] || "null") as SandboxAccess | null) ?? undefined;

/** Google did not say yes or no. */
export class Unanswered extends Error {}

export class GoogleClient {
  static async signIn(project: string, sandbox: SandboxAccess | undefined): Promise<GoogleClient> {
    // The provider takes this variable first too, so both act as the same account.
    const token = sandbox ? sandbox.token : process.env.GOOGLE_OAUTH_ACCESS_TOKEN;
    if (token) return new GoogleClient(new OAuth2Client({ credentials: { access_token: token } }), sandbox);
    try {
      // With a project, the library asks neither gcloud nor the metadata server for one.
      const auth = await new GoogleAuth({
        projectId: project,
        scopes: "https://www.googleapis.com/auth/cloud-platform",
      }).getClient();
      await auth.getAccessToken();
      return new GoogleClient(auth, sandbox);
    } catch (error) {
      throw new UserError(
        `Signing in to Google failed: ${messageOf(error)}\nRun \`gcloud auth application-default login\`.`,
      );
    }
  }

  private readonly answers = new Map<string, Promise<unknown>>();
  /** Each call waits for the one before it in its lane. */
  private readonly lanes: Promise<unknown>[] = [];

  private constructor(
    private readonly auth: Pick<OAuth2Client, "request">,
    readonly sandbox: SandboxAccess | undefined,
  ) {}

  /** Nothing if there is no such thing. */
  get<T>(api: Api, path: string): Promise<T | undefined> {
    return this.send(api, path) as Promise<T | undefined>;
  }

  async list<T>(api: Api, path: string, field: string): Promise<T[]> {
    const items: T[] = [];
    let next: string | undefined;
    do {
      const page = await this.get<Record<string, unknown>>(
        api,
        next ? `${path}&pageToken=${encodeURIComponent(next)}` : path,
      );
      items.push(...((page?.[field] ?? []) as T[]));
      next = page?.nextPageToken as string | undefined;
    } while (next);
    return items;
  }

  /** Those of the permissions that the account has on the resource. */
  async granted(api: Api, resource: string, permissions: readonly string[]): Promise<string[]> {
    const [now, later] = [permissions.slice(0, MOST_PERMISSIONS), permissions.slice(MOST_PERMISSIONS)];
    const query = new URLSearchParams(now.map<[string, string]>((each) => ["permissions", each])).toString();
    const answer = await (api === "storage"
      ? this.send(api, `${resource}/iam/testPermissions?${query}`)
      : this.send(api, `${resource}${api === "compute" ? "/" : ":"}testIamPermissions`, { permissions: now }));
    if (answer === undefined) throw new Unanswered(`${resource} was not found`);
    return [
      ...((answer as { permissions?: string[] }).permissions ?? []),
      ...(later.length > 0 ? await this.granted(api, resource, later) : []),
    ];
  }

  private send(api: Api, path: string, data?: object): Promise<unknown> {
    const url = `${this.sandbox ? `${this.sandbox.url}/${api}/v1` : `https://${ROOTS[api]}`}/${path}`;
    const key = url + JSON.stringify(data);
    const earlier = this.answers.get(key);
    if (earlier) return earlier;
    const lane = this.answers.size % MOST_AT_ONCE;
    const answer = Promise.resolve(this.lanes[lane]).then(() => this.request(url, data));
    this.lanes[lane] = answer.catch(() => undefined);
    this.answers.set(key, answer);
    return answer;
  }

  private async request(url: string, data: object | undefined): Promise<unknown> {
    // The only POST here tests permissions, so it is as safe to repeat as a GET.
    const retryConfig = { retry: 5, httpMethodsToRetry: ["GET", "POST"] };
    const options = {
      url,
      data,
      method: data ? "POST" : "GET",
      retryConfig,
      timeout: TIMEOUT_MS,
      noProxy: ["127.0.0.1"],
    };
    try {
      return (await this.auth.request({ ...options, responseType: "json" })).data;
    } catch (error) {
      if ((error as { status?: number }).status === 404) return undefined;
      throw new Unanswered(messageOf(error).split("\n")[0]);
    }
  }
}
