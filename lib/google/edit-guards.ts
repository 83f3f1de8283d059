// Edits to a cluster that the provider would plan without complaint, and that GKE cannot carry out.
import type { Construct } from "constructs";
import { Memory } from "../core/memory";
import { WAY_OUT } from "./cluster-guard";
import type { ControlPlaneKeys } from "./cluster-options";
import type { GkeCluster } from "./gke-cluster";

/** The signing keys can be rotated in place, but only a new cluster can start or stop having keys of yours. */
export function guardSigningKeys(scope: Construct, keys: ControlPlaneKeys = {}): void {
  const value = (keys.serviceAccountSigning ?? keys.serviceAccountVerification) ? "your own keys" : "Google's keys";
  const refusal = (stored: string, wanted: string): string =>
    `Changing cluster.controlPlane.keys.serviceAccountSigning from ${stored} to ${wanted} takes a new cluster. Change it back. ${WAY_OUT}`;
  new Memory(scope, "signing-keys", () => ({ value, refusal }));
}

/** GKE taints a GPU pool that it creates beside a plain pool, and so it would taint that pool's successor too. */
export function guardLastPlainPool(cluster: GkeCluster): void {
  const refusal = (): string =>
    "Without a pool that has no GPUs, only tainted nodes would be left, and kube-dns could not run. Keep one such pool.";
  new Memory(cluster, "plain-pool", () =>
    cluster.hasPlainPool ? { value: "present" } : { value: "absent", refusal: cluster.nodePools[0] && refusal },
  );
}
