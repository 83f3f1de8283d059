// The provider replaces a pool when its name prefix changes. So the prefix follows whatever needs new nodes, where the
// provider would not notice the change or would ask GKE for it in place.
import { Fn } from "cdktf";
import { encodeArgument, encodeExpression } from "../core/encode";
import { Memory } from "../core/memory";
import { isToken } from "../core/tokens";
import { FIXED_HARDWARE } from "./machine-types";
import type { NodePool } from "./node-pool";

/** The provider appends 26 characters, and GKE takes 40. */
const PREFIX_LENGTH = 14;
const DIGEST_LENGTH = 4;

function fixedHardware(machineType: string): string {
  if (!isToken(machineType)) return new RegExp(FIXED_HARDWARE).exec(machineType)?.[0] ?? "";
  return Fn.join("", Fn.regexall(FIXED_HARDWARE, encodeArgument(machineType)));
}

/** A pool keeps a plain prefix while its nodes are of the kind that it was first deployed with. */
export function namePrefixOf(pool: NodePool): string {
  const { key, settings, cluster } = pool;
  const ending = settings.gpu ? "-gpu-" : "-";
  const plain = key.slice(0, PREFIX_LENGTH - ending.length) + ending;
  // GKE taints a GPU pool if it is created beside a pool without GPUs, and never looks again.
  const kind = (): string =>
    fixedHardware(settings.machineType) + (pool.hasGpu && cluster.hasPlainPool ? " with the GPU taint" : "");
  const first = new Memory(pool, "first-nodes", () => ({ value: kind(), keep: true }));
  return encodeExpression((hcl) => {
    const digest = `substr(sha256(${hcl(kind() + ending)}), 0, ${DIGEST_LENGTH})`;
    const other = `"${key.slice(0, PREFIX_LENGTH - DIGEST_LENGTH - 2)}-\${${digest}}-"`;
    return `${first.address}.input == ${hcl(kind())} ? "${plain}" : ${other}`;
  });
}
