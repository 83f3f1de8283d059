// Compiles the library with its types, and the command as one file, which starts faster than a hundred.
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

// zod goes in too, since loading it whole is a tenth of a `check`.
const { dependencies, peerDependencies } = require("../package.json");
const external = Object.keys({ ...dependencies, ...peerDependencies }).filter((name) => name !== "zod");
const footer = { js: `/* This file includes parts of zod.\n${readFileSync("node_modules/zod/LICENSE", "utf8")}*/` };
buildSync({
  entryPoints: ["lib/cli/main.ts"],
  outfile,
  bundle: true,
  platform: "node",
  external: [...external, "cdktf-cli"],
  footer,
});
chmodSync(outfile, 0o755);
