// Breaks one deploy in one way, and sees whether the next deploy mends it.
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../lib/core/errors";
import { GoogleError } from "../lib/tools/sandbox/google/api";
import type { Running } from "../lib/tools/sandbox/workspace";
import { type Rig, withRig } from "./rig";

const SHORT_HELM_TIMEOUT = 5;
/** About how many calls to Google, and how many finished resources, a first deploy of `BEFORE` has. */
const CALLS = 45;
const RESOURCES = 24;

const BEFORE = {
  name: "faults",
  project: "demo-project",
  location: "europe-west1",
  nodePools: { general: {}, platform: { taints: [{ key: "dedicated", effect: "NoSchedule" }] } },
  namespaces: { shop: {} },
  certManager: { scheduling: { nodePool: "platform" } },
  issuers: { internal: { privateCa: {} } },
  certificates: { web: { namespace: "shop", issuer: "internal", dnsNames: ["web.internal"] } },
};
const AFTER = {
  ...BEFORE,
  nodePools: { ...BEFORE.nodePools, platform: { ...BEFORE.nodePools.platform, spot: true } },
  certManager: { ...BEFORE.certManager, webhook: { resources: { requests: { cpu: "30m" } } } },
};

/** Runs the deploy that goes wrong. `point` lies between 0 and 1, and says where. Returns whether the fault struck. */
type Fault = (rig: Rig, point: number) => Promise<boolean>;

const apply = (rig: Rig): Running => rig.start("apply", "-auto-approve");

/** Resolves once the output has matched this many times, or else when the command ends. */
function afterOutput({ process, done }: Running, pattern: RegExp, times: number): Promise<boolean> {
  let seen = 0;
  return new Promise((resolve) => {
    process.stdout?.on("data", (text: string) => {
      if ((seen += text.match(pattern)?.length ?? 0) >= times) resolve(true);
    });
    void done.then(() => resolve(false));
  });
}

function googleAnswers(status: number): Fault {
  return async (rig, point): Promise<boolean> => {
    const first = Math.floor(point * CALLS);
    let calls = 0;
    await rig.load(BEFORE);
    rig.sandbox.google.intercept = (_call, proceed): Promise<unknown> =>
      calls++ >= first && calls <= first + 4 ? Promise.reject(new GoogleError(status, "Try again later")) : proceed();
    await apply(rig).done;
    return calls > first;
  };
}

/** In a first deploy or in a replacement, and with the pool either left behind in an error state or never made. */
const poolOperationFails: Fault = async (rig, point) => {
  const { google } = rig.sandbox;
  const [isReplacement, isLeftBehind] = [point >= 0.5, point % 0.5 >= 0.25];
  if (isReplacement) await rig.deploy(BEFORE);
  await rig.load(isReplacement ? AFTER : BEFORE);
  let struck = false;
  google.intercept = async (call, proceed): Promise<unknown> => {
    if (struck || !/^container POST .*nodePools$/.test(call)) return proceed();
    struck = true;
    const before = google.store.names();
    if (isLeftBehind) await proceed();
    for (const name of google.store.names()) {
      if (!before.includes(name) && name.includes("/nodePools/")) google.store.get(name).status = "ERROR";
    }
    return { name: "operation-failed", status: "DONE", statusMessage: "The zone does not have enough resources." };
  };
  return (await apply(rig).done).status !== 0;
};

async function cutApiServer(rig: Rig, running: Running, struck: Promise<boolean>): Promise<boolean> {
  if (await struck) {
    rig.cluster.setReachable(false);
    await sleep(4000);
    rig.cluster.setReachable(true);
  }
  await running.done;
  return struck;
}

const apiServerAway: Fault = async (rig, point) => {
  const running = apply(await rig.load(BEFORE));
  return cutApiServer(
    rig,
    running,
    afterOutput(running, /^(kubernetes|helm)_\S+ Creating/gm, 1 + Math.floor(point * 5)),
  );
};

const apiServerAwayInRefresh: Fault = async (rig, point) => {
  await rig.deploy(BEFORE);
  const running = apply(rig);
  return cutApiServer(
    rig,
    running,
    afterOutput(running, /^(kubernetes|helm)_\S+ Refreshing/gm, 1 + Math.floor(point * 5)),
  );
};

const interrupted: Fault = async (rig, point) => {
  const running = apply(await rig.load(BEFORE));
  const struck = await afterOutput(running, /: Creating\.\.\./g, 1 + Math.floor(point * RESOURCES));
  // As a terminal does it: to the whole group.
  if (struck) process.kill(-(running.process.pid as number), "SIGINT");
  await running.done;
  return struck;
};

function helmTimesOut(isUpgrade: boolean): Fault {
  return async (rig, point): Promise<boolean> => {
    if (isUpgrade) await rig.deploy(BEFORE);
    const running = apply(await rig.load(isUpgrade ? AFTER : BEFORE, SHORT_HELM_TIMEOUT));
    await afterOutput(running, /^helm_release\.cert-manager_release\S+ (Creating|Modifying)/gm, 1);
    rig.cluster.kubelets.paused = true;
    const { status } = await running.done;
    rig.cluster.kubelets.paused = false;
    // After a failed upgrade, people either try again or go back.
    await rig.load(isUpgrade && point >= 0.5 ? AFTER : BEFORE);
    return status !== 0;
  };
}

export const FAULTS = {
  "429 from Google": googleAnswers(429),
  "503 from Google": googleAnswers(503),
  "a failed pool operation": poolOperationFails,
  "the API server away": apiServerAway,
  "the API server away during a refresh": apiServerAwayInRefresh,
  "Ctrl-C": interrupted,
  "a Helm install that times out": helmTimesOut(false),
  "a Helm upgrade that fails": helmTimesOut(true),
};
export type FaultName = keyof typeof FAULTS;

export interface Trial {
  readonly struck: boolean;
  /** Why the next deploy, or the plan after it, was not clean. */
  readonly leftover?: string;
}

export function tryFault(name: FaultName, point: number): Promise<Trial> {
  return withRig({}, async (rig) => {
    const struck = await FAULTS[name](rig, point);
    rig.sandbox.google.intercept = (_call, proceed): Promise<unknown> => proceed();
    try {
      await rig.apply();
      const changes = await rig.plan();
      const pools = rig.sandbox.google.store.names().filter((each) => each.includes("/nodePools/"));
      const strays = pools.length === 2 ? undefined : `pools: ${pools.join(", ")}`;
      return { struck, leftover: changes.length > 0 ? JSON.stringify(changes) : strays };
    } catch (error) {
      return { struck, leftover: messageOf(error) };
    }
  });
}
