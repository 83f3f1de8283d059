# The sandbox's programs. It installs them once, into the user's cache.
channels: [conda-forge]
dependencies:
  - etcd=3.4.16
  - kubernetes-client=1.34.3
  - kubernetes-helm=4.2.0
  - kubernetes-server=1.34.3
  - opentofu=1.11.5
  - terraform=1.15.5
  - terraform-provider-google=7.33.0
  - terraform-provider-helm=3.1.1
  - terraform-provider-kubernetes=2.38.0
# One environment holds one version of a package. This goes into a second, when a stack pins google 6.x.
x-google-6:
  - terraform-provider-google=6.49.2
# These act on nothing outside Terraform. They go into a third environment, when a stack uses one of them.
x-local-providers:
  - terraform-provider-null=3.3.0
  - terraform-provider-random=3.9.0
  - terraform-provider-time=0.14.0
  - terraform-provider-tls=4.3.0
