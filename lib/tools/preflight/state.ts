import { existsSync, readFileSync } from "node:fs";
import * as path from "node:path";
import { digest } from "../../core/terraform/names";
import { type GoogleClient, Unanswered } from "./google-client";
import type { Inventory } from "./inventory";

interface State {
  readonly resources?: readonly {
    readonly mode: string;
    readonly type: string;
    readonly name: string;
    readonly instances?: readonly unknown[];
  }[];
}

function readFile(file: string): State | undefined {
  try {
    return existsSync(file) ? (JSON.parse(readFileSync(file, "utf8") || "{}") as State) : undefined;
  } catch {
    throw new Unanswered(`the state in ${file} cannot be read`);
  }
}

/** Of any backend, the settings that say which state it is. The others are credentials and the like. */
const NAMES_A_STATE = /^(bucket|prefix|key|address|container_name|hostname|organization|workspaces|secret_suffix)$/;

/** Where the sandbox keeps a stack's state. As in a real deploy, that follows its place in a backend, or else its name. */
export function stateFileName(stack: string, { backend = {}, cloud }: { backend?: object; cloud?: unknown }): string {
  const [type = "local", settings = {}] = cloud ? ["cloud", cloud] : (Object.entries<unknown>({ ...backend })[0] ?? []);
  if (type === "local") return `${encodeURIComponent(stack)}.tfstate`;
  const place = Object.entries<unknown>({ ...(settings as object) })
    .filter(([key]) => NAMES_A_STATE.test(key))
    .map(([key, value]) => JSON.stringify([key, key === "prefix" ? String(value).split("/").filter(Boolean) : value]));
  return `${type}.${digest(place.sort().join())}.tfstate`;
}

/** The addresses in the stack's state, found as a deploy finds it. There are none before the first deploy. */
export async function heldAddresses({ stack, state }: Inventory, google: GoogleClient): Promise<Set<string>> {
  const { id } = stack.node;
  const object = state && [...state.prefix.split("/").filter(Boolean), "default.tfstate"].join("/");
  const folder = google.sandbox?.stateFolder;
  const file = folder
    ? path.join(folder, stateFileName(id, { backend: state && { gcs: state } }))
    : `terraform.${id}.tfstate`;
  const stored =
    object && !folder
      ? await google.get<State>("storage", `b/${state.bucket}/o/${encodeURIComponent(object)}?alt=media`)
      : readFile(file);
  const held = (stored?.resources ?? []).filter(({ mode, instances }) => mode === "managed" && instances?.length);
  return new Set(held.map(({ type, name }) => `${type}.${name}`));
}
