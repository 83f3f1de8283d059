# yaml-language-server: $schema=../platform.schema.json
# Let's Encrypt: a wildcard through Cloud DNS, and a single name through an Ingress.
name: web
project: my-project
location: europe-west1

namespaces:
  shop:
    podSecurity: restricted
    isolation: true
    quota: { requests.cpu: 20, requests.memory: 64Gi }

issuers:
  letsencrypt:
    acme:
      server: staging
      solvers:
        - { cloudDns: { zone: acme-dev, project: my-dns-project }, dnsZones: [acme.dev] }
        - { http01: { ingressClass: nginx } }

certificates:
  wildcard: { namespace: shop, issuer: letsencrypt, dnsNames: [acme.dev, "*.acme.dev"] }
  partner: { namespace: shop, issuer: letsencrypt, dnsNames: [shop.partner.dev] }
