// The Kubernetes API as plain JSON, which serves built-in and custom kinds and their subresources alike.
import { once } from "node:events";
import * as http from "node:http";
import * as https from "node:https";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

const TIMEOUT_MS = 20_000;
const PAGE_SIZE = "500";
const MOST_RETRIES = 10;
const LONGEST_PAUSE_SECONDS = 10;

class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export const hasStatus = (error: unknown, ...statuses: number[]): boolean =>
  error instanceof ApiError && statuses.includes(error.status);

function messageIn(body: string): string {
  try {
    return (JSON.parse(body) as { message?: string }).message ?? body;
  } catch {
    return body.slice(0, 200);
  }
}

export class KubeClient {
  constructor(
    readonly server: string,
    private readonly options: https.RequestOptions,
  ) {}

  async request<T>(method: string, path: string, body?: unknown, accept: string = "application/json"): Promise<T> {
    const type = method === "PATCH" ? "application/merge-patch+json" : "application/json";
    const payload = body === undefined ? "" : JSON.stringify(body);
    const headers = {
      ...this.options.headers,
      accept,
      "content-type": type,
      "content-length": Buffer.byteLength(payload),
    };
    const response = await this.send(path, { ...this.options, method, headers }, payload);
    const answer = await text(response);
    const status = response.statusCode ?? 0;
    if (status >= 300) throw new ApiError(status, messageIn(answer));
    return (response.headers["content-type"]?.includes("json") ? JSON.parse(answer) : answer) as T;
  }

  get<T>(path: string): Promise<T> {
    return this.request("GET", path);
  }

  async list<T>(path: string, query: Record<string, string> = {}, accept?: string): Promise<T[]> {
    const items: T[] = [];
    let next = "";
    do {
      const search = new URLSearchParams({ ...query, limit: PAGE_SIZE, continue: next });
      type Page = { items: T[] | null; metadata?: { continue?: string } };
      const page = await this.request<Page>("GET", `${path}?${search.toString()}`, undefined, accept);
      items.push(...(page.items ?? []));
      next = page.metadata?.continue ?? "";
    } while (next);
    return items;
  }

  /** A busy API server answers 429, and says when to come back. */
  private async send(path: string, options: https.RequestOptions, payload: string): Promise<http.IncomingMessage> {
    const [protocol, url] = [this.server.startsWith("http:") ? http : https, this.server.replace(/\/$/, "") + path];
    for (let retries = 0; ; retries++) {
      const request = protocol.request(url, { ...options, signal: AbortSignal.timeout(TIMEOUT_MS) });
      const [response] = (await once(request.end(payload), "response")) as [http.IncomingMessage];
      const pause = response.headers["retry-after"];
      // An eviction that a disruption budget refuses is a 429 too, and its caller decides how long to try.
      if (response.statusCode !== 429 || options.method !== "GET" || retries === MOST_RETRIES) return response;
      response.resume();
      await sleep(1000 * Math.min(/^\d+$/.test(pause ?? "") ? Number(pause) : 1, LONGEST_PAUSE_SECONDS));
    }
  }
}
