// Compiles the library with its types, and the command as one file, which starts faster than a hundred.
import { spawnSync } from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { buildSync } from "esbuild";

const require = createRequire(import.meta.url);
const tsc = require.resolve("typescript/bin/tsc");
const { status } = spawnSync(process.execPath, [tsc, "-p", "tsconfig.build.json"], { stdio: "inherit" });
if (status !== 0) process.exit(1);

// zod goes in too, since loading it whole is a tenth of a `check`.
const { dependencies, peerDependencies } = require("../package.json");
const external = Object.keys({ ...dependencies, ...peerDependencies }).filter((name) => name !== "zod");
const footer = { js: `/* This file includes parts of zod.\n${readFileSync("node_modules/zod/LICENSE", "utf8")}*/` };
const outfile = "dist/cli/main.js";
buildSync({
  entryPoints: ["lib/cli/main.ts"],
  outfile,
  bundle: true,
  platform: "node",
  external: [...external, "cdktf-cli"],
  footer,
});
chmodSync(outfile, 0o755);
