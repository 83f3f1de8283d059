// The sandbox's programs, installed from conda-forge into the user's cache on first use.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";
import { parse } from "yaml";
import { UserError } from "../../core/errors";
import { packagePath } from "../../core/package";
import { digest } from "../../core/terraform/names";
import type { Progress } from "./progress";
import type { Workspace } from "./workspace";

const CLIENTS = ["micromamba", "mamba", "conda"];

export type ToolSet = "dependencies" | "x-google-6" | "x-local-providers";

export function packagesOf(set: ToolSet): string[] {
  return (parse(readFileSync(packagePath("assets", "environment.yml"), "utf8")) as Record<ToolSet, string[]>)[set];
}

export function pinnedVersion(name: string, set: ToolSet = "dependencies"): string {
  return (
    packagesOf(set)
      .find((spec) => spec.startsWith(`${name}=`))
      ?.split("=")[1] ?? ""
  );
}

function findClient(): string {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const client = CLIENTS.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(existsSync);
  if (client) return client;
  throw new UserError(
    "To rehearse a deploy, the sandbox gets Terraform and Kubernetes from conda-forge, and found no micromamba, mamba or " +
      "conda on PATH. Install one, for example micromamba (https://mamba.readthedocs.io), and run this again.",
  );
}

/** Removes what an install left behind when its process was killed. */
function removeAbandoned(cache: string): void {
  for (const name of readdirSync(cache)) {
    const owner = /^partial-(\d+)-/.exec(name)?.[1];
    if (owner && !existsSync(`/proc/${owner}`)) rmSync(path.join(cache, name), { recursive: true, force: true });
  }
}

/** Returns the environment's folder. It appears by a rename, so it is whole or not there, even with two runs at once. */
export async function installTools(
  workspace: Workspace,
  progress: Progress,
  packages: readonly string[] = packagesOf("dependencies"),
): Promise<string> {
  const cache = path.join(process.env.XDG_CACHE_HOME || path.join(homedir(), ".cache"), "cdktf-gke-platform");
  const folder = path.join(cache, `tools-${digest(packages.join(" "))}`);
  if (existsSync(folder)) return folder;

  const client = findClient();
  mkdirSync(cache, { recursive: true });
  removeAbandoned(cache);
  const partial = path.join(cache, `partial-${process.pid}-${path.basename(workspace.folder)}`);
  const args = ["create", "--yes", "--prefix", partial, "--override-channels", "--channel", "conda-forge", ...packages];
  try {
    await progress.step(`Installing the tools into ${folder}, once`, () =>
      workspace.run("Installing the tools", "install", client, args, { env: process.env }),
    );
    if (!existsSync(folder)) renameSync(partial, folder);
  } finally {
    rmSync(partial, { recursive: true, force: true, maxRetries: 5 });
  }
  return folder;
}
