// What `import` makes of clusters that real GKE has described, and of those that our own configs build.
import { readdirSync } from "node:fs";
import { App } from "cdktf";
import { withRig } from "../../harness/rig";
import { landedPods } from "../../lib/tools/sandbox/pods";
import { releaseFaults } from "../../lib/tools/sandbox/release-checks";
import { blocksOf, gkeNameOf, readStacks } from "../../lib/tools/sandbox/terraform/output";
import { ROOT } from "../support/configs";
import { asV1, recordedClusters } from "../support/google-data";
import { disturbing, imported, plannedInWords, prepareProject, rawStack, recordGkeWrites } from "../support/moving-in";
import { converge, describeWith, namesOf } from "../support/sandbox";

/** Imports into a fresh state. Returns what the plan would do to things that exist. */
async function roundTrip(rig, args) {
  rig.loseState();
  const { config, stderr } = await imported(rig, args);
  const planned = await plannedInWords(await rig.load(config));
  expect(planned.filter((line) => !line.startsWith("import "))).toEqual([]);
  return { config, planned, stderr };
}

async function expectQuietDeploy(rig) {
  const writes = recordGkeWrites(rig);
  await rig.sandbox.engine.run(rig.stack, "apply", "plan");
  expect([disturbing(writes), await rig.plan()]).toEqual([[], []]);
}

const examples = readdirSync(`${ROOT}/examples`, { recursive: true, encoding: "utf8" }).filter((name) =>
  /(?<!base|dev|staging)\.yaml$/.test(name),
);

test.each(examples)("%s deploys, and is imported whole, and the plan replaces and destroys nothing", (example) =>
  withRig({}, async (rig) => {
    await converge(rig, `${ROOT}/examples/${example}`);
    const running = (await landedPods(rig.cluster)).filter(({ status }) => status === "Running");
    expect([running.length, await releaseFaults(rig.sandbox, rig.stacks)]).toEqual([
      example === "openshift.yaml" ? 0 : 7,
      [],
    ]);
    const built = blocksOf(rig.stack.config.resource, "google_container_cluster").map((block) =>
      gkeNameOf(rig.stack.config, block),
    );
    const counts = await Promise.all(
      ["certificates", "clusterissuers"].map(async (kind) => (await namesOf(rig, kind, "--all-namespaces")).length),
    );
    rig.sandbox.google.gke.routeNetworks();
    const { config, planned, stderr } = await roundTrip(
      rig,
      built.flatMap((name) => ["--gke", name]),
    );
    const roots = Object.values<object>(config.issuers ?? {}).filter((issuer) => "privateCa" in issuer).length;
    expect([Object.keys(config.certificates ?? {}).length + roots, stderr]).toEqual([
      counts[0],
      expect.not.stringMatching(/cannot say|no config gives/),
    ]);
    expect(planned.length > 0 || config.certManager.installer === "none").toBe(true);
    if (built.length > 0) await expectQuietDeploy(rig);
  }),
);

describeWith(["GOOGLE_DATA"], "a cluster as real GKE has recorded it", () => {
  test.each(process.env.GOOGLE_DATA ? recordedClusters() : [])("%s is imported with nothing replaced", (_, recorded) =>
    withRig({}, async (rig) => {
      const { store, gke } = rig.sandbox.google;
      const { nodePools, ...cluster } = asV1(recorded, { $ref: "Cluster" });
      const name = `projects/demo-project/locations/${cluster.location}/clusters/${cluster.name}`;
      prepareProject(rig);
      await gke.createCluster(name.split("/clusters/")[0], { name: cluster.name, nodePools });
      store.put(name, cluster);
      const { planned } = await roundTrip(rig, ["--gke", name]);
      expect(planned).toHaveLength(1 + nodePools.length);
      await expectQuietDeploy(rig);
    }),
  );
});

describeWith(["GKE_MODULE"], "a cluster from terraform-google-modules' GKE module", () => {
  test("is imported with nothing replaced", () =>
    withRig({}, async (rig) => {
      const where = {
        project_id: "demo-project",
        name: "modular",
        region: "europe-west1",
        zones: ["europe-west1-b", "europe-west1-c"],
      };
      const network = { network: "vpc", subnetwork: "gke", ip_range_pods: "pods", ip_range_services: "services" };
      prepareProject(rig);
      // A rehearsal would leave the module out, for firewall rules that it makes only if asked to.
      const app = new App({ outdir: rig.sandbox.workspace.directory("module") });
      rawStack({
        "module.gke": { source: process.env.GKE_MODULE, ...where, ...network, remove_default_node_pool: true },
        "terraform.required_providers.random": { source: "random" },
      })(app);
      app.synth();
      rig.stacks = await rig.sandbox.adopt(
        readStacks(app.outdir).map((stack) => ({ ...stack, modules: [], releaseNames: [], leftOut: new Map() })),
      );
      await rig.sandbox.engine.init(rig.stack);
      await rig.apply();
      const { planned } = await roundTrip(rig, ["--gke", "demo-project/europe-west1/modular"]);
      expect(planned).toHaveLength(2);
      await expectQuietDeploy(rig);
    }));
});
