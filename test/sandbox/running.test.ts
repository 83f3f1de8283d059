// One running sandbox, in which `rehearse` is run again and again, as a user would from `-- bash`.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { mergeValues } from "../../lib/kubernetes/helm/values";
import { poll } from "../../lib/tools/sandbox/loopback";
import { CLI, fileWith, folderWith, run, start } from "../support/cli";
import { GKE, internalCertificate, PRIVATE_CA, ROOT } from "../support/configs";

const BASE = {
  ...GKE,
  state: { bucket: "acme-state" },
  nodePools: { general: {}, spare: {} },
  namespaces: { shop: { quota: { pods: 5 } }, tools: {} },
  issuers: PRIVATE_CA,
  certificates: { "shop-tls": internalCertificate("shop"), api: internalCertificate("api") },
  charts: {
    web: { chart: `${ROOT}/harness/chart`, namespace: "tools", values: { motd: "hello", dbPassword: "hunter1" } },
  },
};
let config = BASE;
let sandbox, env;

beforeAll(async () => {
  const ready = fileWith("");
  sandbox = start(process.execPath, [
    CLI,
    "sandbox",
    fileWith(BASE),
    "--",
    "sh",
    "-c",
    `node -p 'JSON.stringify(process.env)' > ${ready}; exec sleep 3000`,
  ]);
  env = await poll(async () => JSON.parse(readFileSync(ready, "utf8")), 300);
});
afterAll(() => (sandbox.child.kill(), sandbox.done));

const rehearse = (...args) => run("rehearse", args, { env });
const rehearsed = async (...args) => JSON.parse((await rehearse("--json", ...args)).stdout);
const edited = (edit) => fileWith((config = mergeValues(config, edit)));
const kubectl = async (line) => (await run("kubectl", line.split(" "), { env })).stdout;

test("--plan says what a change does, the most harmful first, and applies nothing", async () => {
  const file = fileWith({
    ...BASE,
    cluster: { releaseChannel: "stable" },
    nodePools: { general: { machineType: "e2-standard-8", maxNodes: 9 }, fast: {} },
    namespaces: { shop: { quota: { pods: 7 }, podSecurity: "restricted" }, tools: { deletionProtection: false } },
    certificates: { "shop-tls": internalCertificate("shop", "tools"), api: internalCertificate("www") },
    charts: { web: { ...BASE.charts.web, values: { motd: "bye", dbPassword: "hunter2" } } },
  });
  const { status, stdout, stderr } = await rehearse("--plan", file);
  expect([status, stdout.replace(file, "FILE").replace(/ {2,}/g, " ").split("\n")]).toEqual([
    0,
    [
      "FILE: 1 to destroy, 1 to move, 7 to update, 1 to create",
      " destroy nodePools.spare, its nodes are drained and deleted",
      " move certificate shop-tls moves from shop to tools, it is issued again there",
      " update nodePools.general: maxNodes 3 -> 9, machineType e2-standard-4 -> e2-standard-8, its nodes are replaced one at a time",
      " update certificate api in shop: dnsNames [api.internal] -> [www.internal], it is issued again",
      " update charts.web: values.dbPassword changes, values.motd hello -> bye, its pods may restart",
      " update cluster demo: releaseChannel REGULAR -> STABLE",
      " update namespaces.shop: podSecurity baseline -> restricted",
      " update namespaces.shop.quota: pods 5 -> 7",
      " update namespaces.tools: its deletion protection is lifted",
      " create nodePools.fast",
      "",
    ],
  ]);
  expect([stderr.includes("hunter"), await kubectl("get certificates -n tools -o name")]).toEqual([false, ""]);
});

test("a change is applied, and --json has it with the pods", async () => {
  const { steps, pods } = await rehearsed(edited({ nodePools: { spare: { spot: true } } }));
  expect(steps).toMatchObject([
    {
      changes: [
        {
          action: "replace",
          address: expect.stringMatching(/^google_container_node_pool\./),
          what: "nodePools.spare: spot false -> true",
        },
      ],
      notRehearsed: [],
    },
  ]);
  expect(pods).toContainEqual(
    expect.objectContaining({
      namespace: "tools",
      name: expect.stringMatching(/^web-/),
      status: "Running",
      pool: expect.stringMatching(/^(general|spare)$/),
    }),
  );
});

test("a failed update is reported as that, and the sandbox stays up", async () => {
  const broken = mergeValues(config, { charts: { web: { values: { server: { restartPolicy: "Never" } } } } });
  const { status, stdout, stderr } = await rehearse("--json", fileWith(broken));
  expect([status, stderr]).toEqual([
    1,
    expect.stringContaining("Failed to update charts.web: values.server.restartPolicy none -> Never."),
  ]);
  expect(stderr).not.toContain("updated helm_release");
  expect(JSON.parse(stdout)).toMatchObject({
    steps: [{ changes: [{ action: "update", failed: true }] }],
    error: expect.stringContaining("restartPolicy"),
  });
  expect(await rehearse(fileWith(config))).toMatchObject({ status: 0 });
});

test("an object that was deleted by hand is restored", async () => {
  await kubectl("delete certificate api -n shop");
  expect((await rehearse(fileWith(config))).stdout).toMatch(
    /certificate api in shop.*: what was changed or deleted in the cluster is restored/,
  );
  expect(await kubectl("get certificate api -n shop -o name")).toContain("api");
});

test("another bucket is another state, as in a real deploy", async () => {
  const { stdout, stderr } = await rehearse("--plan", fileWith({ ...config, state: { bucket: "other-state" } }));
  expect([stdout, stderr]).toEqual([
    expect.stringContaining("create  cluster demo"),
    expect.stringContaining("Move the state first"),
  ]);
});

test("a folder grows by a config that names the sandbox's own cluster", async () => {
  const team = {
    name: "team",
    existingCluster: { kubeconfig: { path: env.KUBECONFIG, context: "sandbox" } },
    certManager: { installer: "none" },
    namespaces: { team: {} },
  };
  const { steps } = await rehearsed(folderWith({ "a.yaml": config, "b.yaml": team }));
  expect(steps[0].changes.filter(({ address }) => !address.startsWith("terraform_data."))).toMatchObject([
    { action: "create", what: "namespaces.team" },
  ]);
  expect(await kubectl("get namespace team -o name")).toBe("namespace/team\n");
});

test("a synthesized folder imports what is there, creates what is not, and is not written to", async () => {
  await kubectl("create namespace legacy");
  const cwd = folderWith();
  const synthesize = (resource) => {
    const namespaces = Object.fromEntries(["legacy", "absent"].map((name) => [name, { metadata: { name } }]));
    const stack = {
      terraform: {
        backend: { local: { path: `${cwd}/real.tfstate` } },
        required_providers: { kubernetes: { source: "kubernetes" } },
      },
      provider: { kubernetes: [{ config_path: env.KUBECONFIG }] },
      resource: { kubernetes_namespace_v1: namespaces, ...resource(namespaces) },
      import: Object.keys(namespaces).map((id) => ({ id, to: `kubernetes_namespace_v1.${id}` })),
    };
    return folderWith({
      "manifest.json": { stacks: { own: { workingDirectory: "stacks/own", dependencies: [] } } },
      "stacks/own/cdk.tf.json": stack,
    });
  };
  const out = synthesize(() => ({}));
  const { steps } = await rehearsed(out);
  expect(steps[0].changes.map(({ action, what }) => `${action} ${what}`)).toEqual([
    "import namespaces.legacy",
    "create namespaces.absent",
  ]);
  expect([readdirSync(`${out}/stacks/own`), readdirSync(cwd)]).toEqual([["cdk.tf.json"], []]);

  // What comes to depend on a bucket is left out, and not destroyed.
  const waiting = synthesize((namespaces) => {
    namespaces.legacy.depends_on = ["google_storage_bucket.a"];
    return { google_storage_bucket: { a: {} } };
  });
  expect((await rehearsed(waiting)).steps).toMatchObject([{ changes: [], notRehearsed: { length: 2 } }]);
  expect((await rehearsed(out)).steps).toMatchObject([
    { changes: [], notRehearsed: [{ address: "google_storage_bucket.a", why: expect.stringContaining("DESTROYS") }] },
  ]);
});

test("a provisioner of what is removed does not run", async () => {
  const marker = `${folderWith()}/ran`;
  const synthesized = (stack) =>
    folderWith({
      "manifest.json": { stacks: { old: { workingDirectory: "stacks/old", dependencies: [] } } },
      "stacks/old/cdk.tf.json": { terraform: {}, ...stack },
    });
  const provisioner = [{ "local-exec": { when: "destroy", command: `touch ${marker}` } }];
  await rehearsed(synthesized({ resource: { terraform_data: { a: {} } } }));
  const { steps } = await rehearsed(
    synthesized({ removed: [{ from: "terraform_data.a", lifecycle: { destroy: true }, provisioner }] }),
  );
  expect([steps[0].changes[0].action, existsSync(marker)]).toEqual(["destroy", false]);
});
