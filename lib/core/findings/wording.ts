import { distance } from "fastest-levenshtein";
import { maskPasswords } from "../passwords";

const LONGEST_QUOTE = 120;
const MOST_CHOICES = 12;
const STEM_LENGTH = 5;
const LONG_WORD = 8;

/** The user's value for a message: cut short, with invisible characters made visible. */
export function quote(value: unknown): string {
  const text = maskPasswords(JSON.stringify(value) ?? "nothing").replace(
    /(?! )[\p{C}\p{Z}]/gu,
    (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}...` : text;
}

export function listOf(items: readonly string[], conjunction: string = "and"): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}

/** "Did you mean ...?" for a near miss; otherwise the choices. */
export function suggest(word: string, choices: readonly string[]): string {
  const typed = word.slice(0, LONGEST_QUOTE).toLowerCase();
  let nearest: string | undefined;
  let least = Math.max(2, Math.floor(typed.length / 3)) + 1;
  for (const choice of choices) {
    const edits = distance(typed, choice.toLowerCase());
    if (edits < least) [nearest, least] = [choice, edits];
  }
  const stem = typed.slice(0, STEM_LENGTH);
  if (stem.length === STEM_LENGTH) nearest ??= choices.find((choice) => choice.toLowerCase().startsWith(stem));
  return nearest === undefined ? choicesAmong(choices) : `Did you mean \`${nearest}\`?`;
}

export const wordsOf = (key: string): string[] =>
  key
    .slice(0, LONGEST_QUOTE)
    .replace(/(?<=[a-z\d])(?=[A-Z])/g, " ")
    .toLowerCase()
    .split(/[-_ ]+/);

/** One wrong, missing or extra letter, or two that have changed places. A long word may have two slips. */
function isSlip(typed: string, word: string): boolean {
  const edits = distance(typed, word);
  const isSwap = edits === 2 && [...typed].sort().join() === [...word].sort().join();
  return edits <= (Math.min(typed.length, word.length) >= LONG_WORD ? 2 : 1) || isSwap;
}

/** The key that was mistyped or cut short. One that differs in a whole word, as `maxNodes` does from `maxPods`, means something else. */
export function nearestKey(typed: string, keys: readonly string[]): string | undefined {
  const words = wordsOf(typed);
  const matchers = [
    (others: string[]): boolean => others.join("") === words.join(""),
    (others: string[]): boolean => distance(others.join(""), words.join("")) === 1,
    (others: string[]): boolean =>
      others.length === words.length && words.every((word, at) => isSlip(word, others[at] ?? "")),
    (others: string[]): boolean => words.length > 1 && words.every((word, at) => others[at] === word),
  ];
  return matchers
    .map((matches) => keys.filter((key) => matches(wordsOf(key))))
    .find((found) => found.length === 1)?.[0];
}

export function choicesAmong(choices: readonly string[]): string {
  if (choices.length === 0) return "None is defined.";
  const more = choices.length > MOST_CHOICES ? `, and ${choices.length - MOST_CHOICES} more` : "";
  return `Choose from: ${choices.slice(0, MOST_CHOICES).join(", ")}${more}.`;
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
