import { randomInt } from "node:crypto";
import { once } from "node:events";
import { type AddressInfo, createServer, type Server, type Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

export const LOOPBACK = "127.0.0.1";

export interface Listener {
  readonly port: number;
  /** Drops the connections that are open. */
  disconnect(): void;
  close(): void;
}

export async function listen(server: Server, port: number = 0): Promise<Listener> {
  const sockets = new Set<Socket>();
  server.on("connection", (socket: Socket) => {
    sockets.add(socket);
    socket.on("close", () => sockets.delete(socket)).on("error", () => socket.destroy());
  });
  await once(server.listen(port, LOOPBACK), "listening");
  const disconnect = (): void => sockets.forEach((socket) => socket.destroy());
  return {
    port: (server.address() as AddressInfo).port,
    disconnect,
    close(): void {
      server.close();
      disconnect();
    },
  };
}

/** For a program that takes its port as a flag. Below the kernel's own range, so no connection takes it meanwhile. */
export async function freePort(): Promise<number> {
  for (;;) {
    const listener = await listen(createServer(), randomInt(15_000, 32_000)).catch(() => undefined);
    listener?.close();
    if (listener) return listener.port;
  }
}

/** Tries until `attempt` gives something. Past the time it throws the last error, or else gives nothing. */
export async function poll<T>(attempt: () => Promise<T | undefined | false>, seconds: number): Promise<T | undefined> {
  const deadline = Date.now() + seconds * 1000;
  for (; ; await sleep(100)) {
    const late = Date.now() > deadline;
    try {
      const result = await attempt();
      if (result || late) return result || undefined;
    } catch (error) {
      if (late) throw error;
    }
  }
}
