// Apps from `init`, with what real ones add, from an uncommitted change to their workflow.
import { readFileSync, writeFileSync } from "node:fs";
import { parse } from "yaml";
import { Progress } from "../../lib/tools/sandbox/progress";
import { installTools } from "../../lib/tools/sandbox/tools";
import { Workspace } from "../../lib/tools/sandbox/workspace";
import { COMMIT, mainWith, newApp, succeed } from "../support/app";
import { cli, fileWith, folderWith, run } from "../support/cli";

const edit = (file, from, to) => writeFileSync(file, readFileSync(file, "utf8").replace(from, to));
const CHANGE =
  "update  nodePools.general: machineType e2-standard-4 -> e2-standard-8, its nodes are replaced one at a time";

test.each(["terraform", "tofu"])(
  "with %s, an uncommitted change is one line, and what is not simulated is listed",
  async (engine) => {
    const cwd = await newApp({
      "main.ts": mainWith({
        "terraform.required_providers.random": { source: "random", version: "3.7.2" },
        "terraform.required_providers.aws": { source: "aws" },
        "provider.aws": [{ region: "eu-west-1" }],
        "resource.aws_s3_bucket.logs": {},
        "resource.random_id.suffix": { byte_length: 4 },
        "resource.google_redis_instance.cache": { name: "cache-${random_id.suffix.hex}", memory_size_gb: 1 },
        "resource.google_pubsub_topic.events": {
          name: "events",
          labels: { host: "${google_redis_instance.cache.host}" },
        },
        "output.host": { value: "${google_redis_instance.cache.host}" },
      }).replace(
        "app.synth",
        'new (require("cdktf").TerraformHclModule)(stack, "keys", { source: "./keys" });\napp.synth',
      ),
      "keys/main.tf": `
      terraform {
        required_providers {
          tls = { source = "hashicorp/tls", version = "~> 3.0" }
        }
      }
      resource "tls_private_key" "key" { algorithm = "ED25519" }
      resource "time_static" "made" {}
      resource "null_resource" "marker" {}`,
    });
    edit(`${cwd}/cdktf.json`, '"terraformModules": []', '"terraformModules": [{ "name": "keys", "source": "./keys" }]');
    await succeed(cwd, `git init --quiet && ${COMMIT}`);
    edit(`${cwd}/platform.yaml`, "e2-standard-4", "e2-standard-8");
    const fingerprint = () => succeed(cwd, "find . -printf '%p %T@\\n' | sort");
    const [before, GITHUB_STEP_SUMMARY] = [await fingerprint(), fileWith("")];

    const { status, stdout, stderr } = await cli(["sandbox", "--from", "HEAD", "--engine", engine], {
      cwd,
      env: { GITHUB_STEP_SUMMARY },
    });
    expect([status, stderr]).toEqual([
      0,
      expect.stringMatching(/Not rehearsed[^]*google_redis_instance.cache[^]*Deploying/),
    ]);
    // The config's 22, the id, and the module's three.
    expect(stdout).toContain(
      `the app at HEAD: 26 to create\nthe app: 1 to update\n  ${CHANGE}\nNot rehearsed, of the app:`,
    );
    expect(stdout.match(/^ {2}(aws|google)_.*/gm).map((line) => line.trim().split(/ {2,}/))).toEqual(
      expect.arrayContaining([
        ["aws_s3_bucket.logs", "the provider aws is not simulated"],
        ["google_redis_instance.cache", "google_redis_instance is not simulated"],
        ["google_pubsub_topic.events", "it depends on google_redis_instance.cache"],
      ]),
    );
    expect(readFileSync(GITHUB_STEP_SUMMARY, "utf8")).toMatch(
      new RegExp(`^### The rehearsal passed\\n[^]*${CHANGE}[^]*google_redis_instance`),
    );
    expect(await fingerprint()).toBe(before);
  },
);

test("a relative path means the same in a revision as in the work tree, also to a file that git ignores", async () => {
  const config = {
    name: "demo",
    existingCluster: { kubeconfig: { path: "../kubeconfig", context: "a" } },
    certManager: { installer: "none" },
    namespaces: { shop: { secrets: { db: { password: { file: "../password" } } } } },
  };
  const cwd = folderWith({ "envs/a.yaml": config, ".gitignore": "password", password: "hunter2" });
  await succeed(cwd, `git init --quiet && ${COMMIT}`);
  const { steps } = JSON.parse((await cli(["sandbox", "envs", "--from", "HEAD", "--json"], { cwd })).stdout);
  expect(steps.map(({ source, changes }) => [source, changes.length > 0])).toEqual([
    ["envs at HEAD", true],
    ["envs", false],
  ]);
});

describe("the workflow", () => {
  test("passes actionlint", async () => {
    const [cwd, workspace] = [await newApp(), new Workspace()];
    try {
      const tools = await installTools(workspace, new Progress(() => undefined), [
        "actionlint=1.7.12",
        "shellcheck=0.11.0",
      ]);
      const lint = () =>
        run(`${tools}/bin/actionlint`, [`-shellcheck=${tools}/bin/shellcheck`, ".github/workflows/platform.yml"], {
          cwd,
        });
      expect(await lint()).toEqual({ status: 0, stdout: "", stderr: "" });
      edit(`${cwd}/.github/workflows/platform.yml`, "outputs.stacks)", "outputs.stack)");
      expect((await lint()).status).toBe(1);
    } finally {
      await workspace.close(false);
    }
  });

  test("runs each step that needs no cloud, and its preflight against the sandbox", async () => {
    const cwd = await newApp();
    const { jobs } = parse(readFileSync(`${cwd}/.github/workflows/platform.yml`, "utf8"));
    const stepsOf = (job) => jobs[job].steps.flatMap(({ run }) => run ?? []).filter((line) => line !== "npm ci");
    await succeed(
      cwd,
      `git init --quiet && ${COMMIT} && sed -i s/e2-standard-4/e2-standard-8/ platform.yaml && ${COMMIT}`,
    );
    const env = { GITHUB_OUTPUT: fileWith(""), STACK: "platform", XDG_CACHE_HOME: process.env.XDG_CACHE_HOME ?? "" };

    for (const step of stepsOf("check")) await succeed(cwd, step, env);
    expect(readFileSync(env.GITHUB_OUTPUT, "utf8")).toBe('names=["platform"]\n');
    const { terraform } = JSON.parse(readFileSync(`${cwd}/cdktf.out/stacks/platform/cdk.tf.json`, "utf8"));
    expect(Object.values<{ version: string }>(terraform.required_providers).map(({ version }) => version)).toEqual(
      Array(3).fill(expect.stringMatching(/^\d+\.\d+\.\d+$/)),
    );

    // The charts are not fetched, since nothing here may leave the machine.
    const [asked, deployed] = ["plan", "deploy"].map((job) => stepsOf(job).find((step) => step.includes("preflight")));
    const [rehearsal] = stepsOf("rehearse");
    const output = await succeed(
      cwd,
      rehearsal
        .replaceAll("--fetch-charts", "")
        .replace("--from HEAD^", `--from HEAD^ -- bash -ec '${asked}; ${deployed}' 2>&1`),
      env,
    );
    expect(output).toMatch(
      new RegExp(`${CHANGE}[^]*0 errors, 0 warnings, 1 unchecked[^]*0 errors, 0 warnings, 0 unchecked`),
    );

    const [synth, guard] = stepsOf("deploy");
    await succeed(cwd, guard, env);
    edit(`${cwd}/platform.yaml`, /^state:\n.*\n/m, "");
    expect(await run("bash", ["-ec", `${synth}\n${guard}`], { cwd, env })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("Write state.bucket"),
    });
  });
});
