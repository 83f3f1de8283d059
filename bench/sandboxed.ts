// The benchmarks that need the sandbox's tools.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import fc from "fast-check";
import { fillByHand } from "../harness/estate";
import { type FaultName, FAULTS, tryFault } from "../harness/faults";
import { type Rig, withRig } from "../harness/rig";
import { compareWithScheduler } from "../harness/scheduler-agreement";
import { generateCrowds, generatePairs } from "../harness/scheduling-pairs";
import { packagePath } from "../lib/core/package";
import { blocksOf } from "../lib/tools/sandbox/terraform/output";
import { generatedConfig } from "./inputs";
import { median, secondsFor } from "./measure";

const SEED = 2;
const PAIRS = 2000;
const CROWDS = 1000;
const TRIALS_OF_EACH_FAULT = 4;
const TRIALS_AT_ONCE = 3;

function cli(args: string[], env: NodeJS.ProcessEnv = {}): Promise<unknown> {
  const options = { cwd: packagePath(), maxBuffer: Infinity, env: { ...process.env, ...env } };
  return promisify(execFile)(process.execPath, [packagePath("dist", "cli", "main.js"), ...args], options);
}

export async function operations(): Promise<string[][]> {
  const rows = [["OPERATION", "SECONDS"]];
  const time = async (name: string, work: () => unknown): Promise<unknown> =>
    rows.push([name, (await secondsFor(work)).toFixed(1)]);

  for (const [size, scale] of Object.entries({ tenth: 1, large: 10 })) {
    await withRig({ unhurried: true }, async (rig) => {
      await rig.load(generatedConfig(scale));
      await time(`the first terraform plan, ${size}`, () => rig.sandbox.engine.run(rig.stack, "plan"));
    });
  }
  await withRig({}, async (rig) => {
    const existingCluster = { kubeconfig: { path: "none", context: "none" }, nodes: { workers: { count: 1000 } } };
    await rig.deploy({ name: "doctor", existingCluster });
    await time("doctor on 1,000 nodes", () => cli(["doctor"], { KUBECONFIG: rig.cluster.controlPlane.kubeconfig }));
    await fillByHand(rig.cluster.client, 1000);
    await time("import of those nodes, with 1,000 namespaces and certificates", () =>
      cli(["import"], { KUBECONFIG: rig.cluster.controlPlane.kubeconfig }),
    );
  });
  return rows;
}

/** Takes the reads of live objects out of a deployed stack, and leaves its plan empty. */
function removeDriftWatch({ sandbox, stack }: Rig): void {
  const { data = {}, provider, resource, locals } = stack.config;
  delete data.kubernetes_resources;
  delete data.helm_template;
  for (const block of provider?.helm ?? []) delete block.helm_driver;
  stack.config.locals = Object.fromEntries(
    Object.entries(locals as object).filter(([name]) => !name.includes("_drift_")),
  );
  for (const release of blocksOf(resource, "helm_release")) {
    Object.assign(release, {
      values: (release.values as string[]).slice(0, 1),
      lifecycle: { ignore_changes: ["values"] },
    });
  }
  sandbox.save(stack);
}

/** What watching for drift adds to an empty plan. */
export function drift(): Promise<string[][]> {
  return withRig({ chart: process.env.CERT_MANAGER_CHART, unhurried: true }, async (rig) => {
    await rig.deploy(generatedConfig(3));
    const emptyPlan = async (): Promise<number> => {
      const times = [];
      for (let run = 0; run < 3; run++) {
        times.push(await secondsFor(() => rig.sandbox.engine.run(rig.stack, "plan", "-detailed-exitcode")));
      }
      return median(times);
    };
    const watched = await emptyPlan();
    removeDriftWatch(rig);
    const plain = await emptyPlan();
    return [
      ["AN EMPTY PLAN OF 300 NAMESPACES", "WITHOUT THE WATCH", "RATIO"],
      [`${watched.toFixed(1)} s`, `${plain.toFixed(1)} s`, (watched / plain).toFixed(2)],
    ];
  });
}

export async function scheduler(): Promise<string[][]> {
  const rows = [["WORKLOADS", "CASES", "SCHEDULABLE", "UNSCHEDULABLE", "NOT PACKED", "DISAGREEMENTS"]];
  for (const [name, pairs] of Object.entries({
    one: generatePairs(PAIRS, SEED),
    several: generateCrowds(CROWDS, SEED),
  })) {
    const { schedulable, unschedulable, notPacked, disagreements } = await compareWithScheduler(pairs);
    for (const each of disagreements) console.error(JSON.stringify(each));
    rows.push([name, pairs.length, schedulable, unschedulable, notPacked, disagreements.length].map(String));
  }
  return rows;
}

export async function faults(): Promise<string[][]> {
  const names = Object.keys(FAULTS) as FaultName[];
  const points = fc.sample(fc.nat(999), { seed: SEED, numRuns: names.length * TRIALS_OF_EACH_FAULT, unbiased: true });
  const queue = points.map<[FaultName, number]>((point, index) => [
    names[index % names.length] as FaultName,
    point / 1000,
  ]);
  const counts = new Map(names.map((name) => [name, { struck: 0, converged: 0 }]));
  const worker = async (): Promise<void> => {
    for (let next = queue.shift(); next; next = queue.shift()) {
      const { struck, leftover } = await tryFault(...next);
      console.error(`${next.join(" at ")}: ${struck ? (leftover ?? "converged") : "did not strike"}`);
      const count = counts.get(next[0]) as { struck: number; converged: number };
      count.struck += Number(struck);
      count.converged += Number(struck && !leftover);
    }
  };
  await Promise.all(Array.from({ length: TRIALS_AT_ONCE }, worker));
  return [
    ["FAULT", "INJECTED", "CONVERGED"],
    ...[...counts].map(([name, { struck, converged }]) => [name, `${struck}`, `${converged}`]),
  ];
}
