import { ComputeNetwork } from "@cdktf/provider-google/lib/compute-network";
import { ComputeRoute } from "@cdktf/provider-google/lib/compute-route";
import { ComputeRouter } from "@cdktf/provider-google/lib/compute-router";
import { ComputeRouterNat } from "@cdktf/provider-google/lib/compute-router-nat";
import { ComputeSubnetwork, type ComputeSubnetworkLogConfig } from "@cdktf/provider-google/lib/compute-subnetwork";
import { Fn, type TerraformResource } from "cdktf";
import { Construct } from "constructs";
import { addRules } from "../../core/findings/rules";
import { viewOf } from "../../core/findings/view";
import { checkProps } from "../../core/schema/shape";
import { Memory } from "../../core/terraform/memory";
import { encodeArgument } from "../../core/terraform/text";
import { isToken, translate } from "../../core/terraform/tokens";
import { PROTECTED_BY_DEFAULT } from "../../kubernetes/cluster/schema";
import { regionOf } from "../catalog/location";
import { forgetSharedGrants } from "../iam/shared-grant";
import { requireApi } from "../project-api";
import type { FlowLogOptions, NetworkOptions, NetworkRanges } from "../props";
import { clusterName, location, project, resourceLabels } from "../schema";
import { NetworkDns, PRIVATE_GOOGLE_RANGE } from "./dns";
import { natAddressesOf } from "./nat-addresses";
import { networkFindings } from "./rules";
import { FLOW_LOG_INTERVALS, networkOptions, rangesOf } from "./schema";
import { grantSharedVpc } from "./shared-vpc";

const networkProps = networkOptions.extend({ name: clusterName, project, location, labels: resourceLabels.optional() });

export interface NetworkProps extends NetworkOptions {
  /** The name of the VPC, its subnet and its router. */
  readonly name: string;
  /** The project of the cluster that will use it. */
  readonly project: string;
  /** A region, or a zone in it. */
  readonly location: string;
  /**
   * Google Cloud labels of its DNS zones and its addresses.
   *
   * @default none
   */
  readonly labels?: Readonly<Record<string, string>>;
}

/** The provider refuses a NAT whose name is one letter. */
function natName(name: string): string {
  return isToken(name) ? Fn.replace(encodeArgument(name), "/^(.)$/", "$1-nat") : name.replace(/^.$/, "$&-nat");
}

function flowLogConfig({ sampling, interval }: FlowLogOptions): ComputeSubnetworkLogConfig {
  const aggregationInterval = interval && `INTERVAL_${translate(FLOW_LOG_INTERVALS, interval)}`;
  return { flowSampling: sampling, aggregationInterval, metadata: "INCLUDE_ALL_METADATA" };
}

/** The network of one GKE cluster: a new VPC, or an existing one with the rights that Shared VPC needs. */
export class Network extends Construct {
  /** The VPC, as `projects/P/global/networks/NAME`. */
  readonly networkId: string;
  /** The subnet, as `projects/P/regions/REGION/subnetworks/NAME`. */
  readonly subnetworkId: string;
  /** The name of the subnet's secondary range for pods. Nothing if GKE makes that. */
  readonly podRangeName?: string;
  /** The name of its secondary range for Services. Nothing if GKE manages that. */
  readonly serviceRangeName?: string;
  /** Its address ranges. Unknown for an existing network. */
  readonly ranges?: NetworkRanges & Required<Omit<NetworkRanges, "controlPlane" | "proxies">>;
  /** @internal Also those that GKE is to make on an existing network. */
  readonly knownRanges: NetworkRanges;
  /** The fixed addresses of its NAT. */
  readonly natAddresses: string[] = [];
  /** Whether nodes reach the internet. Unknown for an existing network, unless `egress` says. */
  readonly internet?: boolean;
  /** All that must exist before a node starts. */
  readonly dependencies: TerraformResource[] = [];
  /** The VPC, unless it existed already. */
  readonly vpc?: ComputeNetwork;
  /** The subnet, unless it existed already. */
  readonly subnet?: ComputeSubnetwork;
  /** The subnet for the proxies of regional load balancers, if `ranges.proxies` asks for it. */
  readonly proxySubnet?: ComputeSubnetwork;
  /** @internal */
  readonly api: TerraformResource;
  /** The router of the NAT, if there is one. */
  readonly router?: ComputeRouter;
  /** The NAT of a new network that has egress. */
  readonly nat?: ComputeRouterNat;

  constructor(scope: Construct, id: string, props: NetworkProps) {
    super(scope, id);
    checkProps(this, networkProps, props);
    const { name, project, existing, egress, flowLogs, labels } = props;
    this.knownRanges = rangesOf(props);
    addRules(this, () => networkFindings(viewOf(props), this.knownRanges, project));
    const region = regionOf(props.location);
    const api = (this.api = requireApi(this, project, "compute"));
    this.dependencies.push(api);

    forgetSharedGrants(this, {
      "host-agent-user": "google_project_iam_member",
      "gke-network-user": "google_compute_subnetwork_iam_member",
      "cloud-services-network-user": "google_compute_subnetwork_iam_member",
    });

    const host = existing?.project ?? project;
    this.networkId = `projects/${host}/global/networks/${existing?.network ?? name}`;
    this.subnetworkId = `projects/${host}/regions/${region}/subnetworks/${existing?.subnetwork ?? name}`;
    this.podRangeName = existing ? existing.podRange : "pods";
    if (existing) {
      this.serviceRangeName = existing.serviceRange;
      this.internet = egress && egress !== "none";
      const subnet = { name, location: props.location, project, host, region, subnetwork: existing.subnetwork };
      if (host !== project) this.dependencies.push(...grantSharedVpc(this, subnet));
      return;
    }

    this.serviceRangeName = "services";
    this.internet = egress !== "none";
    this.ranges = this.knownRanges as Required<NetworkRanges>;
    this.vpc = new ComputeNetwork(this, "vpc", { project, name, autoCreateSubnetworks: false, dependsOn: [api] });
    const inVpc = { project, name, network: this.vpc.id };
    this.subnet = new ComputeSubnetwork(this, "subnet", {
      ...inVpc,
      region,
      ipCidrRange: this.ranges.nodes,
      privateIpGoogleAccess: true,
      logConfig: flowLogs ? flowLogConfig(flowLogs === true ? {} : flowLogs) : undefined,
      secondaryIpRange: [
        { rangeName: "pods", ipCidrRange: this.ranges.pods },
        { rangeName: "services", ipCidrRange: this.ranges.services },
      ],
    });
    if (this.ranges.proxies) {
      const proxies = { ipCidrRange: this.ranges.proxies, purpose: "REGIONAL_MANAGED_PROXY", role: "ACTIVE" };
      this.proxySubnet = new ComputeSubnetwork(this, "proxy-subnet", {
        ...inVpc,
        ...proxies,
        name: `${name}-proxies`,
        region,
      });
    }
    // Google deletes no such subnet while a load balancer uses it, and can only swap in a second one.
    const refusal = (stored: string): string =>
      `The range of the proxies cannot change from ${stored}. Write that range again, or first deploy without it and without the gateways that need it.`;
    if (this.proxySubnet) new Memory(this, "proxy-range", () => ({ value: String(this.ranges?.proxies), refusal }));
    const dns = new NetworkDns(this, "dns", { ...props, networkId: this.vpc.id });
    this.dependencies.push(this.subnet, ...dns.resources);

    if (!this.internet) {
      // Keeps Google reachable if someone removes the default route.
      const route = { destRange: PRIVATE_GOOGLE_RANGE, nextHopGateway: "default-internet-gateway" };
      this.dependencies.push(new ComputeRoute(this, "google-route", { ...inVpc, ...route, name: `${name}-google` }));
      return;
    }
    this.router = new ComputeRouter(this, "router", { ...inVpc, region });
    const protect = props.deletionProtection ?? PROTECTED_BY_DEFAULT;
    const fixed = natAddressesOf(this, props.natAddresses, { name, project, region, labels, protect, api });
    this.natAddresses.push(...(fixed ?? []).map(({ address }) => address));
    this.nat = new ComputeRouterNat(this, "nat", {
      project,
      region,
      name: natName(name),
      router: this.router.name,
      natIpAllocateOption: fixed?.length ? "MANUAL_ONLY" : "AUTO_ONLY",
      natIps: fixed?.map(({ selfLink }) => selfLink),
      sourceSubnetworkIpRangesToNat: "ALL_SUBNETWORKS_ALL_IP_RANGES",
      // All pods of a node share its ports, and the fixed 64 run out.
      enableDynamicPortAllocation: true,
      enableEndpointIndependentMapping: false,
      logConfig: { enable: true, filter: "ERRORS_ONLY" },
    });
    this.dependencies.push(this.nat);
  }
}
