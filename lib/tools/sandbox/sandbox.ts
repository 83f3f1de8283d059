import { rmSync, writeFileSync } from "node:fs";
import * as path from "node:path";
import { UserError } from "../../core/errors";
import { digest } from "../../core/terraform/names";
import { SANDBOX_VARIABLE, type SandboxAccess } from "../preflight/google-client";
import { type ChartOptions, substituteCharts } from "./charts";
import { Authority } from "./cluster/authority";
import { kubeconfigFor } from "./cluster/kubeconfig";
import { SimulatedCluster } from "./cluster/simulated-cluster";
import { kubeconfigKey, provideExistingClusters } from "./existing";
import { GoogleCloud } from "./google/server";
import type { Progress } from "./progress";
import { standInForSecretFiles, standInForZones } from "./stand-ins";
import { Engine, type EngineName } from "./terraform/engine";
import { CONFIG_FILE, readStacks, type Stack, type StackConfig } from "./terraform/output";
import { pinsGoogle6, redirect } from "./terraform/redirect";
import { GKE_PLUGIN, hazardsOf } from "./terraform/safety";
import { installTools } from "./tools";
import type { Running, Workspace } from "./workspace";

const HELM_TIMEOUT_SECONDS = 90;
const CREDENTIAL =
  '{"apiVersion":"client.authentication.k8s.io/v1beta1","kind":"ExecCredential","status":{"token":"%s"}}';

export interface SandboxOptions extends ChartOptions {
  readonly engine?: EngineName;
  /** Of the controller manager. */
  readonly logLevel?: number;
  readonly admissionWebhooks?: boolean;
}

/** The stacks in `outdir`, if the sandbox can keep all of them away from everything real. */
export function safeStacks(outdir: string): Stack[] {
  const stacks = readStacks(outdir);
  const hazards = stacks.flatMap((stack) =>
    [...hazardsOf(stack, stacks)].map((hazard) => `\n  ${stack.name}: ${hazard}`),
  );
  if (hazards.length > 0) {
    throw new UserError(
      `The sandbox will not run this app, since it could act on something real:${hazards.join("")}\nLeave those parts out of the rehearsal.`,
    );
  }
  return stacks;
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
    const sandbox: Sandbox = new Sandbox(workspace, progress, options, tools, google, publicCa);
    return sandbox;
  }

  readonly engine: Engine;
  private readonly byKubeconfig = new Map<string, SimulatedCluster>();
  private readonly providersByState = new Map<string, StackConfig["terraform"]["required_providers"]>();
  /** By the stack's name. */
  private readonly stateFiles: Record<string, string> = {};
  private readonly mirrors = new Set<string>();

  private constructor(
    readonly workspace: Workspace,
    readonly progress: Progress,
    readonly options: SandboxOptions,
    readonly tools: string,
    readonly google: GoogleCloud,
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
      TMPDIR: workspace.directory("tmp"),
      SSL_CERT_FILE: workspace.path("public-ca.crt"),
    };
  }

  /** With this, `preflight` asks the sandbox's Google Cloud, and reads the sandbox's state. */
  get preflightEnv(): NodeJS.ProcessEnv {
    const access: SandboxAccess = { url: this.google.url, token: this.google.token, stateFiles: this.stateFiles };
    return { [SANDBOX_VARIABLE]: JSON.stringify(access) };
  }

  /** Makes synthesized stacks safe to deploy here, and sets up what they expect to find. */
  async adopt(outdir: string, helmTimeout: number = HELM_TIMEOUT_SECONDS): Promise<Stack[]> {
    const { workspace, progress } = this;
    const stacks = safeStacks(outdir);
    this.google.gke.routeNetworks();
    // A lone stack has one state whatever its name, so that a new name is rehearsed as the change that it is.
    const stateFile = ({ name }: Stack): string =>
      workspace.path("state", `${stacks.length > 1 ? name : "stack"}.tfstate`);
    for (const stack of stacks) {
      // For a provider that only the state still names, OpenTofu would look in a registry of its own.
      const { terraform } = stack.config;
      this.stateFiles[stack.name] = stateFile(stack);
      terraform.required_providers = {
        ...this.providersByState.get(stateFile(stack)),
        ...terraform.required_providers,
      };
      this.providersByState.set(stateFile(stack), terraform.required_providers);
      if (pinsGoogle6(stack.config)) this.addMirror(await installTools(workspace, progress, "x-google-6"));
      await provideExistingClusters(this, stack, stacks);
      await substituteCharts(stack.config, this);
      standInForSecretFiles(stack, workspace, progress);
      standInForZones(stack, this.google.store);
      redirect(stack, stacks, {
        stateFile,
        kubeconfig: (settings): string => workspace.path(`${digest(kubeconfigKey(settings))}.kubeconfig`),
        helmTimeout,
      });
      this.save(stack);
    }
    return stacks;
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
    await Promise.all(this.clusters.map((cluster) => cluster.stop()));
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
