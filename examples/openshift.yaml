# yaml-language-server: $schema=../platform.schema.json
# Red Hat's operator is installed already. This moves its pods to the infrastructure nodes.
name: openshift
existingCluster:
  kubeconfig: { path: ~/.kube/config, context: openshift }
  nodes:
    infra:
      count: 3
      labels: { node-role.kubernetes.io/infra: "" }
      taints: [{ key: node-role.kubernetes.io/infra, effect: NoSchedule }]
    workers: { count: 6, labels: { node-role.kubernetes.io/worker: "" } }

certManager:
  installer: openshift-operator
  operatorVersion: "1.18"
  scheduling: { nodePool: infra }
  webhook: { replicas: 3, resources: { requests: { cpu: 50m } } }

namespaces:
  shop: {}
issuers:
  internal: { privateCa: {} }
certificates:
  shop-tls: { namespace: shop, issuer: internal, dnsNames: [shop.internal] }
