import type { RuleCode } from "../../core/findings/codes";

/** An error that ends the reading of a file. */
export class FileError extends Error {
  constructor(
    readonly code: RuleCode,
    message: string,
    /** Where it is, in characters from the start of the file. */
    readonly offset: number = 0,
  ) {
    super(message);
  }
}
