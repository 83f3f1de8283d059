// A source as it was at a git revision. Nothing in the work tree or the repository is written to.
import { existsSync, readFileSync, realpathSync, statSync, symlinkSync } from "node:fs";
import * as path from "node:path";
import { UserError } from "../../../core/errors";
import { quote } from "../../../core/findings/wording";
import { appIn } from "../../app/cdktf-app";
import type { Progress } from "../progress";
import type { Stack } from "../terraform/output";
import type { Running, Workspace } from "../workspace";
import { synthesize } from "./synth";

/** What is installed or generated, and so is in no revision. */
const INSTALLED = ["node_modules", ".gen"];
const LOCK_FILE = "package-lock.json";

const contentOf = (file: string): string | undefined => (existsSync(file) ? readFileSync(file, "utf8") : undefined);

/** The folder and each above it, the outermost first. */
const foldersDownTo = (folder: string): string[] =>
  folder === path.dirname(folder) ? [folder] : [...foldersDownTo(path.dirname(folder)), folder];

/** Writes the revision's files under `root`, each at the absolute path that it has in the work tree. */
async function checkOut(workspace: Workspace, folder: string, revision: string, root: string): Promise<void> {
  const git = (cwd: string, args: string[], env?: object): Running =>
    workspace.start("git", "git", args, { cwd, env: { ...process.env, ...env } });
  const answer = async (args: string[], refusal: string): Promise<string> => {
    const { status, stdout, output } = await git(folder, ["rev-parse", ...args]).done;
    if (status !== 0) throw new UserError(`${refusal}\n  ${output.trim()}`.trim());
    return stdout.replace(/\n$/, "");
  };
  const top = await answer(["--show-toplevel"], `--from needs git and a repository, and found none at ${folder}.`);
  const commit = await answer(
    ["--verify", "--quiet", "--end-of-options", `${revision}^{commit}`],
    `--from names ${quote(revision)}, and the repository has no such revision. Name a commit, a branch or a tag. A shallow clone may have to fetch it first.`,
  );
  const ownIndex = { GIT_INDEX_FILE: workspace.path("revision.index") };
  for (const args of [
    ["read-tree", "--no-sparse-checkout", commit],
    ["checkout-index", "--all", `--prefix=${path.join(root, top)}/`],
  ]) {
    await workspace.outputOf(`Checking out ${revision}`, "git", git(top, args, ownIndex));
  }
}

/** The work tree's packages serve, unless the revision locks others. An upgrade would then rehearse as no change. */
async function providePackages(workspace: Workspace, progress: Progress, app: string, root: string): Promise<void> {
  for (const folder of foldersDownTo(app)) {
    const copy = path.join(root, folder);
    const lock = contentOf(path.join(copy, LOCK_FILE));
    if (lock !== undefined && lock !== contentOf(path.join(folder, LOCK_FILE))) {
      progress.note(`Its ${LOCK_FILE} differs from the work tree's, so npm installs its packages.`);
      const args = ["ci", "--prefer-offline", "--no-audit", "--no-fund"];
      await workspace.run("Installing the revision's packages", "npm", "npm", args, { cwd: copy, env: process.env });
    }
    for (const name of INSTALLED) {
      const [real, link] = [path.join(folder, name), path.join(copy, name)];
      if (existsSync(real) && !existsSync(link)) symlinkSync(real, link);
    }
  }
}

export async function synthesizeRevision(
  workspace: Workspace,
  progress: Progress,
  source: string,
  revision: string,
  outdir: string,
): Promise<Stack[]> {
  const real = realpathSync(source);
  const root = workspace.directory("revision");
  await checkOut(workspace, statSync(real).isDirectory() ? real : path.dirname(real), revision, root);
  const copy = path.join(root, real);
  if (!existsSync(copy)) {
    throw new UserError(`${source} is not in the revision ${revision}. Commit it first, or leave out --from.`);
  }
  if (appIn(copy)) await providePackages(workspace, progress, real, root);
  // The output lies under the root too. So a relative path in it is the same text as in the work tree's output.
  const stacks = await synthesize(workspace, copy, path.join(root, outdir));
  return stacks.map((stack) => ({ ...stack, origin: stack.origin.slice(root.length) }));
}
