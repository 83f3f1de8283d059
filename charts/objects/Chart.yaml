apiVersion: v2
name: objects
description: Applies the Kubernetes objects that it is given as values.
version: 1.0.0
