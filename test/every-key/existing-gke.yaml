name: existing
existingCluster:
  gke: { project: acme-prod, location: europe-west1, name: prod, mode: standard, endpoint: dns, auth: gcloud-plugin }
  egress: nat
  nodes:
    workers: { count: 3, allocatable: { cpu: 3500m } }
    infra:
      count: 2
      labels: { example.com/role: infra }
      taints: [{ key: dedicated, value: infra, effect: NoSchedule }]
