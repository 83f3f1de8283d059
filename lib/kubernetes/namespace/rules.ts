import { finding, type Findings } from "../../core/findings/findings";
import { known, UNKNOWN, type View } from "../../core/findings/view";
import { plural, quote } from "../../core/findings/wording";
import type { ICluster } from "../cluster/cluster";
import { KEPT_REVISIONS, releasesIn } from "../helm/release";
import type { NamespaceOptions } from "../props";
import { parseQuantity } from "../quantity";
import { allClaims } from "../secret/claims";
import { apiServerFindings } from "./api-rules";

export const POD_SECURITY_LABEL = "pod-security.kubernetes.io/enforce";
export const NAME_LABEL = "kubernetes.io/metadata.name";

export function isBuiltInNamespace(name: string): boolean {
  return /^(default|kube-(system|public|node-lease))$/.test(name);
}

export function* reservedNamespaceFindings(name: string): Findings {
  yield finding("reserved-namespace", [], `\`${name}\` exists already, so it cannot be created. Choose another name.`);
}

/** Helm keeps each revision of a release in a Secret, and an upgrade fails when it cannot add one. */
function* secretQuotaFindings(name: string, { quota }: View<NamespaceOptions>, cluster: ICluster): Findings {
  for (const key of ["secrets", "count/secrets"]) {
    const hard = parseQuantity(known(known(quota)?.[key]));
    if (hard === undefined) continue;
    const [releases, written] = [
      releasesIn(cluster, name),
      allClaims(cluster).filter(({ namespace }) => namespace === name).length,
    ];
    const needed = releases * KEPT_REVISIONS + written;
    if (needed <= hard) continue;
    const why = `The stack writes ${plural(written, "Secret")} here, and Helm keeps ${KEPT_REVISIONS} for each of ${plural(releases, "release")}.`;
    yield finding("pod-not-admitted", ["quota", key], `${why} Raise ${key} to ${needed} or more.`);
  }
}

export function* namespaceFindings(name: string, options: View<NamespaceOptions>, cluster: ICluster): Findings {
  if (isBuiltInNamespace(name)) yield* reservedNamespaceFindings(name);
  yield* apiServerFindings(options);
  yield* secretQuotaFindings(name, options, cluster);
  const labels = known(options.labels) ?? {};
  const [level, label] = [known(options.podSecurity), known(labels[POD_SECURITY_LABEL])];
  if (level && label !== undefined && level !== label) {
    const message = `This label contradicts \`podSecurity: ${level}\`. Remove the label.`;
    yield finding("conflicting-settings", ["labels", POD_SECURITY_LABEL], message);
  }
  if ((known(labels[NAME_LABEL]) ?? name) !== name) {
    yield finding("reserved-label", ["labels", NAME_LABEL], `Kubernetes sets ${NAME_LABEL} to the name. Remove it.`);
  }
  for (const [key, value] of Object.entries(known(options.annotations) ?? {})) {
    if (value === UNKNOWN || value === value.normalize()) continue;
    const why = `Terraform would join the combining characters in ${quote(value)}, which changes its bytes.`;
    yield finding("text-not-carried", ["annotations", key], `${why} Write ${quote(value.normalize())} (form NFC).`);
  }
  for (const [account, { roles, grants }] of Object.entries(known(options.serviceAccounts) ?? {})) {
    if (!(roles ?? grants) || cluster.workloadIdentity) continue;
    const key = roles ? "roles" : "grants";
    const message = `A kubeconfig does not say which cloud the roles are in. Remove \`${key}\`, or name the cluster's project under \`existingCluster\`.`;
    yield finding("needs-workload-identity", ["serviceAccounts", account, key], message);
  }
  yield* cluster.namespaceFindings?.(name, options) ?? [];
}
