// The real etcd, kube-apiserver, kube-scheduler and kube-controller-manager, on loopback.
import { generateKeyPairSync } from "node:crypto";
import { rmSync } from "node:fs";
import { Agent } from "node:https";
import * as path from "node:path";
import { KubeClient } from "../../kube-api/client";
import { freePort, LOOPBACK, poll } from "../loopback";
import { type Running, StepError, type Workspace } from "../workspace";
import { Authority, type KeyPair } from "./authority";
import { kubeconfigFor } from "./kubeconfig";

const START_SECONDS = 120;

/** As on GKE, a system priority needs a quota that names it. */
const SYSTEM_PRIORITIES = {
  scopeName: "PriorityClass",
  operator: "In",
  values: ["system-node-critical", "system-cluster-critical"],
};
const ADMISSION = {
  apiVersion: "apiserver.config.k8s.io/v1",
  kind: "AdmissionConfiguration",
  plugins: [
    {
      name: "ResourceQuota",
      configuration: {
        apiVersion: "apiserver.config.k8s.io/v1",
        kind: "ResourceQuotaConfiguration",
        limitedResources: [{ resource: "pods", matchScopes: [SYSTEM_PRIORITIES] }],
      },
    },
  ],
};

export interface ControlPlaneOptions {
  /** Unique in the workspace. */
  readonly name: string;
  readonly tools: string;
  readonly env: NodeJS.ProcessEnv;
  /** Where bearer tokens are checked, as GKE checks them with Google. */
  readonly tokenReviewUrl: string;
  /** The DNS endpoint's name and its certificate, which another CA than the cluster's has signed. */
  readonly dnsEndpoint?: { readonly host: string; readonly certificate: KeyPair };
  /** Of the controller manager. Default: 2. */
  readonly logLevel?: number;
  /** Off by default, since a webhook's service address is not on this machine. */
  readonly admissionWebhooks?: boolean;
}

type Flags = Record<string, string | number | boolean | undefined>;

export class ControlPlane {
  static async start(workspace: Workspace, options: ControlPlaneOptions): Promise<ControlPlane> {
    const authority = await Authority.create(`cluster ${options.name}`);
    const admin = await authority.issue("CN=sandbox-admin, O=system:masters");
    const plane = new ControlPlane(workspace, options, authority, admin, await freePort(), await freePort());
    await plane.startApiServer(await plane.startEtcd());
    await plane.startControllers();
    return plane;
  }

  readonly server: string;
  readonly client: KubeClient;
  /** The file of an administrator's kubeconfig. */
  readonly kubeconfig: string;
  readonly signingKey = generateKeyPairSync("ec", {
    namedCurve: "P-256",
    publicKeyEncoding: { type: "spki", format: "pem" },
    privateKeyEncoding: { type: "sec1", format: "pem" },
  });
  private readonly caFile: string;
  private readonly programs: Running[] = [];
  private crash?: StepError;

  private constructor(
    private readonly workspace: Workspace,
    private readonly options: ControlPlaneOptions,
    readonly authority: Authority,
    admin: KeyPair,
    readonly port: number,
    readonly controllerManagerPort: number,
  ) {
    this.server = `https://${LOOPBACK}:${port}`;
    this.caFile = this.file("ca.crt", authority.pem.cert);
    this.client = new KubeClient(this.server, {
      agent: new Agent({ ca: authority.pem.cert, ...admin, keepAlive: true }),
    });
    this.kubeconfig = this.file("admin.kubeconfig", kubeconfigFor(this.server, authority.pem.cert, admin));
  }

  async stop(): Promise<void> {
    for (const { process } of this.programs) process.kill("SIGKILL");
    await Promise.all(this.programs.map(({ done }) => done));
    // It may hold the user's Secrets, and --keep keeps the rest of the folder.
    rmSync(path.join(this.workspace.folder, "clusters", this.options.name, "etcd"), { recursive: true, force: true });
  }

  private file(name: string, content: string | object): string {
    return this.workspace.write(path.join("clusters", this.options.name, name), content);
  }

  private files(name: string, { cert, key }: KeyPair): { cert: string; key: string } {
    return { cert: this.file(`${name}.crt`, cert), key: this.file(`${name}.key`, key) };
  }

  private async kubeconfigOf(user: string): Promise<string> {
    const identity = await this.authority.issue(`CN=system:${user}`);
    return this.file(`${user}.kubeconfig`, kubeconfigFor(this.server, this.authority.pem.cert, identity));
  }

  private launch(program: string, flags: Flags): void {
    const { name, tools, env } = this.options;
    const args = Object.entries(flags).flatMap(([flag, value]) => (value === undefined ? [] : [`--${flag}=${value}`]));
    const log = `${name}-${program}`;
    const running = this.workspace.start(log, path.join(tools, "bin", program), args, { env });
    this.programs.push(running);
    void running.done.then(
      ({ output }) => (this.crash ??= new StepError(`${program} stopped`, output, this.workspace.logOf(log))),
    );
  }

  private async waitFor(program: string, address: string): Promise<void> {
    const answer = await poll(async () => this.crash ?? (await this.client.get(address)), START_SECONDS).catch(
      (error: Error) =>
        new StepError(
          `${program} did not get ready`,
          error.message,
          this.workspace.logOf(`${this.options.name}-${program}`),
        ),
    );
    if (answer instanceof StepError) throw answer;
  }

  /** Returns the API server's flags for it. Its CA is its own, so no client of the cluster can bypass the API. */
  private async startEtcd(): Promise<Flags> {
    const authority = await Authority.create("etcd");
    const ca = this.file("etcd-ca.crt", authority.pem.cert);
    const { cert, key } = this.files("etcd", await authority.issue("CN=etcd", [LOOPBACK]));
    const [clients, peers] = [await freePort(), await freePort()].map((port) => `https://${LOOPBACK}:${port}`);
    const tls = { "cert-file": cert, "key-file": key, "trusted-ca-file": ca, "client-cert-auth": true };
    this.launch("etcd", {
      "data-dir": this.workspace.path("clusters", this.options.name, "etcd"),
      "listen-client-urls": clients,
      "advertise-client-urls": clients,
      "listen-peer-urls": peers,
      "initial-advertise-peer-urls": peers,
      "initial-cluster": `default=${peers}`,
      "unsafe-no-fsync": true,
      // A single member has no one to wait for.
      "heartbeat-interval": 10,
      "election-timeout": 100,
      ...tls,
      ...Object.fromEntries(Object.entries(tls).map(([flag, value]) => [`peer-${flag}`, value])),
    });
    return { "etcd-servers": clients, "etcd-cafile": ca, "etcd-certfile": cert, "etcd-keyfile": key };
  }

  private async startApiServer(etcd: Flags): Promise<void> {
    const { dnsEndpoint, tokenReviewUrl, admissionWebhooks } = this.options;
    const serving = this.files("apiserver", await this.authority.issue("CN=kube-apiserver", [LOOPBACK]));
    const byName = dnsEndpoint && this.files("dns-endpoint", dnsEndpoint.certificate);
    const webhooks = admissionWebhooks ? [] : ["MutatingAdmissionWebhook", "ValidatingAdmissionWebhook"];
    this.launch("kube-apiserver", {
      ...etcd,
      "bind-address": LOOPBACK,
      "advertise-address": LOOPBACK,
      "endpoint-reconciler-type": "none",
      "secure-port": this.port,
      "tls-cert-file": serving.cert,
      "tls-private-key-file": serving.key,
      "tls-sni-cert-key": byName && `${byName.cert},${byName.key}:${dnsEndpoint.host}`,
      "client-ca-file": this.caFile,
      "anonymous-auth": false,
      "authentication-token-webhook-config-file": this.file("tokens.kubeconfig", kubeconfigFor(tokenReviewUrl)),
      "authentication-token-webhook-version": "v1",
      "authentication-token-webhook-cache-ttl": "1s",
      "authorization-mode": "RBAC",
      "service-account-issuer": "https://kubernetes.default.svc.cluster.local",
      "service-account-key-file": this.file("signing.pub", this.signingKey.publicKey),
      "service-account-signing-key-file": this.file("signing.key", this.signingKey.privateKey),
      "service-cluster-ip-range": "198.18.0.0/20",
      "allow-privileged": true,
      "admission-control-config-file": this.file("admission.json", ADMISSION),
      // As on GKE, a pod that requests a GPU gets its toleration.
      "enable-admission-plugins": "ExtendedResourceToleration",
      // No kubelet would lift the taint that a new node gets.
      "disable-admission-plugins": ["TaintNodesByCondition", ...webhooks].join(","),
    });
    await this.waitFor("kube-apiserver", "/readyz");
  }

  private async startControllers(): Promise<void> {
    this.launch("kube-scheduler", {
      kubeconfig: await this.kubeconfigOf("kube-scheduler"),
      "secure-port": 0,
      "leader-elect": false,
      "kube-api-qps": 1000,
      "kube-api-burst": 1000,
    });
    const kubeconfig = await this.kubeconfigOf("kube-controller-manager");
    const serving = this.files(
      "controller-manager",
      await this.authority.issue("CN=kube-controller-manager", [LOOPBACK]),
    );
    this.launch("kube-controller-manager", {
      kubeconfig,
      "authentication-kubeconfig": kubeconfig,
      "authorization-kubeconfig": kubeconfig,
      "authentication-skip-lookup": true,
      "client-ca-file": this.caFile,
      "bind-address": LOOPBACK,
      "secure-port": this.controllerManagerPort,
      "tls-cert-file": serving.cert,
      "tls-private-key-file": serving.key,
      "use-service-account-credentials": true,
      "service-account-private-key-file": this.file("signing.key", this.signingKey.privateKey),
      "root-ca-file": this.caFile,
      "cluster-signing-cert-file": this.caFile,
      "cluster-signing-key-file": this.file("ca.key", this.authority.pem.key),
      // Simulated nodes send no heartbeat.
      controllers: "*,-node-lifecycle-controller",
      "flex-volume-plugin-dir": this.workspace.directory("clusters", this.options.name, "volume-plugins"),
      "leader-elect": false,
      "kube-api-qps": 500,
      "kube-api-burst": 500,
      v: this.options.logLevel ?? 2,
    });
    await this.waitFor("kube-controller-manager", "/api/v1/namespaces/default/serviceaccounts/default");
  }
}
