# yaml-language-server: $schema=../platform.schema.json
# A zonal cluster in a subnet of a Shared VPC, with the control plane's logs and your own key for Secrets.
name: shared-vpc
project: my-project
location: europe-west1-b
state: { bucket: my-terraform-state }

network:
  existing: { project: my-host-project, network: shared, subnetwork: gke, podRange: gke-pods }

cluster:
  controlPlane:
    logs: [apiserver, scheduler, controller-manager]
    metrics: [apiserver]
    keys:
      secrets: projects/my-project/locations/europe-west1/keyRings/gke/cryptoKeys/secrets
