// The API's own types, under the names that Kubernetes' clients have for them.
import type { ObjectMeta } from "kubernetes-types/meta/v1";

export type { ValidatingWebhookConfiguration as V1ValidatingWebhookConfiguration } from "kubernetes-types/admissionregistration/v1";
export type { Deployment as V1Deployment } from "kubernetes-types/apps/v1";
export type {
  Event as CoreV1Event,
  Namespace as V1Namespace,
  Node as V1Node,
  Pod as V1Pod,
  PodSpec as V1PodSpec,
  PodStatus as V1PodStatus,
} from "kubernetes-types/core/v1";
export type { EndpointSlice as V1EndpointSlice } from "kubernetes-types/discovery/v1";

export interface KubernetesObject {
  apiVersion?: string;
  kind?: string;
  metadata?: ObjectMeta;
}
