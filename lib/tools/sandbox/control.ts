// How `rehearse`, in a sandbox's command, asks the sandbox to rehearse. The answer streams back as lines of JSON.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, request } from "node:http";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";
import { inspect as inspectValue } from "node:util";
import { UserError } from "../../core/errors";
import { listen, LOOPBACK } from "./loopback";

export const CONTROL_VARIABLE = "GKE_PLATFORM_SANDBOX_CONTROL";

export interface Order {
  readonly source?: string;
  readonly plan?: boolean;
  readonly json?: boolean;
}

export interface Terminal {
  readonly out: (text: string) => void;
  readonly err: (text: string) => void;
}

interface Caller {
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
}

function become({ cwd, env }: Caller): void {
  process.chdir(cwd);
  for (const name of Object.keys(process.env)) Reflect.deleteProperty(process.env, name);
  Object.assign(process.env, env);
}

/** Orders run one at a time, each in its caller's folder and environment. `handle` returns the exit status. */
export async function serveOrders(
  handle: (order: Order, terminal: Terminal) => Promise<number>,
): Promise<{ url: string; close(): void }> {
  const route = `/${randomUUID()}`;
  let queue: Promise<unknown> = Promise.resolve();
  const server = createServer((incoming, response) => {
    if (incoming.url !== route) return void response.writeHead(404).end();
    const send = (message: object): void => void response.write(`${JSON.stringify(message)}\n`);
    const terminal: Terminal = { out: (out) => send({ out }), err: (err) => send({ err }) };
    const received = json(incoming) as Promise<Caller & Order>;
    queue = Promise.all([received, queue])
      .then(([order]) => (become(order), handle(order, terminal)))
      .catch((error: unknown) => (terminal.err(error instanceof UserError ? error.message : inspectValue(error)), 1))
      .then((status) => response.end(`${JSON.stringify({ status })}\n`));
  });
  const listener = await listen(server);
  return { url: `http://${LOOPBACK}:${listener.port}${route}`, close: () => listener.close() };
}

/** Returns the exit status. */
export async function sendOrder(order: Order, { out, err }: Terminal): Promise<number> {
  const url = process.env[CONTROL_VARIABLE];
  if (!url) {
    throw new UserError("`rehearse` works inside a running sandbox. Start one with `gke-platform sandbox -- bash`.");
  }
  try {
    const sent = request(url, { method: "POST" }).end(
      JSON.stringify({ ...order, cwd: process.cwd(), env: process.env }),
    );
    const [response] = (await once(sent, "response")) as [IncomingMessage];
    for await (const line of createInterface(response)) {
      const message = JSON.parse(line) as { out?: string; err?: string; status?: number };
      if (message.status !== undefined) return message.status;
      if (message.out === undefined) err(message.err ?? "");
      else out(message.out);
    }
  } catch {
    // The message below is all that there is to say.
  }
  throw new UserError("The sandbox has stopped. Start another with `gke-platform sandbox -- bash`.");
}
