// Any DNS provider, in cert-manager's own fields.
import * as z from "zod";
import { under } from "../../core/findings/findings";
import { checked, exactlyOne, matching, optional, nonEmptyText as text } from "../../core/schema/building-blocks";
import { allOrNone, atMostOne, foreignFields, mapOf, requiring } from "../../core/schema/foreign-fields";
import { GkeClusterBase } from "../../google/cluster/gke-cluster-base";
import { secretKeyRef, serviceAccountRef } from "../fields";
import type { CloudDnsSolverOptions } from "../props";
import { cloudDnsSolver } from "./cloud-dns";
import type { SolverKind } from "./kind";

interface Dns01 {
  readonly cloudDNS?: {
    readonly project?: string;
    readonly hostedZoneName?: string;
    readonly serviceAccountSecretRef?: unknown;
  };
}

function azure(): z.ZodType {
  const identity = requiring(mapOf({ clientID: text, resourceID: text, tenantID: text }), "tenantID", "clientID");
  const fields = mapOf({
    ...{ "subscriptionID!": text, "resourceGroupName!": text, hostedZoneName: text },
    ...{ clientID: text, tenantID: text, clientSecretSecretRef: secretKeyRef() },
    managedIdentity: atMostOne(identity, "clientID", "resourceID"),
    environment: z.enum(["AzurePublicCloud", "AzureChinaCloud", "AzureGermanCloud", "AzureUSGovernmentCloud"]),
    zoneType: z.enum(["AzurePublicZone", "AzurePrivateZone"]),
  });
  return atMostOne(allOrNone(fields, "clientID", "tenantID", "clientSecretSecretRef"), "clientID", "managedIdentity");
}

function fields(): z.ZodType {
  const secret = secretKeyRef();
  const cloudflare = mapOf({ apiTokenSecretRef: secret, apiKeySecretRef: secret, email: text });
  const rfc2136 = mapOf({
    "nameserver!": matching(
      /^(\[[\da-fA-F:.]+\]|[-\w.]+)(:\d*)?$/,
      "HOST or HOST:PORT, with an IPv6 address in brackets",
    ),
    protocol: z.enum(["TCP", "UDP"]),
    tsigAlgorithm: checked(
      z.string(),
      (name) => !/^HMAC(MD5|SHA(1|256|512))$/i.test(name) && "Write HMACMD5, HMACSHA1, HMACSHA256 or HMACSHA512.",
    ),
    ...{ tsigKeyName: text, tsigSecretSecretRef: secret },
  });
  const route53 = mapOf({
    ...{ region: text, hostedZoneID: text, role: text },
    ...{ accessKeyID: text, accessKeyIDSecretRef: secret, secretAccessKeySecretRef: secret },
    auth: { "kubernetes!": { "serviceAccountRef!": serviceAccountRef() } },
  });
  const providers = {
    acmeDNS: { "host!": text, "accountSecretRef!": secret },
    akamai: {
      "serviceConsumerDomain!": text,
      ...{ "accessTokenSecretRef!": secret, "clientSecretSecretRef!": secret, "clientTokenSecretRef!": secret },
    },
    azureDNS: azure(),
    cloudDNS: { "project!": text, hostedZoneName: text, serviceAccountSecretRef: secret },
    cloudflare: requiring(exactlyOne(cloudflare, ["apiTokenSecretRef", "apiKeySecretRef"]), "apiKeySecretRef", "email"),
    digitalocean: { "tokenSecretRef!": secret },
    rfc2136: allOrNone(rfc2136, "tsigKeyName", "tsigSecretSecretRef"),
    route53: atMostOne(route53, "accessKeyID", "accessKeyIDSecretRef"),
    webhook: { "groupName!": text, "solverName!": text, config: z.unknown() },
  };
  return exactlyOne(mapOf({ ...providers, cnameStrategy: z.enum(["None", "Follow"]) }), Object.keys(providers));
}

/** Cloud DNS with no key of its own needs the identity that a `cloudDns` solver gets. */
function keyless({ cloudDNS }: Dns01): CloudDnsSolverOptions | undefined {
  if (!cloudDNS || cloudDNS.serviceAccountSecretRef) return undefined;
  return { project: cloudDNS.project, zone: cloudDNS.hostedZoneName };
}

export const dns01Solver: SolverKind<Dns01> = {
  schema: optional(
    foreignFields(fields),
    "Proves names through any DNS provider. It takes the fields of cert-manager's `dns01`, such as `cloudflare` or `route53`.",
  ),
  challenge: "dns01",
  spec: (dns01) => dns01,

  prepare(dns01, issuer) {
    const cloudDns = keyless(dns01);
    return cloudDns ? cloudDnsSolver.prepare(cloudDns, issuer) : [];
  },

  rules(dns01, issuer) {
    const cloudDns = keyless(dns01);
    // Elsewhere the controller may have been given an identity in ways that we cannot see.
    const isOurs = cloudDns && issuer.certManager.cluster instanceof GkeClusterBase;
    return isOurs ? under(["cloudDNS"], cloudDnsSolver.rules(cloudDns, issuer)) : [];
  },
};
