name: prod
project: acme-prod
location: europe-west1
nodePools:
  general: {}
  platform:
    labels: { example.com/role: platform }
    taints: [{ key: dedicated, value: platform, effect: NoSchedule }]
certManager:
  scheduling: { nodePool: platform }
  webhook:
    scheduling: { nodeSelector: { example.com/role: platform } } # This replaces the toleration too.
