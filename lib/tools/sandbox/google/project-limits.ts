// What a project or its organization may forbid. A rehearsal has no such limit unless it is given one.
import { sum } from "../../../core/sum";
import { mapValues } from "../../../core/terraform/tokens";
import { withPoolDefaults } from "../../../google/node-pool/schema";
import type { NodePoolOptions } from "../../../google/props";
import { quotasOf } from "../../preflight/nodes";
import { forbids, type PolicyRule } from "../../preflight/policies";
import { GoogleError, type Store } from "./api";
import type { Pool } from "./gke-nodes";

export interface ProjectLimits {
  /** Of Compute Engine, by metric, such as SSD_TOTAL_GB. They hold for all regions together. */
  quotas?: Readonly<Record<string, number>>;
  /** The default compute account is turned off. */
  noDefaultAccount?: boolean;
  /** The rules of organization policies, by constraint. */
  policies?: Readonly<Record<string, readonly PolicyRule[]>>;
  /** Each is a machine type or a GPU and a zone that lacks it, such as "nvidia-l4 europe-west1-d". */
  notOffered?: readonly string[];
  /** The permissions that the account lacks. Only a test of permissions shows this. */
  lacking?: readonly string[];
}

/** What a pool takes at its first size. */
function takenBy({ config, locations, initialNodeCount = 0 }: Pool): Record<string, number> {
  const [card] = (config.accelerators ?? []) as { acceleratorType: string; acceleratorCount: string }[];
  const gpu = card && { type: card.acceleratorType, count: Number(card.acceleratorCount) };
  const { machineType, diskType, diskSizeGb } = config as NodePoolOptions;
  const node = quotasOf(withPoolDefaults({ machineType, diskType, diskSizeGb, gpu }), () => false);
  return mapValues(node, (amount) => amount * initialNodeCount * locations.length);
}

export function usageOf(store: Store, metric: string, added: readonly Pool[] = []): number {
  const pools = store.names().flatMap((name) => (name.includes("/nodePools/") ? [store.get<Pool>(name)] : []));
  return sum([...pools, ...added].map((pool) => takenBy(pool)[metric] ?? 0));
}

export function checkPoolLimits(store: Store, { quotas = {}, notOffered = [] }: ProjectLimits, added: Pool): void {
  for (const [metric, limit] of Object.entries(quotas)) {
    const needed = usageOf(store, metric, [added]);
    if (needed > limit) {
      throw new GoogleError(403, `The pools need ${needed} of the quota ${metric}, which is ${limit}`);
    }
  }
  for (const [name, zone = ""] of notOffered.map((each) => each.split(" "))) {
    if (added.locations.includes(zone) && JSON.stringify(added.config).includes(`"${name}"`)) {
      throw new GoogleError(400, `${name} does not exist in the zone ${zone}`);
    }
  }
}

/** The constraint that a create breaks, with the value that it is judged by, by the call's line. */
const CONSTRAINTS = [
  [/^iam POST .*\/serviceAccounts$/, "iam.disableServiceAccountCreation"],
  [
    /^(?:compute|container) POST projects\/[^/]+\/(?:regions|locations)\/([a-z]+-[a-z]+\d+)[^:]*$/,
    "gcp.resourceLocations",
  ],
] as const;

export function checkPolicies({ policies = {} }: ProjectLimits, line: string): void {
  for (const [pattern, constraint] of CONSTRAINTS) {
    const match = pattern.exec(line);
    if (match && !line.endsWith("/testIamPermissions") && forbids(policies[constraint] ?? [], match[1])) {
      throw new GoogleError(400, `This violates the constraint ${constraint}`);
    }
  }
}

export function checkDefaultAccount({ noDefaultAccount }: ProjectLimits, email: string | undefined): void {
  if (noDefaultAccount && (!email || email === "default")) {
    throw new GoogleError(400, "The default compute service account is disabled");
  }
}
