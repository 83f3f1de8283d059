// What a project or its organization may forbid. A rehearsal has no such limit unless it is given one.
import { sum } from "../../../core/sum";
import { GoogleError, type Store } from "./api";
import type { Pool } from "./gke-nodes";

const GKE_DISK = { diskType: "pd-balanced", diskSizeGb: 100 };

export interface ProjectLimits {
  /** The quota SSD_TOTAL_GB, which pd-balanced and pd-ssd count against. */
  ssdGb?: number;
  /** The default compute account is turned off. */
  noDefaultAccount?: boolean;
}

function ssdOf({ config, locations, initialNodeCount = 0 }: Pool): number {
  const { diskType, diskSizeGb } = { ...GKE_DISK, ...config };
  return /^pd-(balanced|ssd)$/.test(diskType) ? diskSizeGb * initialNodeCount * locations.length : 0;
}

export function checkSsdQuota(store: Store, { ssdGb = Infinity }: ProjectLimits, added: Pool): void {
  const pools = store.names().flatMap((name) => (name.includes("/nodePools/") ? [store.get<Pool>(name)] : []));
  const needed = sum([...pools, added].map(ssdOf));
  if (needed > ssdGb) {
    throw new GoogleError(403, `The pools need ${needed} of the quota SSD_TOTAL_GB, which is ${ssdGb}`);
  }
}

export function checkDefaultAccount({ noDefaultAccount }: ProjectLimits, email: string | undefined): void {
  if (noDefaultAccount && (!email || email === "default")) {
    throw new GoogleError(400, "The default compute service account is disabled");
  }
}
