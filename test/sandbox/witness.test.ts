// Holds the simulation's defaults, and the permissions that we ask for, to Google's own data.
import { readdirSync } from "node:fs";
import { withRig } from "../../harness/rig";
import { asSet } from "../../lib/core/terraform/tokens";
import { inspect } from "../../lib/tools/cli/targets";
import { inventoryOf, needsOf } from "../../lib/tools/preflight/inventory";
import { enableServices } from "../../lib/tools/sandbox/google/service-usage";
import { cli, fileWith } from "../support/cli";
import { ROOT } from "../support/configs";
import { asV1, exchangesSoFar, permissionsOf, recordedDefaults } from "../support/google-data";
import { converge, describeWith } from "../support/sandbox";

/** The map lists this for a new address, and only one that a machine has already needs it. */
const FOR_A_MACHINES_ADDRESS = "compute.instances.update";
/** These say nothing of a default: they are of the one project or day that all the recordings come from. */
const OF_THE_RECORDINGS =
  /^(createTime|currentNodeCount|currentState|etag|id|labelFingerprint|maintenancePolicy|\w+Ipv4Cidr\w*|(sub)?network|nodeImageConfig)$/;
/** The provider reads these from the fields that have replaced them. */
const DEPRECATED = /^(nodeConfig|masterAuthorizedNetworksConfig|authorizedNetworksConfig)$/;

const examples = readdirSync(`${ROOT}/examples`, { recursive: true, encoding: "utf8" }).filter(
  (name) => /(?<!base|dev|staging)\.yaml$/.test(name) && inventoryOf(inspect(`${ROOT}/examples/${name}`)[0].stack),
);

describeWith(["GOOGLE_DATA"], "Google's data", () => {
  test.each(examples)("have no permission for the deploy and the destroy of %s that preflight lacks", (example) =>
    // A hurried create of a service account ends in a refusal, and is not among the exchanges.
    withRig({ unhurried: example === examples[0] }, async (rig) => {
      const { preflightEnv } = rig.sandbox;
      const file = fileWith({ extends: `${ROOT}/examples/${example}`, deletionProtection: false });
      const inventory = inventoryOf(inspect(file)[0].stack);
      await rig.load(file);
      expect(await cli(["preflight", file], { env: preflightEnv })).toMatchObject({ status: 0 });

      const earlier = exchangesSoFar().length;
      await converge(rig, file);
      await rig.destroy();
      const printed = [...needsOf(inventory).flatMap(({ permissions }) => permissions), FOR_A_MACHINES_ADDRESS];
      const used = asSet(
        exchangesSoFar()
          .slice(earlier)
          .flatMap(({ call }) => permissionsOf(call)),
      );
      expect(used).toContain("container.clusters.get");
      expect(used.filter((each) => !printed.includes(each))).toEqual([]);
    }),
  );

  test("show no default that a simulated cluster or pool lacks", () =>
    withRig({}, async ({ sandbox: { google } }) => {
      const parent = "projects/demo-project/locations/us-central1-a";
      enableServices(google.store, "projects/demo-project", ["container.googleapis.com"]);
      await google.gke.createCluster(parent, { name: "bare", initialNodeCount: 1 });
      const comparable = (value) =>
        JSON.parse(JSON.stringify(value), (key, inner) => {
          if (OF_THE_RECORDINGS.test(key) || DEPRECATED.test(key)) return undefined;
          return key === "enableComponents" ? inner.sort() : inner;
        });
      const { cluster, pool } = recordedDefaults();
      const recorded = comparable(asV1({ ...cluster, nodePools: [pool] }, { $ref: "Cluster" }));
      expect(Object.keys(recorded).length).toBeGreaterThan(25);
      expect(comparable(google.gke.describe(`${parent}/clusters/bare`))).toMatchObject(recorded);
    }));
});
