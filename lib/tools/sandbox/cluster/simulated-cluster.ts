import { connect, createServer, type Socket } from "node:net";
import type { Duplex } from "node:stream";
import type { KubeClient } from "../../kube-api/client";
import type { V1Pod } from "../../kube-api/types";
import { listen, type Listener, LOOPBACK } from "../loopback";
import type { Workspace } from "../workspace";
import { ControlPlane, type ControlPlaneOptions } from "./control-plane";
import { Kubelets } from "./kubelets";
import { Nodes } from "./nodes";

/** A real control plane with simulated nodes. Terraform reaches it through a relay that can be cut. */
export class SimulatedCluster {
  static async start(workspace: Workspace, options: ControlPlaneOptions): Promise<SimulatedCluster> {
    const controlPlane = await ControlPlane.start(workspace, options);
    const server = createServer();
    const cluster = new SimulatedCluster(options.name, controlPlane, await listen(server));
    server.on("connection", (socket: Socket) =>
      cluster.hasOpenAddress() ? cluster.relay(socket) : void socket.destroy(),
    );
    return cluster;
  }

  readonly client: KubeClient;
  readonly nodes: Nodes;
  readonly kubelets: Kubelets;
  /** What the platform does for a pod that no node takes. Returns whether it did anything. */
  onWaiting = (pod: V1Pod): Promise<boolean> => this.nodes.growFor(pod);
  /** Whether Terraform gets through to `address`. The DNS endpoint has a way of its own. */
  hasOpenAddress = (): boolean => true;
  private readonly relayed = new Set<Duplex>();
  private reachable = true;

  private constructor(
    readonly name: string,
    readonly controlPlane: ControlPlane,
    private readonly listener: Listener,
  ) {
    this.client = controlPlane.client;
    this.nodes = new Nodes(this.client);
    this.kubelets = new Kubelets(this.client, (pod) => this.onWaiting(pod));
  }

  /** The host and port that Terraform is given. */
  get address(): string {
    return `${LOOPBACK}:${this.listener.port}`;
  }

  setReachable(reachable: boolean): void {
    this.reachable = reachable;
    if (!reachable) for (const socket of this.relayed) socket.destroy();
  }

  relay(socket: Duplex): void {
    if (!this.reachable) return void socket.destroy();
    const upstream = connect(this.controlPlane.port, LOOPBACK);
    this.relayed.add(socket);
    const end = (): void => {
      this.relayed.delete(socket);
      socket.destroy();
      upstream.destroy();
    };
    for (const each of [socket, upstream]) each.on("error", end).on("close", end);
    socket.pipe(upstream).pipe(socket);
  }

  async stop(): Promise<void> {
    this.kubelets.stop();
    this.setReachable(false);
    this.listener.close();
    await this.controlPlane.stop();
  }
}
