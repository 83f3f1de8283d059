# yaml-language-server: $schema=../platform.schema.json
# Autopilot makes nodes with a label and a taint for pods that select the one and tolerate the other.
name: autopilot
project: my-project
location: europe-west1

cluster: { mode: autopilot }

certManager:
  scheduling:
    nodeSelector: { example.com/role: platform }
    tolerations: [{ key: example.com/role, value: platform, effect: NoSchedule }]
