# yaml-language-server: $schema=../platform.schema.json
# The nodes have no route to the internet. Terraform comes in through the DNS endpoint, which IAM guards.
# Copy the images first: gke-platform images examples/air-gapped.yaml
name: air-gapped
project: my-project
location: europe-west1

network:
  egress: none
  reservedRanges: [192.168.0.0/16]
  nameservers: [192.168.63.10, 192.168.63.11]
  forwardDomains: [corp.internal]

certManager:
  imageRegistry: europe-docker.pkg.dev/my-project/mirror
  chart: oci://europe-docker.pkg.dev/my-project/mirror/charts/cert-manager

issuers:
  internal: { privateCa: {} }
