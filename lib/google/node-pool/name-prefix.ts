// The provider replaces a pool when its name prefix changes. So the prefix follows whatever needs new nodes, where the
// provider would not notice the change or would ask GKE for it in place.
import { Memory } from "../../core/terraform/memory";
import { encodeExpression } from "../../core/terraform/text";
import type { NodePoolSettings } from "../props";
import { POOL_SETTINGS } from "./schema";
import type { PoolScope } from "./setting";

/** The provider appends 26 characters, and GKE takes 40. */
const PREFIX_LENGTH = 14;
const DIGEST_LENGTH = 4;

/** A pool keeps a plain prefix while its nodes are of the kind that it was first deployed with. `otherKinds` is what the cluster and the overrides add to that. */
export function namePrefixOf(
  pool: NodePoolSettings,
  { scope, key }: PoolScope,
  besidePlainPool: () => boolean,
  otherKinds: string,
): string {
  const ending = pool.gpu ? "-gpu-" : "-";
  const plain = key.slice(0, PREFIX_LENGTH - ending.length) + ending;
  const kind = (): string =>
    POOL_SETTINGS.map((setting) => setting.nodeKind?.(pool, besidePlainPool()) ?? "").join("") + otherKinds;
  const first = new Memory(scope, "first-nodes", () => ({ value: kind(), keep: true }));
  return encodeExpression((hcl) => {
    const digest = `substr(sha256(${hcl(kind() + ending)}), 0, ${DIGEST_LENGTH})`;
    const other = `"${key.slice(0, PREFIX_LENGTH - DIGEST_LENGTH - 2)}-\${${digest}}-"`;
    return `${first.address}.input == ${hcl(kind())} ? "${plain}" : ${other}`;
  });
}
