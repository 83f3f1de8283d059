import * as z from "zod";
import { listOf } from "../../core/findings/wording";
import { atSynth, checked, defaulted, named, onChange, optional } from "../../core/schema/building-blocks";
import { DEFAULT_CLASS, GKE_CLASSES } from "../../google/gateway/classes";
import { project, resourceName } from "../../google/schema";
import { dnsLabel, objectName } from "../../kubernetes/schema";
import { dnsName } from "../names";

const dns = z.strictObject({
  zone: checked(resourceName, (zone) => zone.includes(".") && "This is the zone's name, not its domain.").describe(
    "The name of a zone in Cloud DNS that exists already.",
  ),
  project: optional(project, "The project that has the zone.", "the cluster's"),
  names: optional(atSynth(z.array(dnsName)), "The names to write records for.", "the `dnsNames` of its certificates"),
  overwrite: defaulted(
    atSynth(z.boolean()),
    "Takes over a name that has a record already. Without it, the plan stops.",
    false,
  ),
});

export const gatewayOptions = named(
  "GatewayOptions",
  z.strictObject({
    class: onChange(
      "stops at plan",
      defaulted(
        atSynth(objectName),
        `Its GatewayClass. An address is reserved for ${listOf(GKE_CLASSES.map((name) => `\`${name}\``))}.`,
        DEFAULT_CLASS,
      ),
    ),
    routesFrom: optional(
      atSynth(z.array(atSynth(dnsLabel)).min(1)),
      "The namespaces whose routes may attach to it over HTTPS.",
      "its own, and those of its certificates",
    ),
    dns: optional(named("GatewayDnsOptions", dns), "Points names at its address, with A records in Cloud DNS."),
    deletionProtection: optional(
      atSynth(z.boolean()),
      "Stops any plan that would release its address. To drop or rename the gateway, deploy `false` first.",
      "the cluster's",
    ),
  }),
);
