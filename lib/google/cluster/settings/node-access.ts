// What the nodes' accounts may do, beyond what every node needs.
import * as z from "zod";
import { knownItems } from "../../../core/findings/view";
import { atSynth, checked, optional } from "../../../core/schema/building-blocks";
import { roleFindings } from "../../catalog/rules";
import { repositoryNamed } from "../../iam/registries";
import { role } from "../../schema";
import type { ClusterSetting } from "../setting";

const registry = checked(
  z.string(),
  (text) =>
    !repositoryNamed(text) &&
    "Write a repository of Artifact Registry, as LOCATION-docker.pkg.dev/PROJECT/NAME or gcr.io/PROJECT. For another registry, give the pods a pull secret.",
);

export const nodeAccessSetting: ClusterSetting = {
  keys: {
    registries: optional(
      atSynth(z.array(atSynth(registry))),
      "The repositories in Artifact Registry that the nodes may pull from, such as `europe-docker.pkg.dev/PROJECT/apps`.",
    ),
    nodeRoles: optional(z.array(role), "More roles for the nodes, on the cluster's project."),
  },

  needs: ({ registries = [], nodeRoles = [] }, { nodeGrants }) => [
    ...registries.flatMap((text) => repositoryNamed(text) ?? []).map((repository) => nodeGrants.grantPull(repository)),
    ...nodeGrants.grantRoleList(nodeRoles),
  ],

  rules: ({ nodeRoles }) =>
    knownItems(nodeRoles).flatMap(([index, each]) => [...roleFindings(["nodeRoles", index], each)]),
};
