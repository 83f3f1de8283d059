import * as z from "zod";
import { named, onChange, optional } from "../../core/schema/building-blocks";
import { clusterName, location, project } from "../schema";
import { auth } from "./settings/auth";
import { endpointKind } from "./settings/endpoint";
import { mode } from "./settings/mode";

const ANOTHER_CLUSTER = "It names another cluster.";

export const existingGke = named(
  "ExistingGkeOptions",
  z.strictObject({
    project: onChange("stops at plan", project, ANOTHER_CLUSTER),
    location: onChange("stops at plan", location, ANOTHER_CLUSTER),
    name: onChange("stops at plan", clusterName, ANOTHER_CLUSTER),
    mode: onChange("in place", mode, "It only tells synth what the cluster is."),
    endpoint: optional(endpointKind, "How Terraform connects.", "dns if the cluster allows it, or else its IP address"),
    auth,
  }),
);
