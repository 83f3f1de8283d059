import { existsSync, readFileSync } from "node:fs";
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

/** The addresses in the stack's state, found as a deploy finds it. There are none before the first deploy. */
export async function heldAddresses({ stack, state }: Inventory, google: GoogleClient): Promise<Set<string>> {
  const { id } = stack.node;
  const object = state && [...state.prefix.split("/").filter(Boolean), "default.tfstate"].join("/");
  const file = google.sandbox?.stateFiles?.[id] ?? `terraform.${id}.tfstate`;
  const stored =
    object && !google.sandbox?.stateFiles
      ? await google.get<State>("storage", `b/${state.bucket}/o/${encodeURIComponent(object)}?alt=media`)
      : readFile(file);
  const held = (stored?.resources ?? []).filter(({ mode, instances }) => mode === "managed" && instances?.length);
  return new Set(held.map(({ type, name }) => `${type}.${name}`));
}
