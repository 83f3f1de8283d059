import type * as RecordSet from "@cdktf/provider-google/lib/dns-record-set";
import { Construct } from "constructs";
import { DataSource } from "../../core/terraform/blocks";
import { childOf } from "../../core/terraform/dependencies";
import { stableId } from "../../core/terraform/names";
import { onDemand } from "../../core/terraform/on-demand";
import { TerraformData } from "../../core/terraform/terraform-data";
import { isToken } from "../../core/terraform/tokens";

const recordSet = onDemand<typeof RecordSet>("@cdktf/provider-google/lib/dns-record-set");

const TTL_SECONDS = 300;

export interface DnsRecordProps {
  readonly project: string;
  readonly zone: string;
  readonly name: string;
  readonly address: string;
  /** Takes over a record that is there already. */
  readonly overwrite: boolean;
}

/** An A record in a zone that exists. Its place in the tree follows its name, so it can pass to another gateway. */
export class DnsRecord extends Construct {
  static idOf(scope: Construct, { project, zone, name }: Omit<DnsRecordProps, "address" | "overwrite">): string {
    return stableId(scope, `record-${project}-${zone}-${name.toLowerCase().replace("*", "_")}`);
  }

  readonly resource: RecordSet.DnsRecordSet;

  constructor(scope: Construct, id: string, { project, zone, name: given, address, overwrite }: DnsRecordProps) {
    super(scope, id);
    const name = `${isToken(given) ? given : given.toLowerCase()}.`;
    const domain = childOf(
      scope,
      stableId(scope, `zone-${project}-${zone}`),
      (id) => new DataSource(scope, id, "google_dns_managed_zone", () => ({ project, name: zone })),
    );
    const present = new DataSource(this, "present", "google_dns_record_sets", () => ({
      project,
      managed_zone: zone,
      name,
    }));
    const isTaken = `anytrue([for it in ${present.address}.rrsets : contains(["A", "CNAME"], it.type)])`;
    // The provider would replace someone's record without a word. This keeps what the first plan found.
    const vacancy = new TerraformData(this, "vacancy", {
      input: { taken: overwrite ? "no" : `\${${isTaken} ? "yes" : "no"}` },
      lifecycle: {
        ignoreChanges: ["input"],
        precondition: [
          {
            condition: `\${endswith(".${name}", ".\${trimprefix(${domain.address}.dns_name, ".")}")}`,
            errorMessage: `The zone ${zone} is for \${${domain.address}.dns_name}, and cannot hold ${name} Write the names that it holds under the gateway's \`dns.names\`.`,
          },
        ],
        postcondition: [
          {
            condition: '${self.input.taken == "no"}',
            errorMessage: `The zone ${zone} has a record for ${name} already. To point it at the gateway, write \`dns.overwrite: true\`. To leave it, write the other names under \`dns.names\`.`,
          },
        ],
      },
    });
    const record = { project, managedZone: zone, name, type: "A", ttl: TTL_SECONDS, rrdatas: [address] };
    this.resource = new (recordSet().DnsRecordSet)(this, "Resource", { ...record, dependsOn: [vacancy] });
  }
}
