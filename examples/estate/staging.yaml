extends: base.yaml
name: staging
project: acme-staging
labels: { env: staging }
network: { natAddresses: 1 }
