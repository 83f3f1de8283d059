name: shared
project: acme-prod
location: europe-west1
network:
  existing: { project: acme-host, network: shared, subnetwork: gke, podRange: pods, serviceRange: services }
cluster:
  backup: { applications: { shop: [api] } }
certManager:
  scheduling: &scheduling
    nodeSelector: { kubernetes.io/arch: amd64 }
    tolerations: [{ key: draining, operator: Equal, value: soon, effect: NoExecute, tolerationSeconds: 60 }]
    affinity: { nodeAffinity: {} }
    topologySpreadConstraints: []
  controller: &workload
    resources: { requests: { cpu: 50m }, limits: { memory: 256Mi } }
    scheduling: *scheduling
  webhook: *workload
  cainjector: *workload
  startupapicheck: *workload
  solver: *workload
