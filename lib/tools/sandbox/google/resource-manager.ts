import { digest } from "../../../core/terraform/names";
import type { Json, Route, Store } from "./api";
import { policyRoutes } from "./policies";

/** Every project exists, with billing on. */
export function resourceManager(store: Store): Route[] {
  const project = (projectId: string): object => ({
    projectId,
    name: projectId,
    projectNumber: String(parseInt(digest(projectId), 16)),
    lifecycleState: "ACTIVE",
  });
  return [["GET projects/(ID)", ({ parts: [id] }) => project(id)], ...policyRoutes(store, "projects/ID")];
}

export const BILLING: Route[] = [
  [
    "GET projects/ID/billingInfo",
    (): Json => ({ billingAccountName: "billingAccounts/000000-000000-000000", billingEnabled: true }),
  ],
];
