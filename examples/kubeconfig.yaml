# yaml-language-server: $schema=../platform.schema.json
# Any cluster, here one with no workers and no internet. cert-manager runs on the control plane.
name: management
existingCluster:
  kubeconfig: { path: ~/.kube/config, context: management }
  egress: none
  nodes:
    control-plane:
      count: 3
      labels: { node-role.kubernetes.io/control-plane: "" }
      taints: [{ key: node-role.kubernetes.io/control-plane, effect: NoSchedule }]

certManager:
  imageRegistry: registry.corp.internal/mirror
  imagePullSecrets: [{ name: mirror, dockerConfigFile: ~/.docker/mirror.json }]
  scheduling: { nodePool: control-plane }
