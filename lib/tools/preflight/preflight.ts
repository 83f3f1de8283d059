import type { Path } from "../../core/findings/findings";
import { type GoogleClient, Unanswered } from "./google-client";
import type { Inventory } from "./inventory";
import { nodeQuestions } from "./nodes";
import { policyQuestions } from "./policies";
import {
  addressQuestions,
  nameQuestions,
  permissionQuestions,
  projectQuestions,
  roleQuestions,
  subnetQuestions,
} from "./project";
import type { Fault, Question, Survey } from "./question";
import { heldAddresses } from "./state";

export interface Verdict {
  readonly findings: readonly { readonly fault: Fault; readonly path: Path }[];
  /** How many questions were answered with no fault. */
  readonly passed: number;
}

const QUESTIONS = [
  projectQuestions,
  permissionQuestions,
  nodeQuestions,
  policyQuestions,
  roleQuestions,
  nameQuestions,
  subnetQuestions,
  addressQuestions,
];

const SKIPPED: Question = {
  about: "the permissions",
  path: ["project"],
  ask: () => Promise.reject(new Unanswered("Another account deploys.")),
};

/** Asks Google all that could fail this stack's deploy. What it does not answer is a finding too, and never a pass. */
export async function askGoogle(
  inventory: Inventory,
  google: GoogleClient,
  skipPermissions: boolean,
): Promise<Verdict> {
  let held: Promise<Set<string>> | undefined;
  const survey: Survey = {
    ...inventory,
    google,
    holds: async (address) =>
      inventory.adopted.has(address) || (await (held ??= heldAddresses(inventory, google))).has(address),
  };
  const questions = QUESTIONS.flatMap((ofSurvey) =>
    skipPermissions && ofSurvey === permissionQuestions ? [SKIPPED] : [...ofSurvey(survey)],
  );
  const answers = await Promise.all(
    questions.map((question) =>
      question.ask().catch((error: unknown): Fault[] => {
        if (!(error instanceof Unanswered)) throw error;
        return [["unchecked", `Not checked: ${question.about}. ${error.message}`]];
      }),
    ),
  );
  return {
    findings: questions.flatMap(({ path }, index) => (answers[index] ?? []).map((fault) => ({ fault, path }))),
    passed: answers.filter((faults) => faults.length === 0).length,
  };
}
