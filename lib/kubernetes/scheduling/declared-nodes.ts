import * as z from "zod";
import { count, optional } from "../../core/schema";
import { isToken, known, mapValues } from "../../core/tokens";
import { parseQuantity } from "../quantity";
import { labels, resourceList } from "../schema";
import { HOSTNAME_LABEL, isSystemLabel, isUnder, type LabelFact, type NodeGroup, OS_LABEL } from "./model";
import { nodePoolKey, taints } from "./schema";

const declaredGroup = z.strictObject({
  count: count(0).describe("How many such nodes there are, or can be."),
  labels: optional(labels, "Their labels. `nodePool` selects by all of them."),
  taints: optional(taints, "Their taints."),
  allocatable: optional(resourceList, "What one node offers to pods, such as `{ cpu: 3500m }`. Default: unknown."),
});

export const declaredNodes = z.record(nodePoolKey, declaredGroup);
export type DeclaredNodes = z.infer<typeof declaredNodes>;

/** Platforms label nodes under these domains without being asked. */
const PLATFORM_DOMAINS = ["cloud.google.com", "gke.io", "openshift.io", "amazonaws.com", "azure.com"];

export function declaredGroups(nodes: DeclaredNodes = {}): NodeGroup[] | undefined {
  if (Object.keys(nodes).length === 0) return undefined;
  return Object.entries(nodes).map(([name, group]): NodeGroup => {
    const given = new Map(Object.entries({ [OS_LABEL]: "linux", ...known(group.labels) }));
    return {
      name,
      selector: group.labels ?? {},
      label(key: string): LabelFact {
        const value = given.get(key);
        if (value !== undefined) return [value];
        if (key === HOSTNAME_LABEL) return { present: true };
        const possible = isToken(group.labels) || isSystemLabel(key) || isUnder(key, ...PLATFORM_DOMAINS);
        return possible ? { present: false } : undefined;
      },
      taints: group.taints ?? [],
      minNodes: known(group.count) ?? 0,
      maxNodes: known(group.count) ?? Infinity,
      allocatable: mapValues(known(group.allocatable) ?? {}, parseQuantity),
    };
  });
}
