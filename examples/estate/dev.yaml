extends: base.yaml
name: dev
project: acme-dev
location: europe-west1-b
labels: { env: dev }
deletionProtection: false
network: !reset
cluster:
  backup: !reset
  binaryAuthorization: false
  telemetry: { workloadLogs: false }
nodePools:
  general: { spot: true, maxNodes: 3 }
  untrusted: !reset
