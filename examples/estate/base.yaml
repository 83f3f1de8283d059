# What every environment has. It has no `name`, so it is a base and not a stack.
location: europe-west1
labels: { team: platform }

network:
  natAddresses: 2
  flowLogs: { sampling: 0.1 }
  ranges: { controlPlane: 172.16.0.0/28 }

cluster:
  name: main
  registries: [europe-docker.pkg.dev/acme-images/apps]
  nodeRoles: [roles/cloudtrace.agent]
  addOns: { gcsFuse: true, secretManager: true }
  gatewayApi: true
  costAllocation: true
  verticalPodAutoscaling: true
  securityPosture: basic
  dns: { provider: cloud-dns }
  binaryAuthorization: true
  fleet: { project: acme-fleet }
  notifications: {}
  backup: { schedule: "0 3 * * *", retainDays: 7 }
  autoProvisioning: { limits: { cpu: 400, memory: 1600Gi } }
  telemetry: { metrics: [pod, deployment, hpa] }
  controlPlane: { logs: [apiserver], metrics: [apiserver] }
  overrides: { enable_intranode_visibility: true }

nodePools:
  general: { maxNodes: 6, networkTags: [shop], imageStreaming: true, upgrade: blue-green }
  untrusted: { machineType: n2-standard-4, minNodes: 0, gvisor: true, localSsds: 1 }
  platform:
    machineType: e2-standard-2
    taints: [{ key: dedicated, value: platform, effect: NoSchedule }]

namespaces:
  shop:
    podSecurity: restricted
    serviceAccounts:
      api:
        grants:
          - { role: roles/storage.objectViewer, bucket: acme-assets }
          - { role: roles/secretmanager.secretAccessor, secret: shop-database }
          - { role: roles/pubsub.publisher, topic: orders }
          - { role: roles/bigquery.jobUser, project: acme-analytics }

certManager:
  scheduling: { nodePool: platform }
issuers:
  internal: { privateCa: {} }
certificates:
  api: { namespace: shop, issuer: internal, dnsNames: [api.shop.internal] }
