apiVersion: v2
name: kinds
description: Is never installed. Its notes list the given kinds that the cluster does not serve.
version: 1.0.0
