name: adopted
project: acme-legacy
location: europe-west1
network:
  existing: { network: default, subnetwork: default, podRange: pods }
cluster: { asFound: true }
nodePools:
  general: { asFound: true }
namespaces:
  shop: { podSecurity: none, quota: { pods: 10 }, quotaName: limits }
certManager: { asFound: true, releaseName: certs }
issuers:
  own: { asFound: true, selfSigned: {} }
certificates:
  web: { namespace: shop, issuer: own, commonName: web, dnsNames: [web.internal] }
adopt:
  cluster: true
  nodePools: { general: default-pool }
  namespaces: [shop]
  certManager: true
  issuers: [own]
  certificates: [web]
