// Finds and ends what a run has started, also after the run itself was killed.
import { readdirSync, readFileSync, readlinkSync, rmSync, statSync } from "node:fs";
import * as path from "node:path";

/** Inherited by everything that a run starts, however deep, and by nothing else. */
export const RUN_VARIABLE = "GKE_PLATFORM_SANDBOX_RUN";
export const FOLDER_PREFIX = "gke-platform-";
/** In the folder of a run, until it has ended by itself. */
export const OWNER_FILE = "owner.json";

export interface Owner {
  readonly run: string;
  readonly pid: number;
  readonly started: string | undefined;
  /** A process of another container cannot be seen from here, and may well be alive. */
  readonly namespace: string;
}

function procFile(id: number | string, name: string): string {
  try {
    return readFileSync(`/proc/${id}/${name}`, "latin1");
  } catch {
    return "";
  }
}

/** With this, a later process with the same id is not taken for the owner. Nothing for a process that has ended. */
function startTimeOf(pid: number): string | undefined {
  const [state, ...fields] = procFile(pid, "stat")
    .replace(/^.*\) /s, "")
    .split(" ");
  return state === "Z" ? undefined : fields[18];
}

export const ownerOf = (run: string): Owner => ({
  run,
  pid: process.pid,
  started: startTimeOf(process.pid),
  namespace: readlinkSync("/proc/self/ns/pid"),
});

/**
 * Nothing in a run has state worth saving, so there is no graceful stop to wait for. Process groups would miss what starts a
 * session of its own. Returns how many there were.
 */
export function killProcessesOf(run: string): number {
  const ids = readdirSync("/proc").filter(
    (id) => /^\d+$/.test(id) && procFile(id, "environ").includes(`${RUN_VARIABLE}=${run}\0`),
  );
  for (const id of ids) {
    try {
      process.kill(Number(id), "SIGKILL");
    } catch {
      // It ended by itself.
    }
  }
  return ids.length;
}

export function removeFolder(folder: string): void {
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}

/** Clears away the runs in this folder that were killed. */
export function sweep(parent: string): void {
  for (const name of readdirSync(parent).filter((each) => each.startsWith(FOLDER_PREFIX))) {
    const folder = path.join(parent, name);
    try {
      const { run, pid, started, namespace } = JSON.parse(readFileSync(path.join(folder, OWNER_FILE), "utf8")) as Owner;
      const isOurs = statSync(folder).uid === process.getuid?.() && namespace === ownerOf(run).namespace;
      if (!isOurs || startTimeOf(pid) === started) continue;
      killProcessesOf(run);
      removeFolder(folder);
    } catch {
      // It was kept, or is another user's, or another run is clearing it away.
    }
  }
}
