import { finding } from "../../../core/findings/findings";
import { atSynth, defaulted, keyOf, onChange, optional } from "../../../core/schema/building-blocks";
import { objectName } from "../../../kubernetes/schema";
import type { ClusterSetting, LastingKeys } from "../setting";

const PROVIDERS = { "kube-dns": "KUBE_DNS", "cloud-dns": "CLOUD_DNS" };
const SCOPES = { cluster: "CLUSTER_SCOPE", vpc: "VPC_SCOPE" };

export const dnsSetting: ClusterSetting = {
  keys: {
    "dns.provider": onChange(
      "new nodes",
      optional(
        atSynth(keyOf(PROVIDERS)),
        "What answers the pods' DNS queries.",
        "kube-dns, and Cloud DNS with Autopilot",
      ),
      "Every pool gets them. Removing the key stops the plan, since the provider cannot do that.",
    ),
    "dns.scope": onChange(
      "stops at plan",
      defaulted(
        atSynth(keyOf(SCOPES)),
        "Who can resolve the Services' names in Cloud DNS: the cluster, or the whole VPC.",
        "cluster",
      ),
    ),
    "dns.domain": onChange(
      "stops at plan",
      optional(
        objectName,
        "The suffix of the Services' names in Cloud DNS. The scope `vpc` needs one.",
        "cluster.local",
      ),
    ),
  },

  attributes: {
    "dns_config.cluster_dns": "dns.provider",
    "dns_config.cluster_dns_scope": "dns.scope",
    "dns_config.cluster_dns_domain": "dns.domain",
  },

  terraform({ dns }) {
    if (!dns?.provider) return {};
    const ofCloudDns = dns.provider === "cloud-dns" && {
      clusterDnsScope: SCOPES[dns.scope],
      clusterDnsDomain: dns.domain,
    };
    return { dnsConfig: { clusterDns: PROVIDERS[dns.provider], ...ofCloudDns } };
  },

  // Without its block the provider sends an empty update, which GKE refuses.
  lasting: ({ mode }): LastingKeys =>
    mode === "autopilot" ? {} : { "dns.provider": { off: "kube-dns", mustStay: true } },

  // A node keeps the resolver that it was created with.
  nodeKind: ({ dns }) => (dns?.provider === "cloud-dns" ? " with Cloud DNS" : ""),

  needs: ({ dns }, cluster) => (dns?.provider === "cloud-dns" ? [cluster.requireApi("dns")] : []),

  *rules({ dns, mode }) {
    if (!dns) return;
    const { provider, scope, domain } = dns;
    if (provider === "kube-dns" && mode === "autopilot") {
      yield finding("autopilot", ["dns", "provider"], "Autopilot always uses Cloud DNS. Write `provider: cloud-dns`.");
    } else if (provider !== "cloud-dns" && (scope === "vpc" || domain !== undefined)) {
      const key = scope === "vpc" ? "scope" : "domain";
      yield finding(
        "conflicting-settings",
        ["dns", key],
        `Only Cloud DNS has a ${key}. Write \`provider: cloud-dns\`.`,
      );
    } else if (scope === "vpc" && (domain ?? "cluster.local") === "cluster.local") {
      const message =
        "A cluster whose names the whole VPC resolves needs a domain of its own. Write one, such as `domain: prod.internal`.";
      yield finding("gke-refuses", ["dns", "scope"], message);
    }
  },
};
