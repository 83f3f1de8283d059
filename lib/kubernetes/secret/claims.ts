// Who writes which Secret in a cluster, so that no two fight over one and a reader knows what to wait for.
import type { TerraformResource } from "cdktf";
import { Registry } from "../../core/registry";
import type { ICluster } from "../cluster/cluster";

export interface Claim {
  readonly namespace: string;
  readonly name: string;
  /** Such as "the certificate `web`". */
  readonly writer: string;
  /** It writes the Secret only if that is missing, so it gets along with others like it, and with Terraform. */
  readonly onlyIfMissing?: boolean;
  /** What Terraform creates it with. */
  readonly provided?: { readonly resource: TerraformResource; readonly keys: readonly string[] };
}

const claims = new Registry<Claim>();

/** Returns the writer that was there first, if the two would fight. */
export function claimSecret(cluster: ICluster, claim: Claim): string | undefined {
  const first = claims.add(cluster, `${claim.namespace}/${claim.name}`, claim);
  const yields = (one: Claim, other: Claim): unknown => one.onlyIfMissing && (other.onlyIfMissing ?? other.provided);
  return first && !yields(first, claim) && !yields(claim, first) ? first.writer : undefined;
}

export function claimOn(cluster: ICluster, namespace: string, name: string): Claim | undefined {
  return claims.get(cluster, `${namespace}/${name}`);
}

export const allClaims = (cluster: ICluster): Claim[] => claims.values(cluster);
