import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { UserError } from "../../core/errors";

/** A new folder under TMPDIR. */
export function scratchFolder(prefix: string): string {
  try {
    return mkdtempSync(path.resolve(tmpdir(), prefix));
  } catch (error) {
    const why =
      (error as NodeJS.ErrnoException).code === "ENOENT"
        ? "does not exist"
        : `cannot be written to (${(error as NodeJS.ErrnoException).code})`;
    throw new UserError(`The temporary folder ${tmpdir()} ${why}. Set TMPDIR to a folder that you can write to.`);
  }
}
