// assets/run-app.cjs, in apps of a user's own.
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import * as path from "node:path";
import { folderWith, run } from "../../support/cli";
import { GKE, ROOT } from "../../support/configs";

const runApp = (cwd) => run(process.execPath, [path.join(ROOT, "assets", "run-app.cjs")], { cwd });
const printed = async (cwd) => (await runApp(cwd)).stdout.trim();
const saying = (word) => `export const word: string = "${word}";`;
const MAIN = 'import { word } from "./env"; console.log(word);';

test("an edit shows in the next run, and so does a file that now takes the place of a folder", async () => {
  const cwd = folderWith({ "main.ts": MAIN, "env/index.ts": saying("one") });
  const words = [await printed(cwd)];
  for (const [file, word] of [
    ["env/index.ts", "two"],
    ["env.ts", "three"],
  ]) {
    writeFileSync(path.join(cwd, file), saying(word));
    words.push(await printed(cwd));
  }
  expect(words).toEqual(["one", "two", "three"]);
});

test("a symlink that is retargeted shows in the next run", async () => {
  const cwd = folderWith({ "main.ts": MAIN, "dev.ts": saying("dev"), "prod.ts": saying("prod") });
  for (const word of ["dev", "prod"]) {
    rmSync(path.join(cwd, "env.ts"), { force: true });
    symlinkSync(`${word}.ts`, path.join(cwd, "env.ts"));
    expect(await printed(cwd)).toBe(word);
  }
});

test("tsconfig's paths, __dirname, require.main and stack traces are the app's own", async () => {
  const cwd = folderWith({
    "tsconfig.json": { compilerOptions: { paths: { "@lib/*": ["./lib/*"] } } },
    "main.ts": 'import { fail } from "@lib/fail";\nif (require.main === module) fail();',
    "lib/fail.ts": "type Unused = never;\n\nexport function fail(): never {\n  throw new Error(__dirname);\n}",
  });
  const { status, stderr } = await runApp(cwd);
  expect([status, stderr]).toEqual([
    1,
    expect.stringContaining(`Error: ${cwd}/lib\n    at fail (${cwd}/lib/fail.ts:4:`),
  ]);
});

test("an Aspect finds our resources with instanceof", async () => {
  const cwd = folderWith({
    "platform.yaml": { ...GKE, namespaces: { shop: { isolation: true } } },
    "main.ts": `
      import { ContainerNodePool } from "@cdktf/provider-google/lib/container-node-pool";
      import { NetworkPolicyV1 } from "@cdktf/provider-kubernetes/lib/network-policy-v1";
      import { App, Aspects } from "cdktf";
      import { loadPlatforms } from "cdktf-gke-platform";
      const app = new App();
      const [stack] = loadPlatforms(app, "platform.yaml");
      Aspects.of(stack).add({
        visit(node) {
          if (node instanceof ContainerNodePool || node instanceof NetworkPolicyV1) console.log(node.terraformResourceType);
        },
      });
      app.synth();`,
  });
  mkdirSync(path.join(cwd, "node_modules"));
  for (const name of ["cdktf", "@cdktf"])
    symlinkSync(path.join(ROOT, "node_modules", name), path.join(cwd, "node_modules", name));
  symlinkSync(ROOT, path.join(cwd, "node_modules", "cdktf-gke-platform"));
  expect((await printed(cwd)).split("\n")).toEqual([
    "google_container_node_pool",
    "kubernetes_network_policy_v1",
    "kubernetes_network_policy_v1",
  ]);
});
