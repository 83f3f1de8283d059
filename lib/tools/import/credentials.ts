// Finds a credential in what would be printed. A reference to a Secret is none.
import type { Path } from "../../core/findings/findings";
import { maskPasswords } from "../../core/passwords";
import type { Fields } from "./draft";

const SECRET_NAME =
  /(pass(word|wd|phrase)?|pwd|token|secret|credentials?|(api|access|private|secret|license|account|client|auth)key|hmac|dsn|authorization)$/;
const SECRET_TEXT =
  /PRIVATE KEY-----|\b(AKIA|ASIA)[A-Z\d]{16}\b|\b(gh[pousr]_|glpat-|xox[abp]-|hvs\.|ya29\.)[\w-]{16,}|\beyJ[\w-]{10,}\.eyJ|^kind: *["']?Secret["']?\s*$/m;
/** A flag, or a line of a file. */
const ASSIGNMENT = /([\w.-]+)["']?\s*[=:] *["']?[^\s"'$]/g;

const namesASecret = (name: string): boolean => {
  const letters = name.toLowerCase().replace(/[^a-z]/g, "");
  return SECRET_NAME.test(letters) && !/^(automount|existing)|(bypass|(pull|from)secret)$/.test(letters);
};

function isCredential(text: string, name: string): boolean {
  // A proxy is often given with no scheme.
  const hasPassword = maskPasswords(text) !== text || /^[^\s:/@]+:[^\s/@]+@(?!sha256:)[\w.-]+/.test(text);
  return (
    text !== "" &&
    (namesASecret(name) ||
      hasPassword ||
      SECRET_TEXT.test(text) ||
      [...text.matchAll(ASSIGNMENT)].some(([, key = ""]) => namesASecret(key)))
  );
}

/** The path of the first one. */
export function credentialIn(
  value: unknown,
  path: Path = [],
  name: string = String(path.at(-1) ?? ""),
): Path | undefined {
  if (typeof value === "string") return isCredential(value, name) ? path : undefined;
  if (typeof value !== "object" || value === null) return undefined;
  const fields = value as Fields;
  if (fields.kind === "Secret" && (fields.data ?? fields.stringData)) return path;
  for (const [key, inner] of Object.entries(fields)) {
    // The value of a variable goes by the variable's name.
    const found = credentialIn(
      inner,
      [...path, Array.isArray(value) ? Number(key) : key],
      key === "value" ? String(fields.name) : key,
    );
    if (found) return found;
  }
  return undefined;
}
