import { Rig } from "../../harness/rig";

/** One sandbox for the tests of a `describe`, which then run as the steps of one story. */
export function useRig(options = {}) {
  const holder = {} as { rig: Rig };
  beforeAll(async () => {
    holder.rig = await Rig.open(options);
  });
  afterAll(() => holder.rig?.close());
  return holder;
}

/** `describe`, or a skip that says which variables it wants. */
export function describeWith(variables, title, body) {
  const missing = variables.filter((name) => !process.env[name]);
  if (missing.length === 0) return describe(title, body);
  process.stderr.write(`Skipped: ${title}. Set ${missing.join(" and ")} to run it.\n`);
  return describe.skip(title, body);
}

/** Such as "update helm_release.cert-manager_release", without the hash. */
export const summarize = (changes) =>
  changes.map(({ action, address }) => `${action} ${address.replace(/_[0-9A-F]{8}\b/g, "")}`).sort();

export const getJson = async (rig, ...args) => JSON.parse(await rig.kubectl("get", ...args, "--output=json"));

export const namesOf = async (rig, ...args) => (await getJson(rig, ...args)).items.map(({ metadata }) => metadata.name);

/** The changes to real things, without those to the guards, which exist only in the state. */
export const realChanges = (changes) => summarize(changes).filter((change) => !change.includes(" terraform_data."));

/** The uid of each object, by its kind and name. */
export const uidsOf = async (rig, ...args) =>
  Object.fromEntries(
    (await getJson(rig, ...args)).items.map(({ kind, metadata }) => [`${kind}/${metadata.name}`, metadata.uid]),
  );

/** The output, on one line, of a plan of this config that must stop. */
export const refusalOf = async (rig, config) => (await rig.load(config)).failure("plan");

/** Deploys, and confirms that the next plan is empty. */
export async function converge(rig, config) {
  await rig.deploy(config);
  expect(await rig.plan()).toEqual([]);
}
