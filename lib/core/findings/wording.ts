import { distance } from "fastest-levenshtein";

const LONGEST_QUOTE = 120;
const MOST_CHOICES = 12;
const STEM_LENGTH = 5;

/** The user's value for a message: cut short, with invisible characters made visible. */
export function quote(value: unknown): string {
  const text = (JSON.stringify(value) ?? "nothing").replace(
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
  if (nearest !== undefined) return `Did you mean \`${nearest}\`?`;
  if (choices.length === 0) return "None is defined.";
  const more = choices.length > MOST_CHOICES ? `, and ${choices.length - MOST_CHOICES} more` : "";
  return `Choose from: ${choices.slice(0, MOST_CHOICES).join(", ")}${more}.`;
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
