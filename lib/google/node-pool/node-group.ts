import { known } from "../../core/findings/view";
import { holdsToken, isToken } from "../../core/terraform/tokens";
import {
  HOSTNAME_LABEL,
  isSystemLabel,
  isUnder,
  type LabelFact,
  type NodeGroup,
} from "../../kubernetes/scheduling/model";
import { DEFAULT_ZONE_COUNT, isZone, regionOf } from "../catalog/location";
import { machineOf } from "../catalog/machine-types";
import {
  ARM_TAINT,
  GKE_POOL_LABEL,
  gkeLabels,
  gkeTaints,
  GPU_TAINT,
  hasGpu,
  POOL_LABEL,
  ZONE_LABELS,
} from "../catalog/node-facts";
import type { NodePoolSettings } from "../props";
import { POOL_SETTINGS } from "./schema";
import { maxNodesOf } from "./settings/size";

function zonesOf(location: string, zones: readonly string[] | undefined): LabelFact {
  if (zones) return holdsToken(zones) ? { present: true } : [...new Set(zones)];
  if (isToken(location)) return { present: true, variety: DEFAULT_ZONE_COUNT };
  return isZone(location) ? [location] : { present: true, prefix: `${location}-`, variety: DEFAULT_ZONE_COUNT };
}

/** A pool's nodes as the scheduler will see them. */
export function nodeGroupOf(
  key: string,
  pool: NodePoolSettings,
  location: string,
  besidePlainPool: boolean,
): NodeGroup {
  const { machineType } = pool;
  const spec = {
    machineType,
    region: regionOf(location),
    spot: known(pool.spot),
    gpuType: pool.gpu?.type,
    gvisor: pool.gvisor,
  };
  const selector = { [POOL_LABEL]: key };
  const facts = POOL_SETTINGS.map((setting) => setting.nodes?.(pool) ?? {});
  const merged = (part: "labels" | "allocatable"): object =>
    Object.assign({}, ...facts.map((each) => each[part])) as object;
  const labels = new Map<string, string | false | undefined>(
    Object.entries({ ...merged("labels"), ...gkeLabels(spec), ...(!pool.asFound && selector) }),
  );
  const added = gkeTaints(spec, besidePlainPool);
  // Of a machine type that is a token, or newer than our list, nothing is known.
  const possible = machineOf(machineType).arch ? (hasGpu(spec) ? [GPU_TAINT] : []) : [ARM_TAINT, GPU_TAINT];
  return {
    name: key,
    selector,
    label(name: string): LabelFact {
      const value = labels.get(name);
      if (value !== undefined) return value === false ? undefined : [value];
      if (ZONE_LABELS.includes(name)) return zonesOf(location, pool.zones);
      if (name === HOSTNAME_LABEL) return { present: true };
      if (name === GKE_POOL_LABEL) return { present: true, variety: 1 };
      const ofGke = isSystemLabel(name) || isUnder(name, "cloud.google.com", "gke.io");
      return ofGke || isToken(pool.labels) ? { present: false } : undefined;
    },
    taints: [...facts.flatMap(({ taints = [] }) => taints), ...added],
    possibleTaints: possible.filter((taint) => !added.includes(taint)),
    minNodes: known(pool.minNodes) ?? 0,
    maxNodes: known(maxNodesOf(pool)) ?? Infinity,
    allocatable: merged("allocatable") as NodeGroup["allocatable"],
  };
}
