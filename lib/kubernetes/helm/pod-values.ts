// The keys under which charts take a pod's scheduling, by convention.
import { isToken } from "../../core/terraform/tokens";
import type { PodScheduling } from "../scheduling/model";
import { withoutNulls } from "./values";

export const SCHEDULING_VALUES = ["nodeSelector", "tolerations", "affinity", "topologySpreadConstraints"] as const;

/** In Helm, null removes a default. */
export type PodValues = {
  readonly [K in Exclude<keyof PodScheduling, "nodeSelector">]?: PodScheduling[K] | null;
} & { readonly nodeSelector?: Readonly<Record<string, string | null>> | null };

/** The proof can work around a token for a scalar, but not around one for a whole list or map. */
const hidesStructure = (value: unknown): boolean =>
  typeof value === "object" && value !== null && (isToken(value) || Object.values(value).some(hidesStructure));

/** The scheduling that these values give a pod. Nothing if a token hides it. */
export function podIn(values: PodValues): PodScheduling | undefined {
  const parts = SCHEDULING_VALUES.map((key) => values[key]);
  if ([values, ...parts].some(isToken) || parts.some(hidesStructure)) return undefined;
  return {
    nodeSelector: withoutNulls(values.nodeSelector),
    tolerations: values.tolerations ?? undefined,
    affinity: values.affinity ?? undefined,
    topologySpreadConstraints: values.topologySpreadConstraints ?? undefined,
  };
}
