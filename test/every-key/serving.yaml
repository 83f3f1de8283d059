# Every key of issuers, certificates, gateways, alerts, charts and objects that standard.yaml does not have.
name: serving
project: acme-prod
location: europe-west1
network: { ranges: { proxies: 10.0.8.0/23 } }

namespaces:
  default: { existing: true, secrets: { note: { text: { file: secret.txt } } } }
  edge: {}
  tools: {}
  shop:
    isolation: true
    secrets: { keystore: { password: { file: secret.txt } } }
  certs:
    isolation: true
    serviceAccounts: { vault: {} }
    secrets:
      cloudflare: { token: { secretManager: projects/acme-prod/secrets/cloudflare } }
      zerossl: { hmac: { secretManager: zerossl/versions/2 }, account: { file: secret.txt } }
      venafi: { api-key: { file: secret.txt } }

certManager: { namespace: certs }

issuers:
  zerossl:
    acme:
      server: https://acme.zerossl.com/v2/DV90
      externalAccountBinding: { keyID: abc, keySecretRef: { name: zerossl, key: hmac }, keyAlgorithm: HS256 }
      accountSecretName: zerossl
      accountSecretKey: account
      disableAccountKeyGeneration: true
      skipTLSVerify: false
      profile: classic
      preferredChain: USERTrust RSA Certification Authority
      enableDurationFeature: true
      solvers:
        - dns01: { cloudflare: { apiTokenSecretRef: { name: cloudflare, key: token } } }
          matchLabels: { dns: cloudflare }
          waitInsteadOfSelfCheck: 2m
        - { cloudDns: {}, dnsZones: [acme.io] }
        - { http01: { ingress: { name: legacy } }, dnsNames: [old.acme.dev] }
        - { http01: { gatewayHTTPRoute: { parentRefs: [{ name: public }], labels: { team: edge } } } }
  shop-ca: { name: team, namespace: shop, selfSigned: { crlDistributionPoints: [http://crl.acme.dev/team.crl] } }
  given:
    namespace: edge
    ca:
      secretName: intermediate
      crlDistributionPoints: [http://crl.acme.dev/ca.crl]
      ocspServers: [http://ocsp.acme.dev]
      issuingCertificateURLs: [http://pki.acme.dev/ca.crt]
  vault:
    vault:
      server: https://vault.corp.internal
      path: pki/sign/web
      auth: { kubernetes: { role: issuer, serviceAccountRef: { name: vault } } }
  venafi: { venafi: { zone: Web\Default, cloud: { apiTokenSecretRef: { name: venafi, key: api-key } } } }
  corporate: { existing: { kind: GoogleCASClusterIssuer, group: cas-issuer.jetstack.io } }

certificates:
  shop-tls: { name: tls, namespace: shop, issuer: zerossl, dnsNames: [shop.acme.dev] }
  edge-tls: { name: tls, namespace: edge, issuer: zerossl, dnsNames: ["*.acme.dev"], labels: { dns: cloudflare } }
  intermediate:
    namespace: edge
    issuer: corporate
    literalSubject: CN=Edge CA,O=Acme
    isCA: true
    nameConstraints: { critical: true, permitted: { dnsDomains: [acme.internal] } }
  client:
    namespace: shop
    issuer: shop-ca
    annotations: { example.com/owner: shop }
    dnsNames: [shop.acme.internal]
    emailAddresses: [shop@acme.dev]
    otherNames: [{ oid: 1.3.6.1.4.1.311.20.2.3, utf8Value: shop@acme.dev }]
    subject: { organizations: [Acme], countries: [NO] }
    secretTemplate: { labels: { team: shop } }
    keystores: { pkcs12: { create: true, passwordSecretRef: { name: keystore, key: password } } }
    additionalOutputFormats: [{ type: CombinedPEM }]
    renewBeforePercentage: 40
    renewal: { policy: RenewBefore, windows: [{ cron: 0 3 * * *, windowDuration: 2h, timezone: Europe/Oslo }] }
    signatureAlgorithm: SHA384WithRSA
    encodeUsagesInRequest: false
    revisionHistoryLimit: 3

gateways:
  public:
    namespace: edge
    certificates: [edge-tls, shop-tls]
    routesFrom: [shop]
    dns: { zone: acme-dev, project: acme-dns, names: [shop.acme.dev, "*.acme.dev"], overwrite: false }
    deletionProtection: false
  inside: { namespace: shop, certificates: [client], class: gke-l7-rilb }

alerts:
  certificates: { channels: [projects/acme-prod/notificationChannels/123], afterMinutes: 45 }

charts:
  first: { chart: oci://ghcr.io/acme/charts/first, version: 1.0.0, namespace: tools }
  second:
    chart: second
    repository: https://charts.acme.dev
    version: 2.0.0
    namespace: tools
    after: [first]
    values: { server: { replicas: 2 } }
    scheduling: { nodePool: general }
    schedulingAt: [server]
    workloads: { server: { replicas: 2, resources: { requests: { cpu: 1 }, limits: { cpu: 2 } }, labels: { app: a } } }
    images: [europe-docker.pkg.dev/acme-prod/apps/second:2]
    imagePullSecrets: [{ name: registry, dockerConfigFile: secret.txt }]
    timeoutSeconds: 600

objects:
  priorities:
    - { apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: { name: platform-high }, value: 1000 }
