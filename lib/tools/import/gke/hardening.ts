// What each departure from our defaults would take to undo, by the path of its override.
import type { Path } from "../../../core/findings/findings";
import { valueAt } from "../../../core/key-paths";
import type { Draft } from "../draft";

const NEW_NODES = "Remove this to get it, with new nodes.";

const ADVICE: Readonly<Record<string, string>> = {
  datapath_provider: "Dataplane V2 would enforce network policies, and so `isolation`. Only a new cluster can have it.",
  networking_mode: "A VPC-native cluster routes to pods directly. Only a new cluster can be one.",
  enable_shielded_nodes:
    "Shielded nodes prove to the control plane who they are. Remove this to get them; GKE recreates every node.",
  enable_legacy_abac: "Legacy ABAC gives wide rights beside RBAC. Remove this, in place, once RBAC covers everyone.",
  workload_identity_config:
    "Workload Identity gives pods identities of their own. Remove this to turn it on, in place, and then each pool's `workload_metadata_config`.",
  "private_cluster_config.enable_private_nodes":
    "Private nodes have no public address. They need a NAT and Private Google Access first, and each pool needs new nodes.",
  "master_auth.client_certificate_config":
    "Its client certificate cannot be revoked. Only a new cluster can be without one.",
  master_authorized_networks_config:
    "To narrow who reaches the API server, write `endpoint: dns` or `authorizedNetworks`, and remove this. That is in place, and clients may need new credentials.",
  maintenance_policy: "Remove this for our window on weekends, or write `maintenance`. That is in place.",
  release_channel:
    "A release channel brings patches by itself. Remove this to join the regular one; GKE then upgrades the cluster.",
  logging_config: "The logs stay as they are. To manage them, write `telemetry` and remove this.",
  "monitoring_config.enable_components":
    "The metrics stay as they are. To manage them, write `telemetry.metrics` and remove this.",
  autoscaling: "To size the pool with `minNodes` and `maxNodes`, remove this and any `node_count`. That is in place.",
  management: "Repairs and upgrades keep nodes patched. Remove this to have both, in place.",
  "node_config.service_account": `Compute Engine's default account often has wide rights, and ours has few. ${NEW_NODES}`,
  "node_config.oauth_scopes": "With an account that has few rights, scopes add nothing. Removing this takes new nodes.",
  "node_config.shielded_instance_config": `Secure Boot refuses unsigned kernel modules. ${NEW_NODES}`,
  "node_config.workload_metadata_config":
    "Pods here can use the node's account. Remove this once the cluster has Workload Identity; GKE recreates the nodes.",
};

export function commentOnHardening(draft: Draft, at: Path): void {
  const overrides = valueAt(draft.config, at);
  for (const [path, advice] of Object.entries(ADVICE)) {
    if (valueAt(overrides, path.split(".")) !== undefined) draft.comment([...at, ...path.split(".")], advice);
  }
}
