import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { ROOT } from "./configs";

export const CLI = path.join(ROOT, "dist", "cli", "main.js");
const QUIET = { GITHUB_ACTIONS: "", CHECKPOINT_DISABLE: "1", DISABLE_VERSION_CHECK: "1" };

export function start(command, args, { env = {}, cwd = ROOT } = {}) {
  const child = spawn(command, args, {
    cwd,
    env: { ...process.env, ...QUIET, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const result = { status: null, stdout: "", stderr: "" };
  child.stdout.on("data", (text) => (result.stdout += text));
  child.stderr.on("data", (text) => (result.stderr += text));
  const done = new Promise<typeof result>((resolve) => child.on("close", (status) => resolve({ ...result, status })));
  return { child, result, done };
}

export const run = (command, args, options = {}) => start(command, args, options).done;
export const cli = (args, options = {}) =>
  run(process.execPath, ["--require", path.join(__dirname, "record-exchanges.cjs"), CLI, ...args], options);

const folders = [];
afterAll(() => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** A folder with these files, removed after the tests. An object is written as JSON. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(path.join(tmpdir(), "test-"));
  folders.push(folder);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    const isText = typeof content === "string" || Buffer.isBuffer(content);
    writeFileSync(path.join(folder, name), isText ? content : JSON.stringify(content, null, 2));
  }
  return folder;
}

export const fileWith = (content) => path.join(folderWith({ "platform.yaml": content }), "platform.yaml");
