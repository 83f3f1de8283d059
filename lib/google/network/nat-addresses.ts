// The addresses that a NAT sends from.
import type * as Addresses from "@cdktf/provider-google/lib/compute-address";
import type { TerraformResource } from "cdktf";
import { Construct } from "constructs";
import { DataSource } from "../../core/terraform/blocks";
import { DeletionGuard } from "../../core/terraform/deletion-guard";
import { Memory } from "../../core/terraform/memory";
import { digest } from "../../core/terraform/names";
import { onDemand } from "../../core/terraform/on-demand";
import { asSet } from "../../core/terraform/tokens";

const addresses = onDemand<typeof Addresses>("@cdktf/provider-google/lib/compute-address");

const RELEASE_ADVICE = "to_release_a_NAT_address_first_deploy_it_with_network_deletionProtection_false";
const REMOVAL_ADVICE =
  "Removing network.natAddresses would not undo it. Write `network.natAddresses: 0`, or the value that it had. After that deploy you can remove the key.";

export interface NatAddress {
  readonly address: string;
  readonly selfLink: string;
}

export interface NatAddressProps {
  readonly name: string;
  readonly project: string;
  readonly region: string;
  readonly labels: Readonly<Record<string, string>> | undefined;
  readonly protect: boolean;
  readonly api: TerraformResource;
}

function reserve(
  scope: Construct,
  number: number,
  { name, project, region, labels, protect, api }: NatAddressProps,
): NatAddress {
  const holder = new Construct(scope, `nat-address-${number}`);
  const address = new (addresses().ComputeAddress)(holder, "Resource", {
    ...{ project, region, labels, name: `${name}-nat-${number}`, dependsOn: [api] },
    // The NAT must let go of an address before it can be released.
    lifecycle: { createBeforeDestroy: true },
  });
  // A destroy is the cluster's guard's to stop.
  new DeletionGuard(holder, "guard", { advice: RELEASE_ADVICE, protect, after: address, allowsDestroy: true });
  return address;
}

function find(scope: Construct, given: string, { project, region, api }: NatAddressProps): NatAddress {
  const filter = /^\d/.test(given) ? `address = "${given}"` : `name = "${given.split("/").at(-1)}"`;
  const postcondition = [
    {
      condition: "${length(self.addresses) == 1}",
      errorMessage: `${given} is no reserved address of ${project} in ${region}. Reserve it there, or correct network.natAddresses.`,
    },
  ];
  const found = new DataSource(
    scope,
    `nat-address-${digest(given)}`,
    "google_compute_addresses",
    () => ({ project, region, filter }),
    {
      dependsOn: [api],
      lifecycle: { postcondition },
    },
  );
  return {
    address: found.getStringAttribute("addresses[0].address"),
    selfLink: found.getStringAttribute("addresses[0].self_link"),
  };
}

/** Nothing if the key is left out. */
export function natAddressesOf(
  scope: Construct,
  wanted: number | readonly string[] | undefined,
  props: NatAddressProps,
): NatAddress[] | undefined {
  const all =
    typeof wanted === "number"
      ? Array.from({ length: wanted }, (_, index) => reserve(scope, index + 1, props))
      : wanted && asSet(wanted).map((each) => find(scope, each, props));
  // Without the attribute, the provider would send the old addresses along with the request for automatic ones.
  new Memory(scope, "nat-addresses", () => ({
    value: all?.length ? "fixed" : "automatic",
    refusal: all ? undefined : (): string => REMOVAL_ADVICE,
  }));
  return all;
}
