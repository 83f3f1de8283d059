import type * as Zones from "@cdktf/provider-google/lib/dns-managed-zone";
import type * as Records from "@cdktf/provider-google/lib/dns-record-set";
import type { TerraformResource } from "cdktf";
import { Construct } from "constructs";
import { derivedName } from "../../core/terraform/names";
import { onDemand } from "../../core/terraform/on-demand";
import { asSet, mapBlocks } from "../../core/terraform/tokens";
import { requireApi } from "../project-api";
import type { NetworkOptions } from "../props";

const zones = onDemand<typeof Zones>("@cdktf/provider-google/lib/dns-managed-zone");

const records = onDemand<typeof Records>("@cdktf/provider-google/lib/dns-record-set");

/** What nodes need of Google: its APIs, its registries and the control plane. */
export const GOOGLE_DOMAINS = ["googleapis.com", "gcr.io", "pkg.dev", "gke.goog"];
/** private.googleapis.com, which Private Google Access reaches with no route to the internet. */
export const PRIVATE_GOOGLE_RANGE = "199.36.153.8/30";
const PRIVATE_GOOGLE_ADDRESSES = [8, 9, 10, 11].map((last) => `199.36.153.${last}`);
const EVERY_NAME = ".";

export const zoneDomain = (domain: string): string => domain.toLowerCase().replace(/\.?$/, ".");

export interface NetworkDnsProps extends NetworkOptions {
  readonly name: string;
  readonly project: string;
  readonly networkId: string;
  readonly labels?: Readonly<Record<string, string>>;
}

/**
 * What the nodes' resolver answers. Cloud DNS picks the zone with the longest matching suffix, so Google's names stay
 * resolvable beside a zone that forwards all others. An outbound server policy would take those too.
 */
export class NetworkDns extends Construct {
  /** All that must exist before a node starts. */
  readonly resources: TerraformResource[] = [];

  constructor(
    scope: Construct,
    id: string,
    private readonly props: NetworkDnsProps,
  ) {
    super(scope, id);
    const { nameservers, forwardDomains = [EVERY_NAME], egress } = props;
    const forwarded = nameservers ? asSet(forwardDomains.map(zoneDomain)) : [];
    const targetNameServers = mapBlocks(nameservers ?? [], (ipv4Address: string) => ({
      ipv4Address,
      forwardingPath: egress === "none" ? "private" : undefined,
    }));
    for (const domain of forwarded) this.addZone("forward", domain, { forwardingConfig: { targetNameServers } });
    for (const domain of GOOGLE_DOMAINS.map(zoneDomain)) {
      const hidden = forwarded.some((each) => each === EVERY_NAME || domain.endsWith(`.${each}`));
      if (egress === "none" || hidden) this.pointAtGoogle(domain);
    }
  }

  private addZone(
    purpose: string,
    domain: string,
    extra: Partial<Zones.DnsManagedZoneConfig> = {},
  ): Zones.DnsManagedZone {
    const { name, project, networkId, labels } = this.props;
    const zone = new (zones().DnsManagedZone)(this, `${purpose}-${domain}`, {
      project,
      name: derivedName(`${name}-${purpose}`, `${name}/${domain}`, 63),
      labels,
      dnsName: domain,
      visibility: "private",
      privateVisibilityConfig: { networks: [{ networkUrl: networkId }] },
      dependsOn: [requireApi(this, project, "dns")],
      ...extra,
    });
    this.resources.push(zone);
    return zone;
  }

  private pointAtGoogle(domain: string): void {
    const zone = this.addZone("google", domain);
    for (const [id, name] of Object.entries({ apex: domain, wildcard: `*.${domain}` })) {
      const record = { name, type: "A", ttl: 300, rrdatas: PRIVATE_GOOGLE_ADDRESSES };
      this.resources.push(
        new (records().DnsRecordSet)(zone, id, { ...record, project: this.props.project, managedZone: zone.name }),
      );
    }
  }
}
