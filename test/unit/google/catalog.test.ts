import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { builtInGpus, cardOf } from "../../../lib/google/catalog/gpus";
import { MACHINE_SIZES } from "../../../lib/google/catalog/machine-sizes";
import { REGIONS, regionsOffering, zonesOf } from "../../../lib/google/catalog/regions";
import { gpuObjection, locationFindings, machineFindings, roleFindings } from "../../../lib/google/catalog/rules";
import { check } from "../../support/check";
import { testRules } from "../../support/rule-cases";
import { cluster, gke, pool, shop } from "../../support/rule-configs";
import { describeWith } from "../../support/sandbox";

const inUs = (options) => ({ ...pool(options), location: "us-central1" });
const machine = (machineType) => inUs({ machineType });
const gpu = (machineType, type, count = 1) => inUs({ machineType, gpu: { type, count } });
const roles = (role) => shop({ serviceAccounts: { api: { roles: [role] } } });
const labelled = (count) =>
  pool({ labels: Object.fromEntries(Array.from({ length: count }, (_, index) => [`a${index}`, "b".repeat(60)])) });
const AT = "nodePools.other";

// prettier-ignore
testRules([
  ["not-in-catalog", "location", "Did you mean `europe-west1`", gke({ location: "europe-wset1" }), gke({ location: "europe-west1-d" })],
  ["not-in-catalog", "location", "europe-west1-b, europe-west1-c or europe-west1-d", gke({ location: "europe-west1-a" }), gke({ location: "us-central1-f" })],
  ["catalog-doubtful", "location", "may be new", gke({ location: "africa-north1-a" }), gke({ location: "africa-south1-a" })],
  ["not-in-catalog", `${AT}.zones[0]`, "no zone", pool({ zones: ["europe-west1-a"] }), inUs({ zones: ["us-central1-ai1a"] })],
  ["not-in-catalog", "cluster.backup.region", "no region", cluster({ backup: { region: "eu-west4" } }), cluster({ backup: { region: "europe-west4" } })],
  ["not-in-catalog", `${AT}.machineType`, "Write e2-standard-4 or e2-standard-8", machine("e2-standard-6"), machine("e2-custom-6-24576")],
  ["not-in-catalog", `${AT}.machineType`, "Did you mean `n2-standard-4`", machine("n2-standrad-4"), machine("e2-custom-medium-4096")],
  ["not-in-catalog", `${AT}.machineType`, "Write 5120", machine("n2-custom-4-5000"), machine("n2-custom-4-65536-ext")],
  ["not-in-catalog", `${AT}.machineType`, "from 3840 to 26624 MiB", machine("custom-4-32768"), machine("custom-1-1024")],
  ["not-in-catalog", `${AT}.machineType`, "a multiple of 16", machine("n2d-custom-12-49152"), machine("n2d-custom-48-49152")],
  ["catalog-doubtful", `${AT}.machineType`, "no family n5", machine("n5-standard-4"), machine("n4-standard-4")],
  ["catalog-doubtful", `${AT}.machineType`, "europe-west1 has no t2a. Choose another, or a region such as europe-west4", pool({ machineType: "t2a-standard-4" }), machine("t2a-standard-4")],
  ["catalog-doubtful", `${AT}.gpu.type`, "no nvidia-tesla-v100", pool({ machineType: "n1-standard-4", gpu: { type: "nvidia-tesla-v100" } }), gpu("n1-standard-4", "nvidia-tesla-v100")],
  ["machine-mismatch", `${AT}.gpu`, "comes with the a2 machines", gpu("n1-standard-8", "nvidia-tesla-a100"), gpu("a2-highgpu-2g", "nvidia-tesla-a100", 2)],
  ["machine-mismatch", `${AT}.gpu`, "comes with 2 of nvidia-l4", gpu("g2-standard-24", "nvidia-l4"), gpu("g2-standard-32", "nvidia-l4-vws")],
  ["machine-mismatch", `${AT}.gpu`, "`count` of 4 or 8", gpu("n1-standard-32", "nvidia-tesla-v100", 2), gpu("n1-standard-32", "nvidia-tesla-t4", 2)],
  ["gke-refuses", `${AT}.diskSizeGb`, "at least 15", pool({ diskSizeGb: 11 }), pool({ diskSizeGb: 15 })],
  ["catalog-doubtful", `${AT}.diskSizeGb`, "1.36.3", pool({ diskSizeGb: 12 }), pool({ diskSizeGb: 15 })],
  ["gke-refuses", `${AT}.labels`, "GKE takes 1024", labelled(16), labelled(15)],
  ["not-in-catalog", "namespaces.shop.serviceAccounts.api.roles[0]", "like a permission", roles("roles/storage.objects.get"), roles("roles/cloudbuild.builds.editor")],
  ["not-in-catalog", "cluster.nodeRoles[0]", "no role", cluster({ nodeRoles: ["roles/logWriter"] }), cluster({ nodeRoles: ["projects/demo-project/roles/logWriter"] })],
  ["catalog-doubtful", "cluster.version", "retired 1.28", cluster({ version: "1.28" }), cluster({ version: "1.34" })],
  ["autopilot", "cluster.releaseChannel", "no extended", cluster({ mode: "autopilot", releaseChannel: "extended" }), cluster({ releaseChannel: "extended" })],
]);

test("the demand counts every zone at the start, and one upgrade at the peak", () => {
  const nodePools = {
    general: { machineType: "e2-standard-4", minNodes: 1, maxNodes: 10 },
    train: {
      machineType: "g2-standard-24",
      zones: ["europe-west1-b"],
      minNodes: 0,
      maxNodes: 2,
      diskSizeGb: 200,
      upgrade: "blue-green",
    },
    cheap: { machineType: "e2-standard-2", minNodes: 4, maxNodes: 6, diskType: "pd-standard" },
  };
  expect(check(gke({ nodePools })).demand).toEqual({
    start: { cpus: 3 * 4 + 6 * 2, gpus: 0, ssdGb: 300 },
    peak: { cpus: 40 + 48 + 12 + 48, gpus: 4 + 4, ssdGb: 1000 + 400 + 400 },
    isPartial: false,
  });
  expect([check(machine("n5-standard-4")).demand.isPartial, check(cluster({ mode: "autopilot" })).demand]).toEqual([
    true,
    undefined,
  ]);
});

describeWith(["GOOGLE_DATA"], "Google's own lists", () => {
  const read = (file) => readFileSync(`${process.env.GOOGLE_DATA}/${file}`, "utf8");
  const rows = (name) =>
    read(`machines/${name}.csv`)
      .trim()
      .split(/\r?\n/)
      .slice(1)
      .map((line) => line.split(";"));
  const codes = (findings) => [...findings].map(({ code }) => code);

  test("have exactly our regions, and no zone that we lack or add", () => {
    expect(REGIONS.toSorted()).toEqual(
      rows("regions")
        .map(([name]) => name)
        .sort(),
    );
    const zones = rows("zones");
    const regions = [...new Set(zones.map(([, region]) => region))];
    expect(regions.flatMap(zonesOf).sort()).toEqual(zones.map(([name]) => name).sort());
  });

  test("have exactly our machines, of the same size", () => {
    const ours = [...MACHINE_SIZES].map(([name, { cpus, gib }]) => `${name} ${cpus} ${gib.toFixed(2)}`);
    expect(ours.sort()).toEqual(
      rows("machinetypes")
        .map(([name, cpus, , gib]) => `${name} ${cpus} ${gib}`)
        .sort(),
    );
  });

  test("offer a family in just the regions that we do not warn of", () => {
    const listed = new Set(rows("machinetyperegion").map((row) => `${row[0].split("-")[0]} ${row[5]}`));
    const families = new Set([...listed].map((pair) => pair.split(" ")[0]));
    expect(
      [...families].flatMap((family) => regionsOffering(family).map((region) => `${family} ${region}`)).sort(),
    ).toEqual([...listed].sort());
  });

  test("have no GPU that we warn of where it is, and a machine for each", () => {
    const offers = rows("acceleratortyperegion").filter(([name]) => name.startsWith("nvidia-"));
    expect(offers.filter(([name, region]) => !regionsOffering(cardOf(name)).includes(region))).toEqual([]);
    const fits = (type) =>
      [...MACHINE_SIZES.keys()].some((name) => !gpuObjection(name, { type, count: builtInGpus(name)?.count ?? 1 }));
    expect([...new Set(offers.map(([name]) => name))].filter((type) => !fits(type))).toEqual([]);
  });

  test("have no machine that gives a finding in a region of its own", () => {
    const offers = rows("machinetyperegion").filter(([name]) => builtInGpus(name));
    expect(offers.length).toBeGreaterThan(300);
    expect(
      offers
        .filter((row) => !regionsOffering(builtInGpus(row[0]).type).includes(row[5]))
        .map((row) => `${row[0]} ${row[5]}`),
    ).toEqual([]);
  });

  test("make any slip of the finger in a region or a machine a finding", () => {
    const swapped = (name, at) => name.slice(0, at) + name.charAt(at + 1) + name.charAt(at) + name.slice(at + 2);
    const slips = (names) =>
      fc
        .tuple(fc.constantFrom<string>(...names), fc.nat(), fc.boolean())
        .map(([name, number, isSwap]) => {
          const at = number % (name.length - 1);
          return isSwap ? swapped(name, at) : name.slice(0, at) + name.slice(at + 1);
        })
        .filter((name) => !names.includes(name));
    const options = { seed: 1, numRuns: 300 };
    fc.assert(
      fc.property(slips(REGIONS), (name) => codes(locationFindings([], name)).length === 1),
      options,
    );
    fc.assert(
      fc.property(slips([...MACHINE_SIZES.keys()]), (name) => codes(machineFindings([], name)).length === 1),
      options,
    );
  });

  test("have no role that we refuse, and hardly a permission that we take for one", () => {
    const passes = (role) => codes(roleFindings([], role)).length === 0;
    expect(
      JSON.parse(read("iam/predefined_roles.json"))
        .map(({ name }) => name)
        .filter((role) => !passes(role)),
    ).toEqual([]);
    const permissions = JSON.parse(read("iam/roles/container.admin.json")).includedPermissions;
    expect(permissions.filter((name) => passes(`roles/${name}`)).length).toBeLessThan(permissions.length / 50);
  });
});
