// A cdktf app command: runs main.ts of the current folder. tsx compiles each of the app's files as Node loads it.
require("tsx/cjs");

const main = (process.argv[1] = require("node:path").resolve("main.ts"));
// Unlike `require`, this makes it the main module, so `require.main === module` holds in it.
require("node:module")._load(main, null, true);
