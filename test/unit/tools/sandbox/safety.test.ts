import { hazardsOf } from "../../../../lib/tools/sandbox/terraform/safety";
import { cli, folderWith } from "../../../support/cli";

const hazards = (config) => [...hazardsOf({ name: "a", folder: "", config: { terraform: {}, ...config } }, [])];

test.each([
  ["has a provisioner", { resource: { terraform_data: { a: { provisioner: [{}] } } } }],
  ["reads remote state", { data: { terraform_remote_state: { a: {} } } }],
  ["the provider aws", { terraform: { required_providers: { aws: { source: "aws" } } } }],
  ["the provider other/google", { terraform: { required_providers: { google: { source: "other/google" } } } }],
  ["local_file belongs", { resource: { local_file: { a: {} } } }],
  ["the module a", { module: { a: {} } }],
  ["has a host", { provider: { kubernetes: [{ host: "https://127.0.0.1:6443" }] } }],
  ["names no cluster", { provider: { helm: [{}] } }],
  ["runs a command", { provider: { helm: [{ kubernetes: { config_path: "a", exec: { command: "aws" } } }] } }],
  ["has no provider", { resource: { kubernetes_secret: { a: {} } } }],
  ["post-renderer", { resource: { helm_release: { a: { provider: "helm.a", postrender: {} } } } }],
])("an app is refused where it %s", (words, config) => {
  expect(hazards(config)).toEqual([expect.stringContaining(words)]);
});

test("the command refuses such an app before it starts anything", async () => {
  const app = `
    const { App, TerraformResource, TerraformStack } = require(${JSON.stringify(require.resolve("cdktf"))});
    const app = new App();
    new TerraformResource(new TerraformStack(app, "mine"), "run", { terraformResourceType: "terraform_data", provisioners: [{ type: "local-exec", command: "true" }] });
    app.synth();`;
  const cwd = folderWith({ "cdktf.json": { app: "node app.js" }, "app.js": app });
  expect(await cli(["sandbox"], { cwd })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("mine: terraform_data.run has a provisioner"),
  });
});
