// Edits a deployed stack step by step. Each edit must end where a fresh deploy of the new file would, or stop at plan
// with advice that leads there, and nothing may be lost on the way.
import { messageOf } from "../../lib/core/errors";
import { isError } from "../../lib/core/findings/findings";
import { valueAt } from "../../lib/core/key-paths";
import { inspect } from "../../lib/tools/cli/targets";
import type { SimulatedCluster } from "../../lib/tools/sandbox/cluster/simulated-cluster";
import type { SandboxOptions } from "../../lib/tools/sandbox/sandbox";
import { type Rig, withRig } from "../rig";
import { adviceFor } from "./advice";
import type { Config } from "./configs";
import { applyEdits, type Edit, Editor } from "./editor";
import { undeclaredEffects } from "./effects";
import { differences, type Facts, identities, observe } from "./observe";
import type { Route } from "./routes";

const MOST_STOPS_IN_A_STEP = 20;

export interface WalkOptions extends SandboxOptions {
  readonly seed: number;
  /** Default: until every key of the route has been added, changed and removed. */
  readonly steps?: number;
  readonly log?: (line: string) => void;
}

export interface WalkResult {
  steps: number;
  edits: number;
  stops: number;
  /** The steps whose result was compared with a fresh deploy's. */
  compared: number;
  readonly faults: string[];
  /** Such as "add cluster.version". */
  readonly actions: ReadonlySet<string>;
}

export const isValidFile = (file: string): boolean => !inspect(file).some(({ findings }) => findings.some(isError));

/** The namespaces and private CAs that a config protects. */
function protectedIn(config: Config): string[] {
  const isProtected = (entry: unknown): boolean =>
    (valueAt(entry, ["deletionProtection"]) ?? config.deletionProtection) !== false;
  const entries = (section: string): [string, unknown][] => Object.entries(config[section] ?? {});
  return [
    ...entries("namespaces").map(([name, entry]) => isProtected(entry) && `namespaces ${name}`),
    ...entries("issuers").map(
      ([name, entry]) => isProtected(entry) && valueAt(entry, ["privateCa"]) && `issuers ${name}`,
    ),
  ].filter((each) => typeof each === "string");
}

/** Nothing for a config that no fresh deploy can finish, since nothing in it installs the CRDs. */
async function freshDeploy(config: Config, options: SandboxOptions): Promise<Facts | undefined> {
  if (!config.existingCluster && valueAt(config, ["certManager", "installer"]) === "none") return undefined;
  return withRig(options, async (rig) => {
    // The walk's own VPC has been connected by now, so this one is too.
    rig.sandbox.google.intercept = (_call, proceed) => (rig.sandbox.google.gke.routeNetworks(), proceed());
    await rig.deploy(config);
    return observe(rig.sandbox.google.store, rig.cluster);
  });
}

class Walk {
  readonly result: WalkResult;
  private readonly editor: Editor;
  private deployed: Config;
  private kept: Facts = new Map();

  constructor(
    private readonly rig: Rig,
    /** The first one. An edit that names another makes the sandbox start that too. */
    private readonly cluster: SimulatedCluster,
    route: Route,
    private readonly options: WalkOptions,
  ) {
    this.deployed = route.start;
    this.editor = new Editor(route, options.seed, (config) => this.isValid(config));
    this.result = { steps: 0, edits: 0, stops: 0, compared: 0, faults: [], actions: this.editor.done };
  }

  async run(): Promise<void> {
    const { result, options } = this;
    this.kept = await identities(this.cluster);
    while (result.steps < (options.steps ?? Infinity)) {
      const edits = this.editor.next(this.deployed);
      if (edits.length === 0) return;
      result.steps++;
      result.edits += edits.length;
      options.log?.(
        `step ${result.steps}: ${JSON.stringify(edits.map(({ writes }) => writes.map(([path, value]) => [path.join("."), value ?? "(removed)"])))}`,
      );
      await this.step(edits);
    }
  }

  private isValid(config: Config): boolean {
    return isValidFile(this.rig.sandbox.workspace.write("candidate.json", config));
  }

  private fault(text: string): void {
    const fault = `step ${this.result.steps}: ${text}`;
    this.options.log?.(`FAULT in ${fault}`);
    this.result.faults.push(fault);
  }

  private async step(edits: readonly Edit[]): Promise<void> {
    const wanted = await this.planByAdvice(edits);
    if (!wanted) return;
    for (const fault of undeclaredEffects(
      this.deployed,
      wanted,
      await this.rig.sandbox.engine.savedChanges(this.rig.stack),
    )) {
      this.fault(fault);
    }
    const [fresh, applied] = await Promise.allSettled([freshDeploy(wanted, this.options), this.apply(wanted)]);
    if (applied.status === "rejected") throw applied.reason;
    if (fresh.status === "rejected") return this.fault(`a fresh deploy failed: ${messageOf(fresh.reason)}`);
    if (!fresh.value) return;
    this.result.compared++;
    for (const difference of differences(await observe(this.rig.sandbox.google.store, this.cluster), fresh.value)) {
      this.fault(difference);
    }
  }

  /** Returns the config whose plan is saved, or nothing if the advice took back every edit. */
  private async planByAdvice(all: readonly Edit[]): Promise<Config | undefined> {
    let [edits, advised] = [all, [] as Edit[]];
    const start = this.deployed;
    for (let stops = 0; stops < MOST_STOPS_IN_A_STEP; stops++) {
      const wanted = applyEdits(start, [...edits, ...advised]);
      // The edits that are left may have needed one that was taken back.
      if (edits.length === 0 || !this.isValid(wanted)) return undefined;
      const { status, stderr } = await (await this.rig.load(wanted)).start("plan", "-out=plan").done;
      if (status === 0) return wanted;

      this.result.stops++;
      const advice = adviceFor({ errors: stderr.replace(/\s+/g, " "), deployed: this.deployed, wanted, edits });
      if (!advice) throw new Error(`The plan stopped with no advice:\n${stderr}`);
      if ("first" in advice) {
        await (await this.rig.load(advice.first)).plan();
        await this.apply(advice.first);
      } else if ("add" in advice) {
        advised.push({ key: "", writes: advice.add });
      } else {
        for (const { key } of advice.undo) this.editor.giveUp(key);
        this.editor.record(start, applyEdits(start, advice.undo));
        [edits, advised] = [edits.filter((edit) => !advice.undo.includes(edit)), []];
      }
    }
    throw new Error("Following the advice does not converge.");
  }

  private async apply(config: Config): Promise<void> {
    const has = (entry: string): boolean => valueAt(config, entry.split(" ")) !== undefined;
    for (const entry of protectedIn(this.deployed)) {
      if (!has(entry) && entry !== "namespaces cert-manager") this.fault(`the plan drops the protected ${entry}`);
    }
    await this.rig.apply("plan");
    const dropped = Object.keys(this.deployed.namespaces ?? {}).filter(
      (name) => name !== "cert-manager" && !has(`namespaces ${name}`),
    );
    this.editor.record(this.deployed, config);
    this.deployed = config;
    for (const { action, address } of await this.rig.plan()) this.fault(`the next plan would ${action} ${address}`);

    const now = await identities(this.cluster);
    for (const [name, uid] of this.kept) {
      const isLetGo = dropped.some((each) => name === `/api/v1/namespaces/${each}`);
      if (now.get(name) !== uid && !isLetGo) this.fault(`${name} was ${now.has(name) ? "recreated" : "lost"}`);
    }
    this.kept = now;
  }
}

export function walk(route: Route, options: WalkOptions): Promise<WalkResult> {
  return withRig(options, async (rig) => {
    await rig.deploy(route.start);
    const walk = new Walk(rig, rig.cluster, route, options);
    await walk
      .run()
      .catch((error: unknown) => walk.result.faults.push(`step ${walk.result.steps}: ${messageOf(error)}`));
    return walk.result;
  });
}
