import { TerraformStack } from "cdktf";
import { TerraformData } from "../../lib/core/terraform/terraform-data";
import { ClusterGuard } from "../../lib/google/cluster/cluster-guard";
import { refusalOf, useRig } from "../support/sandbox";

const the = useRig();
const LOCATION = { value: "europe-west1", before: "none" };

/** The guard alone, on a resource that stands in for the cluster. */
const guarding = (fixedSettings) => (app) => {
  const stack = new TerraformStack(app, "guarded");
  const resource = new TerraformData(stack, "cluster", {});
  const cluster = { id: resource.getStringAttribute("id") } as never;
  new ClusterGuard(stack, "guard", { cluster, deletionProtection: true, fixedSettings });
};

test("a fixed setting from a later release leaves the plan empty, and is held from then on", async () => {
  await the.rig.deploy(guarding({ location: LOCATION }));
  const later = (value) => guarding({ location: LOCATION, "cluster.later": { value, before: "off" } });
  expect(await (await the.rig.load(later("off"))).plan()).toEqual([]);
  expect(await refusalOf(the.rig, later("on"))).toContain(
    "Changing cluster.later from off to on would replace the cluster",
  );
});
