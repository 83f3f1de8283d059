import type { RuleCode } from "../core/codes";

/** A fault that ends the reading of a file. */
export class FileError extends Error {
  constructor(
    readonly code: RuleCode,
    message: string,
    /** Into the file's text. */
    readonly offset: number = 0,
  ) {
    super(message);
  }
}
