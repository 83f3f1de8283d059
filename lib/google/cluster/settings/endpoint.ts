import * as z from "zod";
import { finding, type Findings } from "../../../core/findings/findings";
import { known, knownItems, type View } from "../../../core/findings/view";
import { atSynth, defaulted, onChange, optional } from "../../../core/schema/building-blocks";
import { sameStack } from "../../../core/terraform/dependencies";
import { mapBlocks } from "../../../core/terraform/tokens";
import { DOCUMENTATION_RANGES, enclosing, isPublic, parseCidr } from "../../network/cidr";
import type { ClusterSettings } from "../../props";
import { cidr } from "../../schema";
import type { ClusterSetting } from "../setting";

const MOST_AUTHORIZED_NETWORKS = 100;
const NETWORKS_PATH = ["authorizedNetworks"];

export const endpointKind = atSynth(z.enum(["dns", "public", "private"]));

function* authorizedRangeFindings({ endpoint, authorizedNetworks }: View<ClusterSettings>): Findings {
  let internal = 0;
  for (const [index, text] of knownItems(authorizedNetworks)) {
    const [range, path] = [parseCidr(text), [...NETWORKS_PATH, index]];
    if (!range) continue;
    if (enclosing(range, DOCUMENTATION_RANGES)) {
      const message = `${text} is an example range. Before a real deploy, write the one where Terraform runs.`;
      yield finding("authorized-networks-doubtful", path, message);
    } else if (!isPublic(text)) {
      internal++;
    } else if (endpoint === "private") {
      const message = `The private endpoint takes only internal ranges, and ${text} is public. Write \`endpoint: public\`, or an internal range.`;
      yield finding("authorized-networks", path, message);
    } else if (range.prefix === 0) {
      const message = `${text} opens the API server to the whole internet. Write the range where Terraform runs.`;
      yield finding("authorized-networks-doubtful", path, message);
    }
  }
  if (endpoint === "public" && internal > 0 && internal === known(authorizedNetworks)?.length) {
    const message =
      "No internal address reaches the public endpoint. Add the public address that Terraform calls from.";
    yield finding("authorized-networks-doubtful", NETWORKS_PATH, message);
  }
}

export const endpointSetting: ClusterSetting = {
  keys: {
    endpoint: onChange(
      "in place",
      defaulted(
        endpointKind,
        "How Terraform and kubectl connect: by a DNS name that IAM guards, or by a public or a private address.",
        "dns",
      ),
      "The plan goes through the old endpoint, and the apply through the new one.",
    ),
    authorizedNetworks: onChange(
      "in place",
      optional(
        z.array(cidr),
        "The address ranges that may connect, such as where Terraform runs. `public` and `private` need it.",
      ),
    ),
  },

  attributes: {
    "control_plane_endpoints_config.dns_endpoint_config.allow_external_traffic": "endpoint",
    "control_plane_endpoints_config.ip_endpoints_config": "endpoint",
    "private_cluster_config.enable_private_endpoint": "endpoint",
    "master_authorized_networks_config.cidr_blocks": "authorizedNetworks",
  },

  terraform({ endpoint, authorizedNetworks = [] }) {
    const byDns = endpoint === "dns";
    const cidrBlocks = mapBlocks(authorizedNetworks, (cidrBlock) => ({ cidrBlock }));
    return {
      controlPlaneEndpointsConfig: {
        dnsEndpointConfig: { allowExternalTraffic: byDns },
        ipEndpointsConfig: { enabled: !byDns },
      },
      privateClusterConfig: {
        enablePrivateEndpoint: endpoint !== "public",
        // Left out, this would stay on after a change from `private` to `public`.
        masterGlobalAccessConfig: byDns ? undefined : { enabled: endpoint === "private" },
      },
      masterAuthorizedNetworksConfig: byDns ? undefined : { gcpPublicCidrsAccessEnabled: false, cidrBlocks },
    };
  },

  // With the IP endpoints off the provider never sends this, so it could never mend a difference.
  ignoreChanges: ({ endpoint }) => (endpoint === "dns" ? ["private_cluster_config[0].enable_private_endpoint"] : []),

  *rules(settings, cluster) {
    const { endpoint, authorizedNetworks = [] } = settings;
    const count = known(authorizedNetworks)?.length;
    if (endpoint === "dns") {
      const message = "IAM guards the DNS endpoint, and addresses do not. Remove this, or write `endpoint: public`.";
      if (count !== 0) yield finding("no-effect", NETWORKS_PATH, message);
      return;
    }
    if (count === 0) {
      const why = `With \`endpoint: ${String(endpoint)}\`, Terraform would be shut out once the cluster is built.`;
      const remedy = "Write `authorizedNetworks` with the range where it runs, or `endpoint: dns`.";
      yield finding("authorized-networks", ["endpoint"], `${why} ${remedy}`);
    } else if (new Set(known(authorizedNetworks)).size > MOST_AUTHORIZED_NETWORKS) {
      yield finding(
        "authorized-networks",
        NETWORKS_PATH,
        `GKE takes at most ${MOST_AUTHORIZED_NETWORKS}. Merge some ranges.`,
      );
    }
    yield* authorizedRangeFindings(settings);
    if (endpoint === "private" && cluster.network.vpc && sameStack(cluster.network, cluster)) {
      const why = "Terraform has no route to the private endpoint of a new VPC, so a first deploy cannot finish.";
      const remedy = "Write `endpoint: dns` until the VPC is connected to yours, or use `network.existing`.";
      yield finding("private-endpoint-unrouted", ["endpoint"], `${why} ${remedy}`);
    }
  },
};
