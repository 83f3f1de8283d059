import type { ContainerCluster } from "@cdktf/provider-google/lib/container-cluster";
import type { DataGoogleContainerCluster } from "@cdktf/provider-google/lib/data-google-container-cluster";
import { Fn, Op, propertyAccess, Token } from "cdktf";
import type { Endpoint } from "./cluster-options";

export type ClusterResource = ContainerCluster | DataGoogleContainerCluster;

/**
 * Where a cluster answers, and whom to trust there. An IP endpoint is signed by the cluster's CA, which GKE reports in
 * base64. The DNS endpoint is publicly signed, so that CA would fail on it. Without `endpoint`, Terraform chooses.
 */
export function addressOf(cluster: ClusterResource, endpoint?: Endpoint): { host: string; caCertificate?: string } {
  const read = (attribute: string, ...path: (string | number)[]): string =>
    Token.asString(propertyAccess(cluster.interpolationForAttribute(attribute), path));
  const endpoints = (kind: string, key: string): string => read("control_plane_endpoints_config", 0, kind, 0, key);
  const dnsName = endpoints("dns_endpoint_config", "endpoint");
  const caCertificate = Fn.base64decode(read("master_auth", 0, "cluster_ca_certificate"));

  if (endpoint === "dns") return { host: `https://${dnsName}` };
  if (endpoint === "private") {
    return { host: `https://${read("private_cluster_config", 0, "private_endpoint")}`, caCertificate };
  }
  if (endpoint === "public") return { host: `https://${cluster.endpoint}`, caCertificate };
  const byDns = Op.or(
    Fn.try([endpoints("dns_endpoint_config", "allow_external_traffic"), false]),
    Op.eq(cluster.endpoint, Fn.try([dnsName, ""])),
  );
  return {
    host: `https://${Token.asString(Fn.conditional(byDns, dnsName, cluster.endpoint))}`,
    caCertificate: Token.asString(Fn.conditional(byDns, "", caCertificate)),
  };
}
