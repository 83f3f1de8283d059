export { CertificateAlerts, type CertificateAlertsProps } from "./cert-manager/alerts/certificate-alerts";
export { CertManager, type CertManagerProps } from "./cert-manager/cert-manager";
export { Certificate, type CertificateProps } from "./cert-manager/certificates/certificate";
export type { Component } from "./cert-manager/components";
export { Gateway, type GatewayProps } from "./cert-manager/gateways/gateway";
export type { Image } from "./cert-manager/install/images";
export type { ICertManager, IIssuer } from "./cert-manager/interfaces";
export { Issuer, type IssuerIdentity, type IssuerProps, type IssuerScope } from "./cert-manager/issuers/issuer";
export { Namespace } from "./cert-manager/namespace";
export type * from "./cert-manager/props";
export type { Acknowledgement } from "./core/findings/acknowledgements";
export type { RuleCode } from "./core/findings/codes";
export type { Finding, LocatedFinding, Path } from "./core/findings/findings";
export { acknowledge, type ConstructFinding, findingsOf } from "./core/findings/rules";
export type { OneOf } from "./core/one-of";
export type { Dependency } from "./core/terraform/dependencies";
export { ExistingGkeCluster, type ExistingGkeClusterProps } from "./google/cluster/existing-gke-cluster";
export { GkeCluster, type GkeClusterProps } from "./google/cluster/gke-cluster";
export type { GkeClusterBase, GkeClusterIdentity } from "./google/cluster/gke-cluster-base";
export type { ClusterResource, IGkeCluster } from "./google/cluster/gke-cluster-interface";
export { WorkloadIdentity, type WorkloadIdentityProps } from "./google/iam/workload-identity";
export { Network, type NetworkProps } from "./google/network/network";
export type { NodePool } from "./google/node-pool/node-pool";
export type * from "./google/props";
export { Secret, type SecretProps } from "./google/secret/secret";
export type { ICluster, IWorkloadIdentity, WorkloadIdentityOptions } from "./kubernetes/cluster/cluster";
export { ClusterAccess, type IAccessible } from "./kubernetes/cluster/cluster-access";
export {
  KubeconfigCluster,
  type KubeconfigClusterProps,
  type ProtectionOptions,
} from "./kubernetes/cluster/kubeconfig-cluster";
export { CustomObjects, type CustomObjectsProps, type KubernetesObject } from "./kubernetes/helm/custom-objects";
export { HelmChart, type HelmChartProps } from "./kubernetes/helm/helm-chart";
export type { NamespaceBase, NamespaceProps } from "./kubernetes/namespace/namespace";
export type { InNamespace } from "./kubernetes/namespace/target-namespace";
export type * from "./kubernetes/props";
export type { INodePool } from "./kubernetes/scheduling/node-pool";
export type { Placement } from "./kubernetes/scheduling/placement";
export { type LoadedPlatforms, loadPlatforms, readPlatforms } from "./platform/file/load";
export type { OwnClusterMembers, PlatformCluster } from "./platform/platform-cluster";
export type * from "./platform/props";
export { PlatformStack } from "./platform/stack";
