// What a broken first deploy can leave behind, and the commands that docs/operating.md gives for it.
import { GoogleError } from "../../lib/tools/sandbox/google/api";
import { GKE } from "../support/configs";
import { useRig } from "../support/sandbox";

const the = useRig();
const config = { ...GKE, certManager: { installer: "none" } };
const DEFAULT_POOL = "projects/demo-project/locations/europe-west1/clusters/demo/nodePools/default-pool";

test("a create that fails late taints the cluster, and no deploy deletes it", async () => {
  const { google } = (await the.rig.load(config)).sandbox;
  google.intercept = (call, proceed) =>
    call === `container DELETE ${DEFAULT_POOL}` ? Promise.reject(new GoogleError(403, "Denied")) : proceed();
  expect(await the.rig.failure("apply", "-auto-approve")).toContain("default node pool");
  google.intercept = (_, proceed) => proceed();
  await the.rig.failure("apply", "-auto-approve");
  expect(google.gke.running.size).toBe(1);
});

test("`terraform untaint` lets the next deploy go on", async () => {
  await the.rig.sandbox.engine.run(the.rig.stack, "untaint", "google_container_cluster.cluster_611F8AFF");
  await the.rig.apply();
  expect(await the.rig.plan()).toEqual([]);
});

test("the default pool is still there, and deleting it as gcloud does changes no plan", async () => {
  const { google } = the.rig.sandbox;
  expect(google.store.has(DEFAULT_POOL)).toBe(true);
  await google.call(`container DELETE ${DEFAULT_POOL}`);
  expect(await the.rig.plan()).toEqual([]);
});
