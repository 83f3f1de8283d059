// Makes a fresh clone runnable. `npm ci` also builds, through `prepare`.
import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";

const modified = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const installed = modified("node_modules/.package-lock.json") >= modified("package-lock.json");
const command = installed ? "npm run --silent build" : "npm ci --include=dev";
process.exit(spawnSync(command, { shell: true, stdio: ["ignore", 2, 2] }).status ?? 1);
