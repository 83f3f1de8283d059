global: {}
crds: { enabled: false, keep: true }
nodeSelector: &linux { kubernetes.io/os: linux }
webhook: { nodeSelector: *linux }
cainjector: { enabled: true, nodeSelector: *linux }
startupapicheck: { enabled: true, nodeSelector: *linux, jobAnnotations: { helm.sh/hook: post-install } }
