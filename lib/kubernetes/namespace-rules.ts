import { problem, type Problems } from "../core/findings";
import { known, knownItems } from "../core/tokens";
import { quote } from "../core/wording";
import type { ICluster } from "./cluster";
import type { NamespaceOptions } from "./namespace-options";

export const POD_SECURITY_LABEL = "pod-security.kubernetes.io/enforce";

export function isBuiltInNamespace(name: string): boolean {
  return /^(default|kube-(system|public|node-lease))$/.test(name);
}

export function* namespaceProblems(name: string, options: NamespaceOptions, cluster: ICluster): Problems {
  const ofGke = cluster.traits.startsEmpty && /^(gke-managed-.+|gmp-(system|public))$/.test(name);
  if (isBuiltInNamespace(name) || ofGke) {
    yield problem(
      "reserved-namespace",
      [],
      `\`${name}\` exists already, so it cannot be created. Choose another name.`,
    );
  }
  const labels = known(options.labels) ?? {};
  if (POD_SECURITY_LABEL in labels && options.podSecurity && options.podSecurity !== labels[POD_SECURITY_LABEL]) {
    const message = `This label contradicts \`podSecurity: ${options.podSecurity}\`. Remove the label.`;
    yield problem("conflicting-settings", ["labels", POD_SECURITY_LABEL], message);
  }
  const nameLabel = "kubernetes.io/metadata.name";
  if (nameLabel in labels && labels[nameLabel] !== name) {
    yield problem("reserved-label", ["labels", nameLabel], `Kubernetes sets ${nameLabel} to the name. Remove it.`);
  }
  for (const [key, value] of Object.entries(known(options.annotations) ?? {})) {
    if (value === value.normalize()) continue;
    const why = `Terraform would join the combining characters in ${quote(value)}, which changes its bytes.`;
    yield problem("text-not-carried", ["annotations", key], `${why} Write ${quote(value.normalize())} (form NFC).`);
  }
  for (const [role, subjects] of Object.entries(options.access ?? {})) {
    for (const [index, subject] of knownItems(subjects)) {
      const domain = /^group:.+@(.+)$/.exec(subject)?.[1];
      if (!domain || !cluster.traits.ignoresGoogleGroups) continue;
      const remedy = `Write \`securityGroup: gke-security-groups@${domain}\` under \`cluster\`, and make the group a member of that one.`;
      yield problem("group-not-applied", ["access", role, index], `GKE would ignore ${subject}. ${remedy}`);
    }
  }
  for (const [account, { roles }] of Object.entries(options.serviceAccounts ?? {})) {
    if (!roles || cluster.workloadIdentity) continue;
    const message = "Google roles need a GKE cluster. Remove `roles`, or name the cluster under `existingCluster.gke`.";
    yield problem("needs-workload-identity", ["serviceAccounts", account, "roles"], message);
  }
}
