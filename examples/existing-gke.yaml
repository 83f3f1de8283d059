# yaml-language-server: $schema=../platform.schema.json
# A GKE cluster that someone else built. It needs Workload Identity for `roles` and for Cloud DNS.
name: existing-gke
existingCluster:
  gke: { project: my-project, location: europe-west1, name: legacy }
  nodes:
    default: { count: 3, labels: { cloud.google.com/gke-nodepool: default-pool } }

namespaces:
  shop:
    serviceAccounts: { api: { roles: [roles/cloudsql.client] } }

certManager:
  scheduling: { nodePool: default }
