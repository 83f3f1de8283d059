// Writes the types, and the library and the command as one file each, which starts faster than a hundred.
import { spawnSync } from "node:child_process";
import { chmodSync, readdirSync, readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { buildSync } from "esbuild";

const outfile = "dist/cli/main.js";

// npx runs this before every command in a clone.
const modified = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const sources = readdirSync("lib", { recursive: true }).map((name) => `lib/${name}`);
const settings = [
  "lib",
  "package-lock.json",
  "package.json",
  "scripts/build.mjs",
  "tsconfig.json",
  "tsconfig.build.json",
];
if ([...sources, ...settings].every((file) => modified(file) < modified(outfile))) process.exit(0);

const require = createRequire(import.meta.url);
const tsc = require.resolve("typescript/bin/tsc");
const { status } = spawnSync(process.execPath, [tsc, "-p", "tsconfig.build.json"], { stdio: "inherit" });
if (status !== 0) process.exit(1);

// These go in too, since loading them file by file is a fifth of a `check`. The peers never do: an app must have one copy.
const BUNDLED = ["commander", "ipaddr.js", "yaml", "zod"];
const { dependencies, peerDependencies } = require("../package.json");
const external = Object.keys({ ...dependencies, ...peerDependencies }).filter((name) => !BUNDLED.includes(name));
const notice = (name) =>
  `/* This file includes parts of ${name}.\n${readFileSync(`node_modules/${name}/LICENSE`, "utf8")}*/`;
const options = {
  bundle: true,
  platform: "node",
  external,
  footer: { js: BUNDLED.map(notice).join("\n") },
};
buildSync({ ...options, entryPoints: ["lib/index.ts"], outfile: "dist/library/index.js" });
buildSync({ ...options, footer: {}, entryPoints: ["lib/tools/app/run-app.ts"], outfile: "dist/app/run-app.js" });
buildSync({ ...options, entryPoints: ["lib/tools/cli/main.ts"], outfile });
chmodSync(outfile, 0o755);
