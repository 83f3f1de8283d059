import { readdirSync, readFileSync } from "node:fs";
import * as path from "node:path";
import { App, Testing } from "cdktf";
import { parse } from "yaml";
import { CertManager, findingsOf, PlatformStack, readPlatforms } from "../../../lib";
import { check, synth } from "../../support/check";
import { fileWith, folderWith } from "../../support/cli";
import { EXISTING, GKE, PRIVATE_CA, ROOT } from "../../support/configs";

const read = (...file) => readFileSync(path.join(ROOT, ...file), "utf8");

test.each([
  "platform.yaml",
  "examples/air-gapped.yaml",
  "examples/autopilot.yaml",
  "examples/existing-gke.yaml",
  "examples/openshift.yaml",
])("%s gives the same output on every machine", (file) => {
  const terraform = synth(read(file));
  expect(JSON.stringify(terraform)).not.toMatch(/"\/\w|TfToken/);
  expect(terraform).toMatchSnapshot();
});

test("typed props give what the file gives", () => {
  const stack = new PlatformStack(
    new App({ outdir: path.join(ROOT, "cdktf.out") }),
    "platform",
    parse(read("platform.yaml")),
  );
  expect(JSON.parse(Testing.synth(stack, true))).toEqual(synth(read("platform.yaml")));
});

test("state is a file beside the app, or in a bucket", () => {
  expect(synth(GKE).terraform.backend).toEqual({ local: { path: "../../../terraform.demo.tfstate" } });
  expect(synth({ ...GKE, state: { bucket: "acme" } }).terraform.backend).toEqual({
    gcs: { bucket: "acme", prefix: "demo" },
  });
});

test("the outputs have the command to get credentials", () => {
  expect(synth(GKE).output.get_credentials.value).toBe(
    "gcloud container clusters get-credentials demo --project demo-project --location europe-west1 --dns-endpoint",
  );
});

test("a cluster by kubeconfig needs no google provider", () => {
  expect(Object.keys(synth(EXISTING).terraform.required_providers)).toEqual(["helm", "kubernetes"]);
});

// Not a snapshot, so `jest -u` cannot rewrite it: a changed address destroys a user's resource.
describe.each(readdirSync(path.join(ROOT, "test", "fixtures")))("what release %s stored", (release) => {
  const folder = path.join("test", "fixtures", release);
  const configs = readdirSync(path.join(ROOT, folder)).filter((name) => name.endsWith(".yaml"));

  test.each(configs)("keeps every address of %s", (name) => {
    const { resource, moved = [], removed = [] } = synth(read(folder, name));
    const addresses = Object.entries(resource).flatMap(([type, blocks]) =>
      Object.keys(blocks).map((id) => `${type}.${id}`),
    );
    // A resource also survives where it moves to an address that is there, or is forgotten and left as it is.
    const migrated = [
      ...moved.filter(({ to }) => addresses.includes(to)),
      ...removed.filter(({ lifecycle }) => lifecycle.destroy === false),
    ];
    expect([...addresses, ...migrated.map(({ from }) => from)]).toEqual(
      expect.arrayContaining(read(folder, name.replace(".yaml", ".addresses")).trim().split("\n")),
    );
  });
});

test("a stack from a file can be extended, and the rules see what was added", () => {
  const config = { ...GKE, certManager: { scheduling: { nodeSelector: { late: "yes" } } } };
  const { stacks, findings } = readPlatforms(new App({ outdir: folderWith() }), fileWith(config));
  expect(findings).toEqual([
    expect.objectContaining({ code: "unschedulable", severity: "error", path: ["certManager", "scheduling"] }),
  ]);
  stacks[0].cluster.addNodePool("late", { labels: { late: "yes" } });
  expect([findingsOf(stacks[0]), stacks[0].certManager.placement.webhook]).toEqual([[], ["late"]]);
});

test("an existing cluster says why it takes no pool", () => {
  expect(() => check(EXISTING).stack.cluster.addNodePool("a")).toThrow("this stack has `existingCluster`");
});

test("an exception of our own is not hidden by a finding", () => {
  const broken = jest.spyOn(CertManager.prototype, "addIssuer").mockImplementation(() => {
    throw new TypeError("ours");
  });
  expect(() => check({ ...GKE, issuers: PRIVATE_CA, typo: 1 })).toThrow("ours");
  broken.mockRestore();
});
