// Values as a change shows them. Only a provider marks its secrets, so in anyone else's text they are told by name and by form.
import { isDeepStrictEqual } from "node:util";
import { quote, wordsOf } from "../../../core/findings/wording";
import { maskPasswords } from "../../../core/passwords";
import { isRecord } from "../../../core/terraform/tokens";
import { Hidden, NOT_YET_KNOWN } from "../terraform/plan";
import { type Difference, differences } from "./differences";

const LONGEST = 160;
const HIDDEN = "(hidden)";

const SECRET_WORD =
  /^(pass|passwd|password|passphrase|pwd?|secret|token|credential|creds|key|apikey|auth|authorization|dsn|hmac|salt|cookie|license|seed|pin|webhook|connection)s?$/;
/** A name that ends so says where a secret is, or how it is used. */
const ABOUT_A_SECRET = /^(name|ref|enabled|type|size|algorithm|encoding|policy|id|ttl|mode)$/;
/** Under these, a value of any name is a secret. */
const HOLDS_SECRETS = /^(secrets?|credentials?|passwords?|tokens?|stringData|secretData|secretEnv|envSecrets?)$/i;
/** A key, a file's content, a setting inside text, or a long run that is no word. */
const SECRET_FORM =
  /-----BEGIN|\n|(pass(word)?|pwd|secret|token|key|sig)["']?\s*[=:]|\b(bearer|basic) |(?=[\w+]*\d)(?=[\w+]*[a-z])[a-z\d+]{20,}/i;

function namesASecret(path: readonly string[]): boolean {
  const words = wordsOf(path.at(-1) ?? "").flatMap((word) => word.split("."));
  if (ABOUT_A_SECRET.test(words.at(-1) ?? "")) return false;
  const isSecretWord = (word: string): boolean => SECRET_WORD.test(word) || /password|secret|token/.test(word);
  return words.some(isSecretWord) || path.slice(0, -1).some((key) => HOLDS_SECRETS.test(key));
}

/** `isOurs` says that the value is of a field that we know, and that holds no secret. */
function withoutSecrets(value: unknown, path: readonly string[], isOurs: boolean): unknown {
  if (value instanceof Hidden) return HIDDEN;
  if (value === NOT_YET_KNOWN) return "(known after the deploy)";
  if (Array.isArray(value)) return value.map((item) => withoutSecrets(item, path, isOurs));
  if (isRecord(value)) {
    const isSelector = "operator" in value || "effect" in value;
    const entries = Object.entries(value).filter(([, inner]) => [...differences(undefined, inner)].length > 0);
    return Object.fromEntries(
      entries.map(([key, inner]) => [
        key,
        withoutSecrets(
          inner,
          [...path, key === "value" && typeof value.name === "string" ? value.name : key],
          isOurs || isSelector,
        ),
      ]),
    );
  }
  if (typeof value !== "string" && typeof value !== "number") return value;
  if (!isOurs && (namesASecret(path) || SECRET_FORM.test(String(value).replace(/@?sha256:\w+/, "")))) return HIDDEN;
  return typeof value === "string" ? maskPasswords(value) : value;
}

function asText(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(asText).join(", ")}]`;
  if (isRecord(value)) {
    return `{${Object.entries(value)
      .map(([key, inner]) => `${asText(key)}: ${asText(inner)}`)
      .join(", ")}}`;
  }
  if (value === undefined || value === null) return "none";
  return typeof value === "string" && !/[\p{C}"]/u.test(value) ? value : quote(value);
}

/** Such as `machineType e2-standard-4 -> e2-standard-8`. */
export function describeDifference(label: string, { path, before, after }: Difference, isOurs: boolean): string {
  let sides = [before, after];
  // The entries that a long list keeps would crowd out those that change.
  if (Array.isArray(before) && Array.isArray(after) && asText(withoutSecrets(sides, path, isOurs)).length > LONGEST) {
    const only = (list: unknown[], other: unknown[]): unknown[] => [
      ...list.filter((item) => !other.some((each) => isDeepStrictEqual(each, item))),
      "...",
    ];
    sides = [only(before, after), only(after, before)];
  }
  const [old, next] = sides
    .map((side) => asText(withoutSecrets(side, path, isOurs)))
    .map((text) => (text.length > LONGEST ? `${text.slice(0, LONGEST)}...` : text));
  return old === next ? `${asText(label)} changes` : `${asText(label)} ${old} -> ${next}`;
}
