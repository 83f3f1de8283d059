import type { Construct } from "constructs";
import { Memory } from "../../core/terraform/memory";
import { stableId } from "../../core/terraform/names";
import type { PrivateKeyOptions } from "../props";

/** cert-manager never replaces a key that may not be rotated. With another algorithm or size it stalls, and only an event says so. */
export function guardKey(
  scope: Construct,
  name: string,
  secretName: string,
  privateKey: PrivateKeyOptions | undefined,
): void {
  if (privateKey?.rotationPolicy !== "Never") return;
  const { algorithm = "RSA", size = algorithm === "RSA" ? 2048 : 256 } = privateKey;
  const refusal = (stored: string, wanted: string): string =>
    `The certificate ${name} keeps its key, which is ${stored}, and would stall with ${wanted}. Change the key back. For a new key, write another \`secretName\` too.`;
  const value = algorithm === "Ed25519" ? algorithm : `${algorithm} ${size}`;
  new Memory(scope, stableId(scope, `key-in-${secretName}`), () => ({ value, refusal }));
}
