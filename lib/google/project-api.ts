import { ProjectService } from "@cdktf/provider-google/lib/project-service";
import type { Construct } from "constructs";
import { childOf } from "../core/terraform/dependencies";

/** Turns a Google API on, once for each scope. It stays on at destroy, since others in the project may use it. */
export function requireApi(scope: Construct, project: string, api: string, id: string = `api-${api}`): ProjectService {
  const config = { project, service: `${api}.googleapis.com`, disableOnDestroy: false };
  return childOf(scope, id, () => new ProjectService(scope, id, config));
}
