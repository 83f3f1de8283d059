# yaml-language-server: $schema=../platform.schema.json
# trust-manager beside cert-manager, on the platform's pool. It hands the private CA's root to the teams that ask for it.
name: trust
project: my-project
location: europe-west1

nodePools:
  general: {}
  platform:
    machineType: e2-standard-2
    taints: [{ key: dedicated, value: platform, effect: NoSchedule }]

namespaces:
  shop: { labels: { trust: internal } }

certManager:
  scheduling: { nodePool: platform }

issuers:
  internal: { privateCa: {} }

charts:
  trust-manager:
    chart: oci://quay.io/jetstack/charts/trust-manager
    version: v0.24.0
    namespace: cert-manager
    scheduling: { nodePool: platform }
    values:
      app: { webhook: { port: 10250 } } # GKE's control plane may call pods on 443 and 10250 alone.

objects:
  bundles:
    - apiVersion: trust.cert-manager.io/v1alpha1
      kind: Bundle
      metadata: { name: internal-roots }
      spec:
        sources:
          - useDefaultCAs: true
          - secret: { name: internal-root-ca, key: ca.crt }
        target:
          configMap: { key: ca-certificates.crt }
          namespaceSelector: { matchLabels: { trust: internal } }
