# Every key that can stand in one config with a new Standard cluster. The other files here have the rest.
name: prod
project: acme-prod
location: europe-west1
labels: { env: prod }
state: { bucket: acme-terraform, prefix: prod }
deletionProtection: true
acknowledge: { prerequisite-unproved: the Secrets are made by another pipeline }

network:
  ranges: { nodes: 10.0.0.0/22, pods: 10.4.0.0/14, services: 10.8.0.0/20, controlPlane: 172.16.0.0/28 }
  reservedRanges: [192.168.0.0/16]
  egress: nat
  natAddresses: 2
  deletionProtection: false
  flowLogs: { sampling: 0.1, interval: 1m }
  nameservers: [192.168.63.10]
  forwardDomains: [corp.internal, "."]

cluster:
  mode: standard
  endpoint: public
  authorizedNetworks: [198.51.100.0/24, 203.0.113.7/32]
  auth: ephemeral-token
  releaseChannel: stable
  version: "1.34"
  gatewayApi: true
  securityGroup: gke-security-groups@acme.dev
  name: prod
  labels: { team: platform }
  maintenance:
    days: [sat, sun]
    start: "02:00"
    hours: 6
    exclusions: { sale: { start: 2030-11-20, end: "2030-12-01T06:00:00+02:00", blocks: minor-upgrades } }
  notifications: { enabled: true, topic: projects/acme-prod/topics/news, events: [upgrade] }
  registries: [europe-docker.pkg.dev/acme-prod/apps]
  nodeRoles: [roles/cloudtrace.agent]
  addOns:
    {
      gcsFuse: true,
      filestore: true,
      secretManager: true,
      configConnector: true,
      statefulHa: true,
      nodeLocalDns: false,
      httpLoadBalancing: true,
    }
  dns: { provider: cloud-dns, scope: vpc, domain: prod.internal }
  defaultSnat: false
  autoProvisioning:
    enabled: true
    limits: { cpu: 200, memory: 800Gi, nvidia-l4: 2 }
    minimums: { cpu: 4 }
    diskType: pd-balanced
    diskSizeGb: 50
    minCpuPlatform: Intel Skylake
    networkTags: [provisioned]
  autoscalingProfile: optimize-utilization
  verticalPodAutoscaling: true
  costAllocation: true
  backup:
    {
      enabled: true,
      schedule: "0 3 * * *",
      retainDays: 30,
      lockDays: 7,
      region: europe-west4,
      namespaces: [shop],
      secrets: true,
      volumes: false,
    }
  binaryAuthorization: true
  securityPosture: disabled
  confidentialNodes: false
  fleet: { project: acme-fleet }
  telemetry: { workloadLogs: false, managedPrometheus: true, metrics: [pod, kubelet] }
  overrides: { enable_intranode_visibility: true }
  controlPlane:
    logs: [apiserver, scheduler, controller-manager]
    metrics: [controller-manager]
    keys:
      secrets: projects/acme-keys/locations/europe-west1/keyRings/gke/cryptoKeys/secrets
      clusterCa: projects/acme-keys/locations/europe-west1/caPools/cluster
      etcdApiCa: projects/acme-keys/locations/europe-west1/caPools/etcd-api
      etcdPeerCa: projects/acme-keys/locations/europe-west1/caPools/etcd-peer
      aggregationCa: projects/acme-keys/locations/europe-west1/caPools/aggregation
      serviceAccountSigning: [projects/acme-keys/locations/europe-west1/keyRings/gke/cryptoKeys/sa/cryptoKeyVersions/1]
      serviceAccountVerification:
        [projects/acme-keys/locations/europe-west1/keyRings/gke/cryptoKeys/sa/cryptoKeyVersions/1]

nodePools:
  general: { machineType: e2-standard-4, minNodes: 1, maxNodes: 10 }
  platform:
    machineType: e2-standard-2
    labels: { example.com/role: platform, example.com/tier: "1" }
    taints: [{ key: dedicated, value: platform, effect: NoSchedule }, { key: calm, effect: PreferNoSchedule }]
    zones: [europe-west1-b, europe-west1-c]
    diskType: pd-ssd
    diskSizeGb: 50
    maxPodsPerNode: 32
    maxSurge: 0
    resourceLabels: { cost-center: platform }
    networkTags: [platform]
    bootDiskKey: projects/acme-keys/locations/europe-west1/keyRings/gke/cryptoKeys/disks
    imageStreaming: true
    gvnic: true
    serviceAccount: nodes@acme-prod.iam.gserviceaccount.com
    overrides: { node_config: { kubelet_config: { pod_pids_limit: 2048 } } }
  untrusted:
    { machineType: n2-standard-4, minNodes: 0, gvisor: true, localSsds: 1, upgrade: blue-green, reservation: none }
  shared-gpu:
    machineType: a2-highgpu-1g
    minNodes: 0
    gpu: { type: nvidia-tesla-a100, driver: latest, partition: 1g.5gb, sharing: { strategy: time-sharing, clients: 2 } }
  a-pool-of-arm-machines-with-a-long-key: { machineType: c4a-standard-4, minNodes: 0, spot: true }
  gpu: { machineType: n1-standard-8, minNodes: 0, gpu: { type: nvidia-tesla-t4, count: 2 } }

namespaces:
  tools: { deletionProtection: false }
  cert-manager: { isolation: true, podSecurity: restricted }
  shop:
    labels: { team: shop }
    annotations: { example.com/owner: "echo ${HOME}" }
    podSecurity: restricted
    quota: { requests.cpu: 20, requests.memory: 64Gi, limits.cpu: "40.5", pods: 1000 }
    defaultResources: { requests: { cpu: 0.1, memory: 128Mi }, limits: { cpu: 1000m, memory: 1.5Gi } }
    isolation: true
    access: { admin: [user:lead@acme.dev], edit: [group:shop@acme.dev, user:dev@acme.dev], view: [user:audit@acme.dev] }
    serviceAccounts:
      api:
        roles: [roles/cloudsql.client, roles/pubsub.viewer]
        grants:
          - { role: roles/storage.objectViewer, bucket: acme-assets }
          - { role: roles/secretmanager.secretAccessor, secret: projects/acme-vault/secrets/database }
          - { role: roles/pubsub.publisher, topic: orders }
          - { role: roles/pubsub.subscriber, subscription: refunds }
          - { role: roles/bigquery.jobUser, project: acme-analytics }
      worker: {}
      default: {}

certManager:
  enabled: true
  installer: helm
  version: v1.21.1
  chart: oci://europe-docker.pkg.dev/acme-prod/mirror/cert-manager
  imageRegistry: europe-docker.pkg.dev/acme-prod/mirror
  imagePullSecrets: [provided, { name: mirror, dockerConfigFile: ~/.docker/config.json }]
  scheduling: { nodePool: platform }
  controller: { replicas: 1 }
  cainjector: { replicas: 1 }
  startupapicheck: { resources: { requests: { cpu: 20m } } }
  solver: { scheduling: { nodePool: general } }
  webhook:
    replicas: 3
    resources: { requests: { cpu: 50m, memory: 64Mi } }
    scheduling:
      nodeSelector: { example.com/role: platform }
      tolerations: [{ key: dedicated, operator: Exists, effect: NoSchedule }]
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - {
                topologyKey: kubernetes.io/hostname,
                labelSelector: { matchLabels: { app.kubernetes.io/component: webhook } },
              }
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: { matchLabels: { app.kubernetes.io/component: webhook } }
  values: { global: { priorityClassName: system-cluster-critical } }

issuers:
  self: { selfSigned: {} }
  internal: { privateCa: { commonName: Acme Internal Root, duration: 43800h }, deletionProtection: true }
  corporate: { ca: { secretName: corporate-ca } }
  letsencrypt:
    acme:
      server: production
      email: ops@acme.dev
      solvers:
        - { cloudDns: { zone: acme-dev, project: acme-dns }, dnsZones: [acme.dev] }
        - { http01: { ingressClass: nginx }, dnsNames: [shop.partner.dev] }
        - { http01: { gateway: { name: web, namespace: shop, sectionName: http } } }
  step:
    acme:
      server: https://ca.corp.internal/acme/directory
      caBundle: "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n"
      solvers: [{ http01: { gateway: shop/web } }]

certificates:
  shop-tls: { namespace: shop, issuer: letsencrypt, dnsNames: [acme.dev, "*.acme.dev"] }
  partner: { namespace: shop, issuer: letsencrypt, dnsNames: [shop.partner.dev] }
  api:
    namespace: tools
    issuer: internal
    secretName: api-tls
    commonName: api.internal
    dnsNames: [api.internal]
    ipAddresses: [10.0.0.5]
    uris: [spiffe://acme.dev/api]
    duration: 720h
    renewBefore: 240h
    privateKey: { algorithm: ECDSA, size: 384, encoding: PKCS8, rotationPolicy: Always }
    usages: [server auth, client auth]
    isCA: false
