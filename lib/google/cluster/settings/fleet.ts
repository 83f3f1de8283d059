import { ProjectIamMember } from "@cdktf/provider-google/lib/project-iam-member";
import { Construct } from "constructs";
import * as z from "zod";
import { atSynth, named, onChange, optional } from "../../../core/schema/building-blocks";
import { Memory } from "../../../core/terraform/memory";
import { serviceAgents } from "../../iam/service-agents";
import { ownCondition } from "../../iam/shared-grant";
import { requireApi } from "../../project-api";
import { project } from "../../schema";
import type { ClusterSetting } from "../setting";

/** What the agent of another project's fleet needs in the cluster's project. */
const HUB_ROLES = ["serviceAgent", "crossProjectServiceAgent"];

const fleet = z.strictObject({
  project: onChange(
    "stops at plan",
    optional(atSynth(project), "The fleet's host project.", "the cluster's project"),
    "Leave the old fleet first, by a deploy without `fleet`.",
  ),
});

const refusal = (stored: string, wanted: string): string =>
  `GKE cannot move a cluster from the fleet of ${stored} to that of ${wanted}. Deploy without cluster.fleet first.`;

export const fleetSetting: ClusterSetting = {
  keys: {
    fleet: optional(
      named("FleetOptions", fleet),
      "Makes the cluster a member of a fleet. Write `{}` for its own project's.",
    ),
  },

  attributes: { "fleet.project": "fleet" },

  terraform: ({ fleet }, cluster) => ({ fleet: fleet && { project: fleet.project ?? cluster.project } }),

  needs({ fleet }, cluster) {
    if (!fleet) return [];
    const scope = new Construct(cluster, "fleet");
    const host = fleet.project ?? cluster.project;
    new Memory(scope, "project-id", () => ({ value: host, refusal }));
    const api = cluster.requireApi("gkehub");
    if (host === cluster.project) return [api];
    const grant = {
      project: cluster.project,
      member: serviceAgents(scope, host).fleet,
      condition: ownCondition(cluster),
      dependsOn: [api, requireApi(scope, host, "gkehub")],
    };
    return HUB_ROLES.map((role) => new ProjectIamMember(scope, role, { ...grant, role: `roles/gkehub.${role}` }));
  },
};
