import { known } from "../../core/findings/view";
import { isToken, mapValues } from "../../core/terraform/tokens";
import { NODE_LABEL_DOMAINS } from "../platform-domains";
import type { DeclaredNodeGroup } from "../props";
import { parseQuantity } from "../quantity";
import { HOSTNAME_LABEL, isSystemLabel, isUnder, type LabelFact, type NodeGroup, OS_LABEL } from "./model";

export type DeclaredNodes = Readonly<Record<string, DeclaredNodeGroup>>;

export function declaredGroups(nodes: DeclaredNodes = {}): NodeGroup[] | undefined {
  if (Object.keys(nodes).length === 0) return undefined;
  return Object.entries(nodes).map(([name, group]) => {
    const given = new Map(Object.entries({ [OS_LABEL]: "linux", ...known(group.labels) }));
    return {
      name,
      selector: group.labels ?? {},
      label(key: string): LabelFact {
        const value = given.get(key);
        if (value !== undefined) return [value];
        if (key === HOSTNAME_LABEL) return { present: true };
        const possible = isToken(group.labels) || isSystemLabel(key) || isUnder(key, ...NODE_LABEL_DOMAINS);
        return possible ? { present: false } : undefined;
      },
      taints: group.taints ?? [],
      minNodes: known(group.count) ?? 0,
      maxNodes: known(group.count) ?? Infinity,
      allocatable: mapValues(known(group.allocatable) ?? {}, parseQuantity),
    };
  });
}
