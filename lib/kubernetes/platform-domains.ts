// Any cluster that a kubeconfig reaches may be a cloud's, so these are known here. Nothing else in this layer names one.

/** Platforms label nodes under these domains without being asked. */
export const NODE_LABEL_DOMAINS = ["cloud.google.com", "gke.io", "openshift.io", "amazonaws.com", "azure.com"];

/** Platforms write these onto namespaces and service accounts. Terraform must neither show nor remove them. */
export const PLATFORM_METADATA = ["^([^/]+\\.)?(openshift\\.io|gke\\.io|cloud\\.google\\.com|operatorframework\\.io)/"];
