# yaml-language-server: $schema=./platform.schema.json
name: platform
project: my-project # CHANGE before a real deploy: your Google Cloud project
location: europe-west1

cluster:
  endpoint: public
  authorizedNetworks: [203.0.113.0/24] # CHANGE before a real deploy: where Terraform runs

nodePools:
  general: { machineType: e2-standard-4, minNodes: 1, maxNodes: 6 }
  platform:
    machineType: e2-standard-2
    minNodes: 1
    maxNodes: 3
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
