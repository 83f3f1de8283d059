import { onChange, optional } from "../../../core/schema/building-blocks";
import { clusterName } from "../../schema";
import type { ClusterSetting } from "../setting";

/** The name is part of the cluster's identity, so the construct writes it and the guard holds it. */
export const nameSetting: ClusterSetting = {
  keys: {
    name: onChange(
      "stops at plan",
      optional(clusterName, "The name of the cluster, and of a new network.", "the stack's name"),
    ),
  },
  attributes: {
    name: "cluster.name",
    project: "project",
    location: "location",
    deletion_protection: "deletionProtection",
  },
};
