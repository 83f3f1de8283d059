apiVersion: v2
name: crd-wait
description: Installs nothing, and returns once the cluster has the given CRDs.
version: 1.0.0
