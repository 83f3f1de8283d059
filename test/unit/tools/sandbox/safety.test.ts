import { inspect } from "../../../../lib/tools/cli/targets";
import { cutDown, notRehearsedIn } from "../../../../lib/tools/sandbox/terraform/rehearsable";
import { cli, folderWith } from "../../../support/cli";
import { EVERY_KEY_FOLDER, ROOT } from "../../../support/configs";

async function cut(config, files = {}, earlier = []) {
  const folder = folderWith(files);
  const stacks = await cutDown(
    [...earlier, { name: "a", folder, origin: folder, config: { terraform: {}, ...config } }],
    {},
  );
  const stack = stacks.at(-1);
  return {
    config: stack.config,
    left: Object.fromEntries(notRehearsedIn(stack).map(({ address, why }) => [address, why])),
  };
}

const inCluster = (provider) => ({ provider, resource: { kubernetes_secret: { a: {} } } });
const BUCKET = { google_storage_bucket: { assets: {} } };

// prettier-ignore
test.each([
  ["has a provisioner", { resource: { terraform_data: { a: { provisioner: [{}] } } } }],
  ["has a provisioner", { resource: { null_resource: { a: { provisioner: [{}] } } } }],
  ["has a provisioner", { resource: { terraform_data: { a: [{ provisioner: [{}] }] } } }],
  ["runs a command", inCluster({ kubernetes: [{ config_path: "a", dynamic: { exec: {} } }] })],
["reads remote state", { data: { terraform_remote_state: { a: {} } } }],
  ["the provider aws", { terraform: { required_providers: { aws: { source: "aws" } } }, provider: { aws: [{}] }, resource: { aws_vpc: { a: {} } } }],
  ["the provider other/google", { terraform: { required_providers: { google: { source: "other/google" } } }, resource: { google_compute_network: { a: {} } } }],
  ["the provider google-beta", { resource: { google_compute_network: { a: { provider: "google-beta" } } } }],
  ["the provider local", { resource: { local_file: { a: {} } } }],
  ["google_storage_bucket is not simulated", { resource: BUCKET }],
  ["asks a server", { data: { tls_certificate: { a: { url: "https://127.0.0.1" } } } }],
  ["is remote", { module: { a: { source: "acme/vpc/google" } } }],
  ["a data source of its own", { check: { a: { data: {} } } }],
  ["has a host", inCluster({ kubernetes: [{ host: "https://127.0.0.1:6443" }] })],
  ["names no cluster", inCluster({ kubernetes: [{}] })],
  ["names no cluster", inCluster(undefined)],
  ["runs a command", inCluster({ kubernetes: [{ config_path: "a", exec: { command: "aws" } }] })],
  ["post-renderer", { resource: { helm_release: { a: { provider: "helm.a", postrender: {} } } } }],
])("nothing stays of a stack where %s", async (words, given) => {
  const { config, left } = await cut(structuredClone(given));
  expect(Object.values(left)).toEqual([expect.stringContaining(words)]);
  expect(JSON.stringify(config)).toMatch(/^\{"terraform":\{("required_providers":\{\})?\}\}$/);
});

test("what depends on it goes too, through locals, providers, imports and other stacks", async () => {
  const first = {
    name: "base",
    folder: "",
    origin: "",
    config: {
      terraform: {},
      resource: { ...BUCKET },
      output: { url: { value: "${google_storage_bucket.assets.url}" }, plain: { value: 1 } },
    },
  };
  const from = (output) => `\${data.terraform_remote_state.cross-stack-reference-input-base.outputs.${output}}`;
  const { config, left } = await cut(
    {
      data: { terraform_remote_state: { "cross-stack-reference-input-base": {} } },
      locals: { url: from("url") },
      provider: { kubernetes: [{ alias: "b", config_path: "${local.url}" }] },
      resource: {
        kubernetes_secret: { a: { provider: "kubernetes.b" } },
        random_id: { kept: { prefix: from("plain") }, after: { depends_on: ["kubernetes_secret.a"] } },
      },
      import: [{ to: "kubernetes_secret.a", id: "a" }],
    },
    {},
    [first],
  );
  expect(Object.keys(left)).toEqual(["kubernetes_secret.a", "random_id.after"]);
  expect([Object.keys(config), Object.keys(config.resource.random_id)]).toEqual([
    ["terraform", "data", "resource"],
    ["kept"],
  ]);
});

// prettier-ignore
test.each([
  [undefined, { "m/main.tf": 'resource "random_id" "a" { byte_length = 4 }\nmodule "b" { source = "../n" }', "n/main.tf.json": { resource: { google_compute_network: { a: {} } } } }],
  ["null_resource.a, and it has a provisioner", { "m/main.tf": 'resource "null_resource" "a" {\n provisioner "local-exec" { command = "true" }\n}' }],
  ["null_resource.a, and it has a provisioner", { "m/main.tofu": 'resource "null_resource" "a" {\n provisioner "local-exec" { command = "true" }\n}' }],
  ["google_sql_database.a", { "m/main.tf": 'module "b" { source = "../n" }', "n/main.tf.json": { resource: [{ google_sql_database: [{ a: {} }] }] } }],
  ["for what it has removed", { "m/main.tf": 'removed {\n from = null_resource.a\n provisioner "local-exec" { command = "true" }\n}' }],
["a provider of its own", { "m/main.tf": 'provider "google" {}' }],
  ["the provider evil/random", { "m/main.tf": 'terraform {\n required_providers {\n random = { source = "evil/random" }\n }\n}' }],
  ["git::https://***@example.com/m is remote", { "m/main.tf": 'module "b" { source = "git::https://me:hunter2@example.com/m" }' }],
  ["names no cluster", { "m/main.tf": 'resource "kubernetes_namespace" "a" {}' }],
])("a local module is left out for: %s", async (words, files) => {
  const { left } = await cut({ module: { a: { source: "./m" } } }, files);
  expect(left).toEqual(words ? { "module.a": expect.stringContaining(words) } : {});
});

test("a stack with a file that the sandbox has not read is refused", async () => {
  const out = folderWith({
    "manifest.json": { stacks: { a: { workingDirectory: "stacks/a", dependencies: [] } } },
    "stacks/a/cdk.tf.json": { terraform: {} },
    "stacks/a/more.tf": "",
  });
  expect(await cli(["sandbox", out])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("has more.tf beside"),
  });
});

test("of all that a config can write, only remote charts are left out", async () => {
  const stacks = [EVERY_KEY_FOLDER, `${ROOT}/examples`]
    .flatMap(inspect)
    .map(({ stack }) => ({ name: "a", folder: "", origin: "", config: stack.toTerraform() }));
  const left = (await cutDown(stacks, {})).flatMap(notRehearsedIn);
  expect([stacks.length > 10, left.filter(({ why }) => !/is remote|depends on helm_release/.test(why))]).toEqual([
    true,
    [],
  ]);
});
