import { digest } from "../../../core/terraform/names";
import type { Route, Store } from "./api";
import { policyRoutes } from "./policies";

/** Every project exists, with billing on. */
export function resourceManager(store: Store): Route[] {
  const project = (projectId: string): object => ({
    projectId,
    name: projectId,
    projectNumber: String(parseInt(digest(projectId), 16)),
    lifecycleState: "ACTIVE",
  });
  return [
    ["GET projects/(ID)", ({ parts: [id] }) => project(id)],
    [
      "GET projects/ID/billingInfo",
      () => ({ billingAccountName: "billingAccounts/000000-000000-000000", billingEnabled: true }),
    ],
    ...policyRoutes(store, "projects/ID"),
  ];
}
