import type { Construct } from "constructs";
import { forget } from "../../core/terraform/blocks";
import { derivedName } from "../../core/terraform/names";

const TITLE_LIMIT = 63;

/**
 * Google's agents are one for each project, so two stacks would own the same binding, and either's destroy would
 * remove it. A condition that always holds, with a title of this cluster's, makes each stack's binding a separate one.
 */
export function ownCondition(cluster: { name: string; project: string; location: string }): {
  title: string;
  expression: string;
} {
  const { name, project, location } = cluster;
  return {
    title: derivedName(`gke-${name}`, `${project}/${location}/${name}`, TITLE_LIMIT),
    expression: 'request.time > timestamp("2000-01-01T00:00:00Z")',
  };
}

/** Release 0.1 stored these bindings with no condition. Another stack may rely on them, so they are never revoked. */
export function forgetSharedGrants(scope: Construct, typeById: Readonly<Record<string, string>>): void {
  for (const [id, type] of Object.entries(typeById)) forget(scope, id, type);
}
