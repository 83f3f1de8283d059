import { DataGoogleProject } from "@cdktf/provider-google/lib/data-google-project";
import type { Construct } from "constructs";
import { childOf } from "../../core/terraform/dependencies";

/** The IAM members through which Google's own services act in a project. */
export function serviceAgents(
  scope: Construct,
  projectId: string,
): Record<"gke" | "cloudServices" | "compute" | "fleet", string> {
  const { number } = childOf(scope, "project", (id) => new DataGoogleProject(scope, id, { projectId }));
  return {
    gke: `serviceAccount:service-${number}@container-engine-robot.iam.gserviceaccount.com`,
    cloudServices: `serviceAccount:${number}@cloudservices.gserviceaccount.com`,
    compute: `serviceAccount:service-${number}@compute-system.iam.gserviceaccount.com`,
    fleet: `serviceAccount:service-${number}@gcp-sa-gkehub.iam.gserviceaccount.com`,
  };
}
