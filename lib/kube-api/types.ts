export type {
  CoreV1Event,
  KubernetesObject,
  V1Deployment,
  V1EndpointSlice,
  V1ValidatingWebhookConfiguration,
  V1Namespace,
  V1Node,
  V1Pod,
  V1PodSpec,
  V1PodStatus,
} from "@kubernetes/client-node" with { "resolution-mode": "import" };
