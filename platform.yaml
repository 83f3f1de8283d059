# yaml-language-server: $schema=./platform.schema.json
name: platform
project: my-project # CHANGE before a real deploy: your Google Cloud project
location: europe-west1

cluster:
  endpoint: public
  authorizedNetworks: [203.0.113.0/24] # CHANGE before a real deploy: where Terraform runs

# Each pool starts with a node in each of three zones. These disks fit a trial project's SSD quota of 250 GB.
nodePools:
  general: { machineType: e2-standard-4, minNodes: 1, maxNodes: 6, diskSizeGb: 50 }
  platform:
    machineType: e2-standard-2
    minNodes: 1
    maxNodes: 3
    diskSizeGb: 30
    taints: [{ key: dedicated, value: platform, effect: NoSchedule }]

namespaces:
  shop:
    labels: { team: shop }
    podSecurity: restricted
  tools: {}

certManager:
  scheduling: { nodePool: platform }

issuers:
  internal: { privateCa: {} }

certificates:
  shop-tls: { namespace: shop, issuer: internal, dnsNames: [shop.internal] }
