import * as path from "node:path";

/** A file that ships with the package. Source and compiled code sit at the same depth. */
export function packagePath(...segments: string[]): string {
  return path.join(__dirname, "..", "..", ...segments);
}
