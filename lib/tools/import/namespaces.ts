// The teams' namespaces, with their quotas.
import { formatPath } from "../../core/findings/findings";
import { groupBy } from "../../core/group-by";
import { POD_SECURITY_LABEL } from "../../kubernetes/namespace/rules";
import { PLATFORM_METADATA } from "../../kubernetes/platform-domains";
import { credentialIn } from "./credentials";
import { type Draft, type Fields, isEmpty, pruned } from "./draft";
import { ownerOf, titleOf, withoutBookkeeping } from "./owners";
import type { Found, Survey } from "./survey";

const OF_THE_PLATFORM =
  /^(default|openshift(-.*)?|(kube|gke|gmp|config-management)-.*|resource-group-system|asm-system)$/;
/** The kubernetes provider does not see these, so they stay whether or not they are written. */
const UNSEEN_ANNOTATION = /^([^/]+\.)?kubernetes\.io\//;
/** GKE puts this one in each namespace. */
const GKE_QUOTA = "gke-resource-quotas";

function quotaFields(quotas: readonly Found[], found: Survey, draft: Draft): Fields {
  const obstacleTo = (quota: Found): string | undefined =>
    ownerOf(quota, found) ??
    ((quota.spec?.scopes ?? quota.spec?.scopeSelector) ? "it has scopes" : undefined) ??
    (isEmpty(quota.spec?.hard) ? "it limits nothing" : undefined) ??
    (pruned({ ...withoutBookkeeping(quota.metadata?.labels), ...withoutBookkeeping(quota.metadata?.annotations) }) &&
      "it has labels or annotations");
  const chosen = quotas.find((quota) => !obstacleTo(quota));
  for (const quota of quotas.filter((each) => each !== chosen)) {
    draft.leftAlone.set(titleOf(quota), obstacleTo(quota) ?? "a namespace's entry holds one quota");
  }
  const name = chosen?.metadata?.name;
  return { quota: chosen?.spec?.hard, quotaName: name === "quota" ? undefined : name };
}

export function addNamespaces(found: Survey, draft: Draft): void {
  const quotas = groupBy(
    found.quotas.filter(({ metadata }) => metadata?.name !== GKE_QUOTA),
    ({ metadata }) => metadata?.namespace ?? "",
  );
  for (const namespace of found.namespaces) {
    const { name = "", ...metadata } = namespace.metadata ?? {};
    if (OF_THE_PLATFORM.test(name)) continue;
    const { [POD_SECURITY_LABEL]: level = "none", ...labels } = withoutBookkeeping(metadata.labels);
    const isSeen = (key: string): boolean =>
      !UNSEEN_ANNOTATION.test(key) && !PLATFORM_METADATA.some((pattern) => new RegExp(pattern).test(key));
    const annotations = Object.fromEntries(
      Object.entries(withoutBookkeeping(metadata.annotations)).filter(([key]) => isSeen(key)),
    );
    const secret = credentialIn({ annotations });
    const obstacle = ownerOf(namespace, found) ?? (secret && `${formatPath(secret)} holds a credential`);
    if (obstacle) draft.leftAlone.set(titleOf(namespace), obstacle);
    else {
      const podSecurity = level === "baseline" ? undefined : level;
      draft.section("namespaces")[name] =
        pruned({ podSecurity, labels, annotations, ...quotaFields(quotas.get(name) ?? [], found, draft) }) ?? {};
    }
  }
}
