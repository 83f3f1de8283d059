// Holds the simulation, and the permissions that we ask for, to Google's own data.
import { withRig } from "../../harness/rig";
import { asSet } from "../../lib/core/terraform/tokens";
import { mergeValues } from "../../lib/kubernetes/helm/values";
import { inspect } from "../../lib/tools/cli/check";
import { inventoryOf, needsOf } from "../../lib/tools/preflight/inventory";
import { assumeGiven } from "../../lib/tools/sandbox/stand-ins";
import { cli, fileWith } from "../support/cli";
import { ROOT } from "../support/configs";
import { objectionsTo, permissionsOf, recordedDefaults } from "../support/google-data";
import { describeWith } from "../support/sandbox";

/** The map lists this for a new address, and only one that a machine has already needs it. */
const FOR_A_MACHINES_ADDRESS = "compute.instances.update";
const OF_THE_PROVIDER = "compute.routers.patch request.nats[] has no field initialNatIps";

const unprotected = (example) => fileWith({ extends: `${ROOT}/examples/${example}`, deletionProtection: false });

describeWith(["GOOGLE_DATA"], "Google's data", () => {
  test.each(["estate/prod.yaml", "public-certificates.yaml", "autopilot.yaml"])(
    "agree with the preflight, the deploy and the destroy of %s",
    (example) =>
      withRig({}, async (rig) => {
        const { google, preflightEnv } = rig.sandbox;
        const [file, exchanges] = [unprotected(example), []];
        const inventory = inventoryOf(inspect(file)[0].stack);
        google.onExchange = (exchange) => exchanges.push(exchange);
        assumeGiven(inventory, google.assumed);
        expect(await cli(["preflight", file], { env: preflightEnv })).toMatchObject({ status: 0 });
        google.assumed.clear();
        const ofPreflight = exchanges.length;
        await rig.deploy(file);

        // The simulation's own answer wins, and the recordings fill in what it leaves out.
        const defaults = recordedDefaults();
        const asRecorded = (pool) => mergeValues(defaults.pool, pool);
        const onExchange = google.onExchange;
        google.onExchange = undefined;
        google.intercept = async (call, proceed) => {
          const answer = JSON.parse(JSON.stringify(await proceed()));
          if (!/^container GET .*\/clusters\//.test(call)) return answer;
          if (/nodePools\/[^/]+$/.test(call)) return asRecorded(answer);
          const nodePools = answer.nodePools.map(asRecorded);
          return { ...(call.endsWith("nodePools") ? {} : mergeValues(defaults.cluster, answer)), nodePools };
        };
        const planned = await rig.plan();

        Object.assign(google, { onExchange, intercept: (_, proceed) => proceed() });
        await rig.destroy();

        const printed = [...needsOf(inventory).flatMap(({ permissions }) => permissions), FOR_A_MACHINES_ADDRESS];
        const objections = asSet(exchanges.flatMap(objectionsTo)).filter((each) => each !== OF_THE_PROVIDER);
        const used = asSet(exchanges.slice(ofPreflight).flatMap(({ call }) => permissionsOf(call)));
        expect({ planned, objections, unlisted: used.filter((each) => !printed.includes(each)) }).toEqual({
          planned: [],
          objections: [],
          unlisted: [],
        });
        expect([Object.keys(defaults.cluster).length > 15, used.length > 15]).toEqual([true, true]);
      }),
  );
});
