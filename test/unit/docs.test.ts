// Runs the examples in the manual, and holds the generated files to the code.
import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import * as path from "node:path";
import Ajv from "ajv";
import { parse } from "yaml";
import { generatedFiles } from "../../scripts/generated-files";
import { check } from "../support/check";
import { cli, folderWith, run } from "../support/cli";
import { EVERY_KEY, GKE, ROOT } from "../support/configs";

const read = (file) => readFileSync(path.resolve(ROOT, file), "utf8");
const inFolder = (folder, ending) =>
  readdirSync(path.join(ROOT, folder))
    .filter((name) => name.endsWith(ending))
    .map((name) => `${folder}/${name}`);
const PAGES = ["README.md", "CONTRIBUTING.md", ...inFolder("docs", ".md")];
const blocks = (language) =>
  PAGES.flatMap((page) =>
    [...read(page).matchAll(new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\``, "gm"))].map(([, text]) => [page, text]),
  );

test.each(Object.entries(generatedFiles()))("%s is as `npm run generate` writes it", (file, content) => {
  expect(read(file)).toBe(content);
});

test.each(blocks("yaml"))("a config in %s has no finding", (_, text) => {
  expect(check({ ...GKE, ...parse(text) }).findings).toEqual([]);
});

test.each(blocks("console"))("a command in %s prints what is shown", async (_, text) => {
  const [command, ...output] = text.split("\n");
  expect((await cli(command.replace("$ npx gke-platform ", "").split(" "))).stdout).toBe(output.join("\n"));
});

/** A user's app that has the built package installed. */
function appWith(files) {
  const cwd = folderWith({ ...files, "platform.yaml": GKE, "node_modules/.keep": "" });
  for (const name of ["cdktf", "constructs", "@cdktf", "@types"])
    symlinkSync(path.join(ROOT, "node_modules", name), path.join(cwd, "node_modules", name));
  symlinkSync(ROOT, path.join(cwd, "node_modules", "cdktf-gke-platform"));
  return cwd;
}

test("a user's Jest test passes, and fails once the config breaks a rule", async () => {
  const cwd = appWith({ "platform.test.js": blocks("js")[0][1], "package.json": { jest: { transform: {} } } });
  const runJest = () => run(process.execPath, [require.resolve("jest/bin/jest"), "--ci=false"], { cwd });
  expect(await runJest()).toMatchObject({ status: 0, stderr: expect.stringContaining("1 snapshot written") });
  writeFileSync(path.join(cwd, "platform.yaml"), JSON.stringify({ ...GKE, network: { egress: "none" } }));
  expect(await runJest()).toMatchObject({ status: 1, stderr: expect.stringContaining("needs-internet") });
});

test("the programs compile against the built package, and synthesize", async () => {
  const files = Object.fromEntries(blocks("ts").map(([, text], index) => [`example-${index}.ts`, text]));
  const cwd = appWith(files);
  const flags = ["--strict", "--skipLibCheck", "--module", "node16", "--target", "es2023", "--types", "node"];
  expect(
    await run(process.execPath, [require.resolve("typescript/bin/tsc"), ...flags, ...Object.keys(files)], { cwd }),
  ).toMatchObject({ status: 0, stdout: "" });
  for (const name of Object.keys(files))
    expect(await run(process.execPath, [name.replace(".ts", ".js")], { cwd })).toMatchObject({ status: 0, stderr: "" });
  expect(readdirSync(path.join(cwd, "cdktf.out", "stacks"))).toEqual(["add-ons", "base", "demo", "prod"]);
});

test.each(PAGES)("the links and the scripts in %s exist", (page) => {
  const { scripts } = JSON.parse(read("package.json"));
  const links = [...read(page).matchAll(/\]\(([^)#:]+)[)#]/g)].map(([, link]) =>
    path.resolve(ROOT, path.dirname(page), link),
  );
  expect(links.filter((link) => !existsSync(link))).toEqual([]);
  expect([...read(page).matchAll(/npm run ([\w:]+)/g)].filter(([, name]) => !(name in scripts))).toEqual([]);
});

describe("the JSON Schema", () => {
  const accepts = new Ajv({ strict: false }).compile(JSON.parse(read("platform.schema.json")));

  test.each(
    ["platform.yaml", EVERY_KEY, ...inFolder("examples", ".yaml")].map((file) =>
      path.relative(ROOT, path.resolve(ROOT, file)),
    ),
  )("accepts %s", (file) => {
    expect([accepts(parse(read(file))), accepts.errors]).toEqual([true, null]);
  });

  test("accepts other spellings, and flags an unknown key or choice", () => {
    const taint = (effect) => ({ ...GKE, nodePools: { a: { taints: [{ key: "a", effect }] } } });
    expect(
      accepts({ ...taint("NO_SCHEDULE"), "x-anchors": 1, cluster: { version: 1.3 }, namespaces: { tools: null } }),
    ).toBe(true);
    expect([accepts(taint("Never")), accepts({ ...GKE, nodePools: { a: { machineTyp: "a" } } })]).toEqual([
      false,
      false,
    ]);
  });
});
