// Who writes which Secret in a cluster, so that no two fight over one.
import { Registry } from "../core/registry";
import type { ICluster } from "../kubernetes/cluster/cluster";

interface Claim {
  readonly namespace: string;
  readonly name: string;
  /** Such as "the certificate `web`". */
  readonly writer: string;
}

const claims = new Registry<Claim>();

/** Returns the writer that was there first, if any. */
export function claimSecret(cluster: ICluster, claim: Claim): string | undefined {
  return claims.add(cluster, `${claim.namespace}/${claim.name}`, claim)?.writer;
}

export function claimsOn(cluster: ICluster, name: string): Claim[] {
  return claims.values(cluster).filter((claim) => claim.name === name);
}
