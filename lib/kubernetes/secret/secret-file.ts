import { existsSync } from "node:fs";
import type { Precondition } from "cdktf";
import type { Construct } from "constructs";
import { finding, type Findings, type Path } from "../../core/findings/findings";
import { quote } from "../../core/findings/wording";
import { Local } from "../../core/terraform/blocks";
import { pathForTerraform, withHome } from "../../core/terraform/paths";
import { encodeExpression, encodeText } from "../../core/terraform/text";
import { isToken } from "../../core/terraform/tokens";

/** A file that only Terraform opens, so that its content is in no output of synth. */
export interface SecretFile {
  /** An expression for what this function of Terraform makes of it. */
  readonly read: (through: "file" | "filebase64" | "filesha256") => string;
  readonly isThere: Precondition;
}

export function secretFile(scope: Construct, id: string, file: string): SecretFile {
  const expanded = encodeExpression((hcl) => `pathexpand(${hcl(pathForTerraform(scope, file))})`);
  const { address } = new Local(scope, id, expanded);
  const errorMessage = encodeText(`The file ${file} is missing, and a Secret is filled from it. Put it there.`);
  // A failing call would stop `validate`, and would come before the precondition's message.
  const read: SecretFile["read"] = (through) => `(fileexists(${address}) ? ${through}(${address}) : "0")`;
  return { read, isThere: { condition: `\${fileexists(${address})}`, errorMessage } };
}

/** Only a warning, since CI synthesizes without the secrets. */
export function* missingFileFindings(file: string, path: Path): Findings {
  if (isToken(file) || existsSync(withHome(file))) return;
  yield finding("secret-file-missing", path, `There is no file ${quote(file)}. Synth needs none, but a plan does.`);
}

/** Terraform stores no write-only value, so it notices a new one by a number alone. This is 24 bits of a hash. */
export const revisionOf = (hash: string): string => `parseint(substr(${hash}, 0, 6), 16) + 1`;
