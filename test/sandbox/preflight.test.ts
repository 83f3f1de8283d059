import { cli, fileWith } from "../support/cli";
import { GKE } from "../support/configs";
import { converge, useRig } from "../support/sandbox";

const the = useRig();
const GPU = { machineType: "g2-standard-4", minNodes: 0, gpu: { type: "nvidia-l4" } };
const configWith = (extra = {}) => ({ ...GKE, certManager: { enabled: false }, ...extra });

async function errorsOf(config) {
  const { stdout } = await cli(["preflight", fileWith(config), "--json"], { env: the.rig.sandbox.preflightEnv });
  return JSON.parse(stdout)
    .findings.filter(({ severity }) => severity === "error")
    .map(({ message }) => message);
}

// prettier-ignore
test.each([
  ["a policy", { policies: { "iam.disableServiceAccountCreation": [{ enforce: true }] } }, {}, "iam.disableServiceAccountCreation"],
  ["a quota", { policies: {}, quotas: { CPUS: 8 } }, {}, "12 of (the quota )?CPUS"],
  ["a missing GPU", { quotas: {}, notOffered: ["nvidia-l4 europe-west1-d"] }, { nodePools: { general: {}, train: GPU } }, "nvidia-l4.*europe-west1-d|europe-west1-d.*nvidia-l4"],
])("it names %s that the apply then meets", async (_, limits, extra, words) => {
  Object.assign(the.rig.sandbox.google.gke.limits, limits);
  const config = configWith(extra);
  await the.rig.load(config);
  expect(await errorsOf(config)).toEqual([expect.stringMatching(words)]);
  expect(await the.rig.failure("apply", "-auto-approve")).toMatch(new RegExp(words));
});

test("once its advice is followed it finds nothing, in a project that the stack has filled", async () => {
  Object.assign(the.rig.sandbox.google.gke.limits, { quotas: { CPUS: 12 } });
  const config = configWith({ nodePools: { general: {}, train: { ...GPU, zones: ["europe-west1-b"] } } });
  expect(await errorsOf(config)).toEqual([]);
  await converge(the.rig, config);
});
