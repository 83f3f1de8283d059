// The stacks' states. Terraform gets them over HTTP, as it would from a bucket: it rewrites a local file after every resource.
import { randomUUID } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer, type IncomingMessage } from "node:http";
import * as path from "node:path";
import { buffer } from "node:stream/consumers";
import { digest } from "../../../core/terraform/names";
import { stateFileName } from "../../preflight/state";
import { listen, type Listener, LOOPBACK } from "../loopback";
import type { Workspace } from "../workspace";
import type { Block, Stack } from "./output";

export interface StoredResource {
  readonly module?: string;
  readonly mode: string;
  readonly type: string;
  readonly name: string;
  readonly instances: readonly { readonly attributes: Block }[];
}

export class States {
  static async start(workspace: Workspace): Promise<States> {
    const server = createServer();
    const states = new States(workspace, await listen(server));
    server.on("request", (request, response) => {
      states.answer(request).then(
        (state) => response.writeHead(state === undefined ? 404 : 200).end(state),
        () => response.writeHead(500).end(),
      );
    });
    return states;
  }

  /** By a path that cannot be guessed. */
  private readonly files = new Map<string, string>();
  private readonly secret = randomUUID();
  /** What was deployed and is left out now, by its state's file. A plan must not take it for removed. */
  private readonly setAside = new Map<string, StoredResource[]>();

  private constructor(
    private readonly workspace: Workspace,
    private readonly listener: Listener,
  ) {}

  get folder(): string {
    return this.workspace.directory("state");
  }

  /** The stack's backend must not have been redirected yet. */
  fileOf({ name, config }: Stack): string {
    return path.join(this.folder, stateFileName(name, config.terraform));
  }

  backendFor(file: string): Block {
    const route = `/${this.secret}/${digest(file)}`;
    this.files.set(route, file);
    return { http: { address: `http://${LOOPBACK}:${this.listener.port}${route}` } };
  }

  resourcesIn(file: string): StoredResource[] {
    return this.read(file)?.resources ?? [];
  }

  /** Hides these addresses from Terraform, and shows it again what was hidden before. */
  hide(file: string, addresses: ReadonlyMap<string, unknown>): void {
    const hidden = this.setAside.get(file) ?? [];
    const state = addresses.size + hidden.length > 0 && this.read(file);
    if (!state) return;
    const isHidden = ({ module, mode, type, name }: StoredResource): boolean =>
      addresses.has(/^module\.[\w-]+/.exec(module ?? "")?.[0] ?? `${mode === "data" ? "data." : ""}${type}.${name}`);
    const all = [...state.resources, ...hidden];
    this.setAside.set(file, all.filter(isHidden));
    writeFileSync(file, JSON.stringify({ ...state, resources: all.filter((each) => !isHidden(each)) }));
  }

  close(): void {
    this.listener.close();
  }

  private read(file: string): { resources: StoredResource[] } | undefined {
    return existsSync(file) ? (JSON.parse(readFileSync(file, "utf8")) as { resources: StoredResource[] }) : undefined;
  }

  private async answer(request: IncomingMessage): Promise<Buffer | string | undefined> {
    const file = this.files.get(request.url?.split("?")[0] ?? "");
    if (!file) return undefined;
    if (request.method !== "POST") return existsSync(file) ? readFileSync(file) : undefined;
    writeFileSync(file, await buffer(request), { mode: 0o600 });
    return "";
  }
}
