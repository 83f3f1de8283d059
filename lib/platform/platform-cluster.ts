import { UserError } from "../core/errors";
import type { GkeCluster } from "../google/cluster/gke-cluster";
import type { ICluster } from "../kubernetes/cluster/cluster";

/** What only a cluster that the stack builds can do. With `existingCluster`, each of these throws an error that says so. */
export type OwnClusterMembers = Pick<
  GkeCluster,
  "addNodePool" | "nodePools" | "network" | "nodeServiceAccount" | "resource"
>;

/** A stack's cluster. A file decides its kind, so the compiler cannot know which it is. */
export type PlatformCluster = ICluster & OwnClusterMembers;

const OWN_MEMBERS: readonly (keyof OwnClusterMembers)[] = [
  "addNodePool",
  "nodePools",
  "network",
  "nodeServiceAccount",
  "resource",
];

/** Makes each member that an existing cluster lacks fail with the reason, and not as an undefined value would. */
export function withoutOwnResources(cluster: ICluster): PlatformCluster {
  for (const member of OWN_MEMBERS.filter((name) => !(name in cluster))) {
    Object.defineProperty(cluster, member, {
      get(): never {
        throw new UserError(
          `[${cluster.node.path}] \`${member}\` is for a cluster that the stack builds, and this stack has \`existingCluster\`.`,
        );
      },
    });
  }
  return cluster as PlatformCluster;
}
