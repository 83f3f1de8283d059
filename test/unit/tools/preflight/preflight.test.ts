// `preflight` against the simulated Google Cloud alone. test/sandbox/preflight.test.ts holds it to real applies.
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { asSet } from "../../../../lib/core/terraform/tokens";
import { inspect } from "../../../../lib/tools/cli/targets";
import { SANDBOX_VARIABLE } from "../../../../lib/tools/preflight/google-client";
import { inventoryOf, needsOf } from "../../../../lib/tools/preflight/inventory";
import { RESOURCE_TYPES } from "../../../../lib/tools/preflight/resource-types";
import { GoogleError } from "../../../../lib/tools/sandbox/google/api";
import { GoogleCloud } from "../../../../lib/tools/sandbox/google/server";
import { enableServices } from "../../../../lib/tools/sandbox/google/service-usage";
import { listen } from "../../../../lib/tools/sandbox/loopback";
import { assumeGiven } from "../../../../lib/tools/sandbox/stand-ins";
import { synth } from "../../../support/check";
import { cli, fileWith, folderWith } from "../../../support/cli";
import { EVERY_KEY_FOLDER, EXISTING, GKE, ROOT } from "../../../support/configs";
import { acme, DNS, gke } from "../../../support/rule-configs";
import { describeWith } from "../../../support/sandbox";

const PROJECT = "projects/demo-project";
const NETWORK = `${PROJECT}/global/networks/demo`;
const EXISTING_NETWORK = { existing: { network: "shared", subnetwork: "gke", podRange: "pods" } };
let google: GoogleCloud;
beforeEach(async () => (google = await GoogleCloud.start(undefined, () => undefined)));
afterEach(() => google.close());

/** The library never looks for the metadata address, whatever a test does. */
const loopback = (access) => ({
  [SANDBOX_VARIABLE]: JSON.stringify({ url: google.url, ...access }),
  METADATA_SERVER_DETECTION: "none",
  GCE_METADATA_HOST: google.url,
  GCE_METADATA_IP: "",
  GOOGLE_APPLICATION_CREDENTIALS: "",
  CLOUDSDK_CONFIG: "",
  HOME: folderWith(),
});

async function preflight(config, files = {}) {
  const cwd = folderWith({ "platform.yaml": config, ...files });
  const { status, stdout } = await cli(["preflight", "--json"], { cwd, env: loopback({ token: google.token }) });
  const { findings, passed } = JSON.parse(stdout);
  return { status, passed, found: findings.map(({ code, path, message }) => `${code} ${path}: ${message}`), findings };
}

const answering = (pattern, answer) =>
  (google.intercept = async (call, proceed) => (pattern.test(call) ? answer() : proceed()));
const refusing =
  (code, message = "No") =>
  () =>
    Promise.reject(new GoogleError(code, message));
const limits = (given) => Object.assign(google.gke.limits, given);
const stateOf = (config, types) => ({
  resources: types.flatMap((type) =>
    Object.keys(synth(config).resource[type]).map((name) => ({ mode: "managed", type, name, instances: [{}] })),
  ),
});

test("every key of the schema passes in a project that has all it names, with calls that only read", async () => {
  const calls = [];
  google.intercept = (call, proceed) => (calls.push(call), proceed());
  for (const { stack, file } of inspect(EVERY_KEY_FOLDER).filter(({ stack }) => inventoryOf(stack))) {
    google.assumed.clear();
    assumeGiven(stack.toTerraform(), google.assumed);
    const { findings } = JSON.parse(
      (await cli(["preflight", file, "--json"], { env: loopback({ token: google.token }) })).stdout,
    );
    expect(findings.filter(({ message }) => !message.includes("Compute Engine does not list it"))).toEqual([]);
  }
  expect(calls.length).toBeGreaterThan(100);
  expect(calls.filter((call) => !/ GET |testIamPermissions$/.test(call))).toEqual([]);
});

test("it knows every Google type that a config can write", () => {
  const configs = [EVERY_KEY_FOLDER, `${ROOT}/examples`].flatMap(inspect).map(({ stack }) => stack.toTerraform());
  const types = configs.flatMap(({ resource, data = {} }) => [
    ...Object.keys(resource),
    ...Object.keys(data).map((type) => `data.${type}`),
  ]);
  expect(types.filter((type) => type.includes("google_") && !RESOURCE_TYPES[type])).toEqual([]);
});

// prettier-ignore
test.each<[string, object, () => unknown]>([
  ["permission-missing project: On projects/demo-project, this account lacks container.clusters.create, serviceusage.services.enable.", GKE, () => limits({ lacking: ["container.clusters.create", "serviceusage.services.enable"] })],
  ["permission-missing state.bucket: On b/acme-state, this account lacks storage.objects.create", gke({ state: { bucket: "acme-state" } }), () => limits({ lacking: ["storage.objects.create"] })],
  ["project-not-ready project: demo-project has no billing", GKE, () => answering(/billingInfo/, () => ({}))],
  ["project-not-ready project: Terraform needs cloudresourcemanager", GKE, () => answering(/services$/, () => ({ services: [{ name: "a/serviceusage.googleapis.com" }] }))],
  ["quota-exceeded nodePools: The new pools start with 300 of SSD_TOTAL_GB, and 250 of 250 are free", GKE, () => limits({ quotas: { SSD_TOTAL_GB: 250 } })],
  ["quota-tight nodePools: At their peak the pools take 44 of CPUS_ALL_REGIONS, and can have 32", gke({ nodePools: { a: { maxNodes: 10 } } }), () => limits({ quotas: { CPUS_ALL_REGIONS: 32 } })],
  ["unchecked nodePools: Not checked: the quota C4_CPUS", gke({ nodePools: { a: { machineType: "c4-standard-4" } } }), () => undefined],
  ["not-offered nodePools.a.machineType: europe-west1-d has no n2-standard-4. Write `zones: [europe-west1-b, europe-west1-c]`", gke({ nodePools: { a: { machineType: "n2-standard-4" } } }), () => limits({ notOffered: ["n2-standard-4 europe-west1-d"] })],
  ["may-not-be-offered nodePools.general.machineType: us-central1-f has no", gke({ location: "us-central1" }), () => limits({ notOffered: ["e2-standard-4 us-central1-f"] })],
  ["not-offered cluster.version: The channel regular has no 1.35. Write 1.34", gke({ cluster: { version: "1.35" } }), () => undefined],
  ["policy-forbids location: The organization's policy gcp.resourceLocations forbids europe-west1", GKE, () => limits({ policies: { "gcp.resourceLocations": [{ values: { allowedValues: ["us-east1"] } }] } })],
  ["unchecked location: Not checked: the policy gcp.resourceLocations", GKE, () => limits({ policies: { "gcp.resourceLocations": [{ values: { allowedValues: ["in:eu-locations"] } }] } })],
  ["policy-forbids network: The organization's policy compute.requireVpcFlowLogs", GKE, () => limits({ policies: { "compute.requireVpcFlowLogs": [{ values: { allowedValues: ["LIGHT"] } }] } })],
  ["not-found namespaces.shop: There is no role roles/storage.objectVeiwer", gke({ namespaces: { shop: { serviceAccounts: { a: { roles: ["roles/storage.objectVeiwer"] } } } } }), () => answering(/Veiwer/, refusing(404))],
  [`name-in-use network: ${NETWORK} exists`, GKE, () => google.store.put(NETWORK, {})],
  ["not-found network.existing: The subnet has no range pods. Did you mean `pod`?", gke({ network: EXISTING_NETWORK }), () => google.store.put(`${PROJECT}/regions/europe-west1/subnetworks/gke`, { secondaryIpRanges: [{ rangeName: "pod" }] })],
  [`not-found certManager: There is no ${PROJECT}/managedZones/acme-dev`, gke({ issuers: acme([DNS]) }), () => undefined],
  ["not-offered nodePools.a.reservation: europe-west1-c and europe-west1-d have no gpus. Write `zones: [europe-west1-b]`", gke({ nodePools: { a: { reservation: "projects/other/reservations/gpus" } } }), () => answering(/projects\/other\/zones\/europe-west1-[cd]\/reservations\/gpus$/, refusing(404))],
  [`not-found network: ${PROJECT}/regions/europe-west1/addresses has none with name = "egress"`, gke({ network: { natAddresses: ["egress"] } }), () => answering(/addresses$/, () => ({}))],
  ["not-found cluster.controlPlane.keys: There is no projects/keys/locations/europe-west1/caPools/etcd", gke({ cluster: { controlPlane: { keys: { etcdApiCa: "projects/keys/locations/europe-west1/caPools/etcd" } } } }), () => answering(/^privateca/, refusing(404))],
["unchecked project: Not checked: the billing of demo-project. The API is off", GKE, () => answering(/billingInfo/, refusing(403, "The API is off"))],
])("%s", async (expected, config, arrange) => {
  arrange();
  const { status, found, findings } = await preflight(config);
  expect(found).toEqual([expect.stringContaining(expected)]);
  expect([status, findings[0].line > 0]).toEqual([findings[0].severity === "error" ? 1 : 0, true]);
});

test("what the state holds is no clash and needs no quota, whether the state is a file or in a bucket", async () => {
  const inBucket = gke({ state: { bucket: "acme-state", prefix: "/teams/demo/" } });
  const state = stateOf(GKE, ["google_compute_network", "google_container_node_pool"]);
  google.store.put(NETWORK, {});
  answering(/regions\/europe-west1$/, () => ({
    quotas: [
      { metric: "CPUS", limit: 16, usage: 12 },
      { metric: "SSD_TOTAL_GB", limit: 400, usage: 300 },
    ],
  }));
  expect((await preflight(inBucket)).findings.map(({ code }) => code)).toEqual([
    "quota-exceeded",
    "quota-exceeded",
    "name-in-use",
  ]);
  google.store.put("b/acme-state/o/teams/demo/default.tfstate", state);
  expect([
    (await preflight(inBucket)).found,
    (await preflight(GKE, { "terraform.demo.tfstate": state })).found,
  ]).toEqual([[], []]);
});

test("an account that may ask nothing passes nothing", async () => {
  answering(/./, refusing(403));
  const { passed, findings } = await preflight(GKE);
  expect([passed, new Set(findings.map(({ code }) => code))]).toEqual([0, new Set(["unchecked"])]);
});

test("it follows the pages, and asks again after a 429", async () => {
  enableServices(
    google.store,
    PROJECT,
    Array.from({ length: 25 }, (_, index) => `a${index}.googleapis.com`),
  );
  const seen = new Set();
  google.intercept = (call, proceed) => (seen.has(call) ? proceed() : (seen.add(call), refusing(429)()));
  expect((await preflight(GKE)).found).toEqual([]);
});

test("it signs in with the default credentials, and says so where there are none", async () => {
  const file = fileWith(GKE);
  expect(await cli(["preflight", file], { env: loopback({}) })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^Signing in[^]*application-default login`.\n$/),
  });
  const body = JSON.stringify({ access_token: google.token, expires_in: 3600 });
  const metadata = await listen(
    createServer((_, response) =>
      response.writeHead(200, { "Metadata-Flavor": "Google", "content-type": "application/json" }).end(body),
    ),
  );
  const env = {
    ...loopback({}),
    METADATA_SERVER_DETECTION: "assume-present",
    GCE_METADATA_HOST: `127.0.0.1:${metadata.port}`,
    NO_PROXY: "127.0.0.1",
  };
  const { stdout } = await cli(["preflight", file], { env });
  metadata.close();
  expect(stdout).toMatch(/: 0 errors, 0 warnings, 0 unchecked, \d\d passed\n$/);
});

test("--permissions follows the config, and a config with an error is not asked about", async () => {
  const run = async (config, ...flags) => cli(["preflight", fileWith(config), ...flags], { env: loopback({}) });
  const [plain, backed] = [
    await run(GKE, "--permissions"),
    await run(gke({ cluster: { backup: {} } }), "--permissions"),
  ];
  expect([plain, backed].map(({ stdout }) => stdout.includes("\ngkebackup.backupPlans.create\n"))).toEqual([
    false,
    true,
  ]);
  expect(await run(gke({ location: "europe-wset1" }))).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("[not-in-catalog]"),
  });
  expect(await run(EXISTING)).toMatchObject({ status: 0, stdout: expect.stringContaining("nothing to ask") });
});

describeWith(["GOOGLE_DATA"], "Google's roles", () => {
  test("that the README names hold every permission that --permissions prints", () => {
    const table = readFileSync(`${ROOT}/README.md`, "utf8").split("needs these roles")[1].split("\n\n")[0];
    const files = [...table.matchAll(/`(\w+\.\w+)`/g)].map(
      ([, role]) => `${process.env.GOOGLE_DATA}/iam/roles/${role}.json`,
    );
    const held = new Set(
      files.filter(existsSync).flatMap((file) => JSON.parse(readFileSync(file, "utf8")).includedPermissions),
    );
    // The lists lack secretmanager.viewer, which is named for this one.
    held.add("secretmanager.versions.get");
    const needed = [EVERY_KEY_FOLDER, `${ROOT}/examples`]
      .flatMap(inspect)
      .flatMap(({ stack }) => inventoryOf(stack) ?? [])
      .flatMap(needsOf);
    expect(asSet(needed.flatMap(({ permissions }) => permissions)).filter((each) => !held.has(each))).toEqual([]);
  });
});
