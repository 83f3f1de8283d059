extends: base.yaml
name: prod
project: acme-prod
labels: { env: prod }
cluster:
  releaseChannel: stable
  backup: { retainDays: 30 }
  maintenance: { exclusions: { black-friday: { start: 2027-11-20, end: 2027-12-01 } } }
nodePools:
  general:
    maxNodes: 30
    bootDiskKey: projects/acme-keys/locations/europe-west1/keyRings/gke/cryptoKeys/disks
  train:
    machineType: g2-standard-8
    zones: [europe-west1-b]
    minNodes: 0
    reservation: training
    serviceAccount: training@acme-prod.iam.gserviceaccount.com
    gpu: { type: nvidia-l4, driver: latest, sharing: { clients: 2 } }
