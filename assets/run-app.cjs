// A cdktf app command: runs main.ts of the current folder. tsx compiles each of the app's files as Node loads it.
const Module = require("node:module");
const path = require("node:path");

// tsx reads the source map of everything that is loaded after it, which for cdktf and the bindings doubles the time.
require("..");
require("tsx/cjs");

process.argv[1] = path.resolve("main.ts");
// Unlike `require`, this makes it the main module, so `require.main === module` holds in it.
Module._load(process.argv[1], null, true);
