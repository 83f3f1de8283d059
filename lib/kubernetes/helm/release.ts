import type { ReleaseConfig } from "@cdktf/provider-helm/lib/release";
import { finding, type Findings, type Path } from "../../core/findings/findings";
import { quote } from "../../core/findings/wording";
import { Registry } from "../../core/registry";
import { isToken } from "../../core/terraform/tokens";
import type { ICluster } from "../cluster/cluster";

export const KEPT_REVISIONS = 5;

/** The releases that keep their records in each namespace of a cluster. */
const releaseCounts = new Registry<{ count: number }>();

export function countRelease(cluster: ICluster, namespace: string): void {
  const earlier = releaseCounts.add(cluster, namespace, { count: 1 });
  if (earlier) earlier.count++;
}

export const releasesIn = (cluster: ICluster, namespace: string): number =>
  releaseCounts.get(cluster, namespace)?.count ?? 0;

export const RELEASE_DEFAULTS: Partial<ReleaseConfig> = {
  // A failed upgrade is rolled back, and a failed install removed. The provider cannot go back from a failed revision.
  atomic: true,
  // The provider forgets a release that it once could not read. This takes it back.
  upgradeInstall: true,
  // Each revision is a Secret, and by default none is ever removed.
  maxHistory: KEPT_REVISIONS,
};

/** The pods, the hooks and a rollback each have Helm's timeout, and the provider's own must outlast them. */
export function patienceOf(
  timeout: number,
  forUninstall: boolean = false,
): Pick<ReleaseConfig, "timeout" | "timeouts"> {
  const limit = isToken(timeout) ? undefined : `${Math.ceil(timeout / 20) + 5}m`;
  return { timeout, timeouts: { create: limit, update: limit, delete: forUninstall ? limit : undefined } };
}

/** Helm turns values into JSON and reads that as YAML, which refuses or rewrites these. */
const NOT_CARRIED = /[\u007f-\u009f\ufeff\ufffe\uffff\p{Cs}]/u;

export function* helmTextFindings(value: unknown, path: Path = []): Findings {
  const character = typeof value === "string" ? NOT_CARRIED.exec(value)?.[0] : undefined;
  if (character) {
    yield finding(
      "text-not-carried",
      path,
      `Helm cannot carry the control character ${quote(character)} in ${quote(value)}. Remove it.`,
    );
  }
  if (typeof value !== "object" || value === null || isToken(value)) return;
  for (const [key, item] of Object.entries(value)) {
    yield* helmTextFindings(item, [...path, Array.isArray(value) ? Number(key) : key]);
  }
}
