apiVersion: v2
name: cert-manager
description: An outline of cert-manager for the sandbox, with its four workloads and with CRDs that accept anything.
version: v0.0.0
