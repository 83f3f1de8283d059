# yaml-language-server: $schema=../platform.schema.json
# From an empty project to HTTPS: a Gateway with its address, its DNS records and certificates from Let's Encrypt.
# The zone acme-dev must exist in Cloud DNS, and the domain must be delegated to it.
name: web
project: my-project
location: europe-west1

namespaces:
  shop:
    podSecurity: restricted
    isolation: true
    quota: { requests.cpu: 20, requests.memory: 64Gi }

issuers:
  # No browser trusts the staging server. Once this works, add an issuer with `server: production` and name it below.
  letsencrypt:
    acme:
      server: staging
      solvers:
        - { http01: { gateway: public } }
        - { cloudDns: { zone: acme-dev }, dnsZones: [apps.acme.dev] } # A wildcard needs DNS.

certificates:
  shop-tls: { namespace: shop, issuer: letsencrypt, dnsNames: [acme.dev, www.acme.dev] }
  wildcard: { namespace: shop, issuer: letsencrypt, dnsNames: ["*.apps.acme.dev"] }

gateways:
  public:
    namespace: shop
    certificates: [shop-tls, wildcard]
    dns: { zone: acme-dev }

alerts: { certificates: {} }
