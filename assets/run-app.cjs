// A cdktf app command: runs main.ts of the current folder as one bundle, which starts faster than any TypeScript loader.
// The bundle is named by a hash of all that went into it, so it is never stale.
const { createHash, randomUUID } = require("node:crypto");
const fs = require("node:fs");
const { createRequire, wrap } = require("node:module");
const path = require("node:path");
const vm = require("node:vm");

const cache = path.resolve("node_modules", ".cache", "cdktf-app");
const inputsFile = path.join(cache, "inputs.json");

/** Packages that take long to load and that hold no state. All others stay out of the bundle. */
const BUNDLED = /^(zod$|yaml$|@cdktf\/provider-[\w-]+\/lib\/[\w-]+$)/;

function fingerprint(input) {
  const stats = fs.statSync(input, { throwIfNoEntry: false });
  if (!stats) return "";
  // Installed files are large, and an install always rewrites them.
  return input.includes("node_modules") ? `${stats.size} ${stats.ctimeMs}` : fs.readFileSync(input);
}

function bundleFor(inputs) {
  const hash = createHash("sha256").update(cache);
  for (const input of inputs) hash.update(`\0${input}\0`).update(fingerprint(input));
  return path.join(cache, `${hash.digest("hex")}.cjs`);
}

/** Whole or not at all, since two synths may run at once. */
function write(file, content) {
  fs.writeFileSync(`${file}.${process.pid}`, content);
  fs.renameSync(`${file}.${process.pid}`, file);
}

function setup(build) {
  build.onResolve({ filter: /^[^./]/ }, ({ path: name }) => (BUNDLED.test(name) ? undefined : { external: true }));
  build.onLoad({ filter: /\.ts$/ }, ({ path: file }) => {
    // Each of the app's files keeps its own paths.
    const paths = `var __filename = ${JSON.stringify(file)}, __dirname = ${JSON.stringify(path.dirname(file))};`;
    return { contents: paths + fs.readFileSync(file, "utf8").replace(/^#!.*/, ""), loader: "ts" };
  });
}

async function build() {
  const started = Date.now();
  const esbuild = require(require.resolve("esbuild", { paths: [process.cwd()] }));
  const options = {
    bundle: true,
    platform: "node",
    supported: { "dynamic-import": false },
    metafile: true,
    write: false,
  };
  // esbuild has printed what is wrong.
  const { metafile, outputFiles } = await esbuild
    .build({ ...options, entryPoints: ["main.ts"], plugins: [{ name: "app", setup }] })
    .catch(() => process.exit(1));
  const inputs = [__filename, "tsconfig.json", ...Object.keys(metafile.inputs)];
  const named = bundleFor(inputs);
  // A file that was saved meanwhile is in that hash and maybe not in the bundle, so no later run may find this one.
  const isSettled = inputs.every((input) => !(fs.statSync(input, { throwIfNoEntry: false })?.ctimeMs >= started));
  const bundle = isSettled ? named : path.join(cache, `${randomUUID()}.cjs`);
  fs.mkdirSync(cache, { recursive: true });
  for (const old of fs.readdirSync(cache).map((name) => path.join(cache, name))) {
    if (old.includes(".cjs") && !old.startsWith(bundle)) fs.rmSync(old, { force: true });
  }
  write(bundle, outputFiles[0].contents);
  write(inputsFile, JSON.stringify(inputs));
  return bundle;
}

/** As `require` would, but with V8's bytecode from the first run. V8 itself rejects bytecode of another version. */
function run(bundle) {
  const bytecode = `${bundle}.${process.version}`;
  const cachedData = fs.existsSync(bytecode) ? fs.readFileSync(bytecode) : undefined;
  const script = new vm.Script(wrap(fs.readFileSync(bundle, "utf8")), { filename: bundle, cachedData });
  const main = { exports: {} };
  script.runInThisContext()(main.exports, Object.assign(createRequire(bundle), { main }), main, bundle, cache);
  if (!cachedData) write(bytecode, script.createCachedData());
}

const cached = fs.existsSync(inputsFile) ? bundleFor(JSON.parse(fs.readFileSync(inputsFile, "utf8"))) : "";
if (fs.existsSync(cached)) run(cached);
else build().then(run);
