import { homedir } from "node:os";
import * as path from "node:path";
import { App, TerraformStack } from "cdktf";
import type { IConstruct } from "constructs";
import { isToken } from "./tokens";

/** Whether the path means the same from every working directory. */
export function isAnchored(file: string): boolean {
  return isToken(file) || file.startsWith("~") || path.isAbsolute(file);
}

export const withHome = (file: string): string => file.replace(/^~(?=\/)/, homedir());

/** Terraform runs in the stack's output folder. A path relative to that keeps the output the same in every checkout. */
export function pathForTerraform(scope: IConstruct, file: string): string {
  if (isAnchored(file)) return file;
  const { root } = scope.node;
  const folder = path.join(App.isApp(root) ? root.outdir : "cdktf.out", "stacks", TerraformStack.of(scope).node.id);
  return path.relative(folder, file).replaceAll(path.sep, "/");
}
