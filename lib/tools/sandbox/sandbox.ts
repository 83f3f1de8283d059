import { rmSync, writeFileSync } from "node:fs";
import * as path from "node:path";
import { digest } from "../../core/terraform/names";
import { SANDBOX_VARIABLE, type SandboxAccess } from "../preflight/google-client";
import { type ChartOptions, substituteCharts } from "./charts";
import { Authority } from "./cluster/authority";
import { kubeconfigFor } from "./cluster/kubeconfig";
import { SimulatedCluster } from "./cluster/simulated-cluster";
import { kubeconfigKey, provideExistingClusters } from "./existing";
import { GoogleCloud } from "./google/server";
import type { Progress } from "./progress";
import { assumeGiven, standInForAccounts, standInForSecretFiles, standInForZones } from "./stand-ins";
import { Engine, type EngineName } from "./terraform/engine";
import { HURRIED_ENV, hurry } from "./terraform/hurry";
import { type Block, CONFIG_FILE, type Stack } from "./terraform/output";
import { redirect, toolSetOf } from "./terraform/redirect";
import type { RehearsableStack } from "./terraform/rehearsable";
import { GKE_PLUGIN, type RequiredProviders } from "./terraform/safety";
import { States } from "./terraform/states";
import { installTools, packagesOf } from "./tools";
import type { Running, Workspace } from "./workspace";

const HELM_TIMEOUT_SECONDS = 90;
const CREDENTIAL =
  '{"apiVersion":"client.authentication.k8s.io/v1beta1","kind":"ExecCredential","status":{"token":"%s"}}';

export interface SandboxOptions extends ChartOptions {
  readonly engine?: EngineName;
  /** Of the controller manager. */
  readonly logLevel?: number;
  readonly admissionWebhooks?: boolean;
  /** Leaves Terraform and the google provider their own pace, as against the real cloud. */
  readonly unhurried?: boolean;
}

/** A stack that is safe to deploy here. */
export interface AdoptedStack extends RehearsableStack {
  readonly stateFile: string;
}

/** A Google Cloud of one's own on loopback, with the real Terraform, providers and Kubernetes control planes. */
export class Sandbox {
  static async open(workspace: Workspace, progress: Progress, options: SandboxOptions = {}): Promise<Sandbox> {
    const tools = await installTools(workspace, progress);
    const publicCa = await Authority.create("stand-in for a public CA");
    const google = await GoogleCloud.start(
      (name, dnsHost) => sandbox.startCluster(name, dnsHost),
      (line) => workspace.log("google", `${line}\n`),
    );
    const sandbox: Sandbox = new Sandbox(
      workspace,
      progress,
      options,
      tools,
      google,
      await States.start(workspace),
      publicCa,
    );
    return sandbox;
  }

  readonly engine: Engine;
  private readonly byKubeconfig = new Map<string, SimulatedCluster>();
  private readonly providersByState = new Map<string, RequiredProviders>();
  private readonly mirrors = new Set<string>();

  private constructor(
    readonly workspace: Workspace,
    readonly progress: Progress,
    readonly options: SandboxOptions,
    readonly tools: string,
    readonly google: GoogleCloud,
    readonly states: States,
    private readonly publicCa: Authority,
  ) {
    this.engine = new Engine(workspace, progress, options.engine ?? "terraform", tools, () => this.terraformEnv());
    workspace.write("public-ca.crt", publicCa.pem.cert);
    workspace.write(`bin/${GKE_PLUGIN}`, `#!/bin/sh\nprintf '${CREDENTIAL}' "$GOOGLE_OAUTH_ACCESS_TOKEN"\n`, 0o700);
    this.addMirror(tools);
  }

  get clusters(): SimulatedCluster[] {
    return [...this.google.gke.running.values(), ...this.byKubeconfig.values()];
  }

  /** For every program. It has nothing of the user's, so none can find their credentials, kubeconfig or backend. */
  get env(): NodeJS.ProcessEnv {
    const { workspace } = this;
    return {
      ...this.google.loopbackEnv(workspace.path("no-credentials.json")),
      PATH: [
        workspace.path("bin"),
        path.join(this.tools, "bin"),
        path.dirname(process.execPath),
        "/usr/bin",
        "/bin",
      ].join(":"),
      HOME: workspace.directory("home"),
      TMPDIR: workspace.tmp,
      SSL_CERT_FILE: workspace.path("public-ca.crt"),
    };
  }

  /** With this, `preflight` asks the sandbox's Google Cloud, and reads the sandbox's state. */
  get preflightEnv(): NodeJS.ProcessEnv {
    const access: SandboxAccess = { url: this.google.url, token: this.google.token, stateFolder: this.states.folder };
    return { [SANDBOX_VARIABLE]: JSON.stringify(access) };
  }

  /** Makes synthesized stacks safe to deploy here, and sets up what they expect to find. */
  async adopt(given: readonly RehearsableStack[], helmTimeout: number = HELM_TIMEOUT_SECONDS): Promise<AdoptedStack[]> {
    const { workspace, progress, google, states } = this;
    const stacks = given.map((stack) => ({ ...stack, stateFile: states.fileOf(stack) }));
    google.gke.routeNetworks();
    for (const stack of stacks) {
      const { config, origin, stateFile } = stack;
      states.hide(stateFile, stack.leftOut);
      await this.provideProviders(stack);
      await provideExistingClusters(this, stack, stacks);
      await substituteCharts(config, this);
      standInForSecretFiles(stack, workspace, progress);
      standInForZones(stack, google.store);
      standInForAccounts(stack, google.store);
      assumeGiven(config, google.assumed);
      redirect(stack, stacks, {
        backend: states.backendFor(stateFile),
        stateFile: (other) => (other as AdoptedStack).stateFile,
        kubeconfig: (settings): string =>
          this.ownKubeconfig(settings, origin) ??
          workspace.path(`${digest(kubeconfigKey(settings, origin))}.kubeconfig`),
        helmTimeout,
      });
      if (!this.options.unhurried) hurry(config, google.hurriedAccounts);
      this.save(stack);
    }
    return stacks;
  }

  /** The file that these provider settings name, if it is the kubeconfig of one of the sandbox's clusters. */
  ownKubeconfig({ config_path: file }: Block, origin: string): string | undefined {
    const named = typeof file === "string" ? path.resolve(origin, file) : undefined;
    return this.clusters.map(({ controlPlane }) => controlPlane.kubeconfig).find((own) => own === named);
  }

  save({ folder, config }: Stack): void {
    writeFileSync(path.join(folder, CONFIG_FILE), JSON.stringify(config, null, 2));
  }

  /** Stands for the cluster that a kubeconfig names. */
  async kubeconfigCluster(key: string): Promise<SimulatedCluster> {
    const cluster = this.byKubeconfig.get(key) ?? (await this.startCluster(`existing-${digest(key).slice(0, 4)}`));
    this.byKubeconfig.set(key, cluster);
    const { authority } = cluster.controlPlane;
    const user = await authority.issue("CN=terraform, O=system:masters");
    this.workspace.write(
      `${digest(key)}.kubeconfig`,
      kubeconfigFor(`https://${cluster.address}`, authority.pem.cert, user),
    );
    return cluster;
  }

  /** Runs kubectl or helm as an administrator of the cluster. */
  tool(program: "kubectl" | "helm", args: readonly string[], cluster: SimulatedCluster): Promise<string> {
    return this.workspace.outputOf(`${program} ${args[0]}`, program, this.startTool(program, args, cluster));
  }

  /** The same, for a caller that judges the outcome itself. */
  startTool(program: "kubectl" | "helm", args: readonly string[], cluster: SimulatedCluster): Running {
    const env = { ...this.env, KUBECONFIG: cluster.controlPlane.kubeconfig };
    return this.workspace.start(program, path.join(this.tools, "bin", program), args, { env });
  }

  /** Stops what runs in this process. The workspace ends the rest. */
  async close(): Promise<void> {
    this.google.close();
    this.states.close();
    await Promise.all([...this.clusters, ...(await this.google.gke.unused())].map((cluster) => cluster.stop()));
  }

  private async provideProviders({ config, modules, stateFile }: AdoptedStack): Promise<void> {
    const { terraform } = config;
    const ofModules = modules.flatMap(({ providers }) => [...providers.keys()].map((name) => [name, {}] as const));
    // For a provider that only the state still names, OpenTofu would look in a registry of its own.
    terraform.required_providers = {
      ...Object.fromEntries(ofModules),
      ...this.providersByState.get(stateFile),
      ...terraform.required_providers,
    };
    this.providersByState.set(stateFile, terraform.required_providers);
    for (const set of new Set(Object.keys(terraform.required_providers).map((name) => toolSetOf(name, config)))) {
      this.addMirror(await installTools(this.workspace, this.progress, packagesOf(set)));
    }
  }

  private async startCluster(name: string, host?: string): Promise<SimulatedCluster> {
    const { workspace, tools, env, google, options } = this;
    rmSync(workspace.path("clusters", name), { recursive: true, force: true });
    const dnsEndpoint =
      host === undefined ? undefined : { host, certificate: await this.publicCa.issue("CN=dns-endpoint", [host]) };
    return SimulatedCluster.start(workspace, {
      ...options,
      name,
      tools,
      env,
      tokenReviewUrl: google.tokenReviewUrl,
      dnsEndpoint,
    });
  }

  private addMirror(tools: string): void {
    this.mirrors.add(`  filesystem_mirror {\n    path = ${JSON.stringify(path.join(tools, "plugins"))}\n  }\n`);
    this.workspace.write("terraformrc", `provider_installation {\n${[...this.mirrors].join("")}}\n`);
  }

  /** For Terraform and OpenTofu: `env`, with the token and the providers. */
  terraformEnv(): NodeJS.ProcessEnv {
    const variables = Object.entries(process.env).filter(([name]) => name.startsWith("TF_VAR_"));
    return {
      ...Object.fromEntries(variables),
      ...(!this.options.unhurried && HURRIED_ENV),
      ...this.env,
      GOOGLE_OAUTH_ACCESS_TOKEN: this.google.token,
      TF_CLI_CONFIG_FILE: this.workspace.path("terraformrc"),
      TF_INPUT: "0",
      TF_IN_AUTOMATION: "1",
      CHECKPOINT_DISABLE: "1",
      DISABLE_VERSION_CHECK: "1",
      CDKTF_DISABLE_PLUGIN_CACHE_ENV: "1",
      CI: "1",
    };
  }
}
