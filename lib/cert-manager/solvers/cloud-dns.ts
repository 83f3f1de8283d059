import * as z from "zod";
import { finding } from "../../core/findings/findings";
import { checked, named, optional } from "../../core/schema/building-blocks";
import { childOf } from "../../core/terraform/dependencies";
import { GkeClusterBase } from "../../google/cluster/gke-cluster-base";
import { project, resourceName } from "../../google/schema";
import { accountName } from "../install/chart-values";
import { givenAs, isOn } from "../install/programs";
import type { CloudDnsSolverOptions } from "../props";
import { CloudDnsAccess } from "./cloud-dns-access";
import type { SolverKind } from "./kind";

const AMBIENT_FLAG = "issuer-ambient-credentials";

const options = z.strictObject({
  zone: optional(
    checked(resourceName, (zone) => zone.includes(".") && "This is the zone's name, not its domain."),
    "The name of a public zone in Cloud DNS. cert-manager gets rights on it alone.",
    "any zone of the project, with rights on all of them",
  ),
  project: optional(project, "The project that has the zone.", "the cluster's"),
});

export const cloudDnsSolver: SolverKind<CloudDnsSolverOptions> = {
  schema: optional(named("CloudDnsSolverOptions", options), "Proves names with DNS records. A wildcard needs this."),
  challenge: "dns01",

  spec({ zone, project }, { certManager: { cluster } }) {
    // With the zone's name, cert-manager never lists the project's zones, so rights on that zone are enough.
    return {
      cloudDNS: {
        project: project ?? (cluster instanceof GkeClusterBase ? cluster.project : undefined),
        hostedZoneName: zone,
      },
    };
  },

  prepare({ zone, project }, { certManager }) {
    const { cluster, namespaceName: namespace, settings, needs } = certManager;
    if (!(cluster instanceof GkeClusterBase) || settings.installer === "none") return [];
    const controller = { namespace, serviceAccount: accountName(settings) };
    const access = childOf(certManager, "cloud-dns", (id) => new CloudDnsAccess(certManager, id, cluster, controller));
    needs.identityAnnotations = access.identity.annotations;
    return [access.grant(zone, project)];
  },

  *rules(_, { kind, certManager: { cluster, settings } }) {
    if (!cluster.workloadIdentity) {
      const remedy = "Write a `dns01` solver with `cloudDNS` and a `serviceAccountSecretRef`.";
      yield finding("needs-workload-identity", [], `Without a key, Cloud DNS needs a GKE cluster. ${remedy}`);
    } else if (settings.installer === "none") {
      const why = "The cert-manager that is there must have a Google identity with `roles/dns.admin` on the zone.";
      yield finding("prerequisite-unproved", [], `${why} This stack grants it nothing.`);
    } else if (
      kind === "Issuer" &&
      !givenAs(settings.values, AMBIENT_FLAG, "config.issuerAmbientCredentials").some(isOn)
    ) {
      const message = `An Issuer in a namespace may not use cert-manager's identity. Leave \`namespace\` out, or open it to all teams with --${AMBIENT_FLAG} in \`values.extraArgs\`.`;
      yield finding("needs-workload-identity", [], message);
    }
  },
};
