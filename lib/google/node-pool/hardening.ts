/** What every node has, whatever its pool's settings. */
export const HARDENED_NODES = {
  // Scopes are a legacy limit. What a node may do is set by its account's roles.
  oauthScopes: ["https://www.googleapis.com/auth/cloud-platform"],
  shieldedInstanceConfig: { enableSecureBoot: true, enableIntegrityMonitoring: true },
  workloadMetadataConfig: { mode: "GKE_METADATA" },
};
