// The form of what preflight asks, and of what it finds.
import type { Path } from "../../core/findings/findings";
import { type GoogleClient, Unanswered } from "./google-client";
import type { Inventory } from "./inventory";

export const PREFLIGHT_CODES = {
  "permission-missing": "error",
  "project-not-ready": "error",
  "quota-exceeded": "error",
  "quota-tight": "warning",
  "not-offered": "error",
  "may-not-be-offered": "warning",
  "policy-forbids": "error",
  "name-in-use": "error",
  "not-found": "error",
  unchecked: "warning",
} as const;

export type Fault = readonly [code: keyof typeof PREFLIGHT_CODES, message: string];

export interface Question {
  /** Completes "Not checked: ...". */
  readonly about: string;
  /** Where the config gives rise to it. */
  readonly path: Path;
  /** No fault means that it passed. It throws `Unanswered` where Google did not say. */
  ask(): Promise<readonly Fault[]>;
}

export interface Survey extends Inventory {
  readonly google: GoogleClient;
  /** Whether the stack's state has this address. It throws `Unanswered` if the state cannot be read. */
  holds(address: string): Promise<boolean>;
}

export const faultIf = (condition: unknown, ...fault: Fault): Fault[] => (condition ? [fault] : []);

/** For what must be there for a question to have an answer. */
export async function found<T>(answer: Promise<T | undefined>, what: string): Promise<T> {
  const value = await answer;
  if (value === undefined) throw new Unanswered(`${what} was not found`);
  return value;
}
