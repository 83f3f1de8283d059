import { Fn, Op, propertyAccess, ref, type TerraformDataSource, Token } from "cdktf";
import { encodeArgument } from "../../core/terraform/text";
import type { ClusterOptions } from "../props";
import type { ClusterResource } from "./gke-cluster-interface";

export interface Address {
  readonly host: string;
  readonly caCertificate?: string;
}

/**
 * Where a cluster answers, and whom to trust there. An IP endpoint is signed by the cluster's CA, which GKE reports in
 * base64. The DNS endpoint is publicly signed, so that CA would fail on it. Without `endpoint`, Terraform chooses.
 */
export function addressOf(
  cluster: ClusterResource | TerraformDataSource,
  endpoint?: ClusterOptions["endpoint"],
): Address {
  const read = (attribute: string, ...path: (string | number)[]): string =>
    Token.asString(propertyAccess(cluster.interpolationForAttribute(attribute), path));
  const endpoints = (kind: string, key: string): string => read("control_plane_endpoints_config", 0, kind, 0, key);
  const ip = cluster.getStringAttribute("endpoint");
  const dnsName = endpoints("dns_endpoint_config", "endpoint");
  const caCertificate = Fn.base64decode(read("master_auth", 0, "cluster_ca_certificate"));

  if (endpoint === "dns") return { host: `https://${dnsName}` };
  if (endpoint === "private") {
    return { host: `https://${read("private_cluster_config", 0, "private_endpoint")}`, caCertificate };
  }
  if (endpoint === "public") return { host: `https://${ip}`, caCertificate };
  const byDns = Op.or(
    Fn.try([endpoints("dns_endpoint_config", "allow_external_traffic"), false]),
    Op.eq(ip, Fn.try([dnsName, ""])),
  );
  return {
    host: `https://${Token.asString(Fn.conditional(byDns, dnsName, ip))}`,
    caCertificate: Token.asString(Fn.conditional(byDns, "", caCertificate)),
  };
}

/** A plan must go through an endpoint that is open now. The apply changes the cluster first, and takes the new one. */
export function duringChange(now: Address, wanted: Address): Address {
  const choose = (inPlan: string = "", inApply: string = ""): string =>
    Token.asString(Fn.conditional(ref("terraform.applying"), encodeArgument(inApply), encodeArgument(inPlan)));
  return { host: choose(now.host, wanted.host), caCertificate: choose(now.caCertificate, wanted.caCertificate) };
}
