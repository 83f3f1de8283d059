// Issuers and certificates that are not Ready, and deletions that never end.
import { groupBy } from "../../core/group-by";
import { type Finding, finding, some } from "./finding";
import { componentOf, type CustomObject, nameOf, type Snapshot } from "./snapshot";

/** Why the object is not Ready, if it is not. */
function unready({ status }: CustomObject): string | undefined {
  const ready = status?.conditions?.find(({ type }) => type === "Ready");
  if (ready?.status === "True") return undefined;
  const failed = status?.conditions?.find(({ type, status }) => type === "Issuing" && status === "False");
  return (failed ?? ready)?.message ?? ready?.reason ?? "cert-manager has not looked at it.";
}

export function* readiness({
  issuers,
  clusterIssuers,
  certificates = [],
  challenges = [],
}: Snapshot): Iterable<Finding> {
  const all = new Map<string, CustomObject>();
  for (const [kind, list = []] of Object.entries({ Issuer: issuers, ClusterIssuer: clusterIssuers })) {
    for (const issuer of list) all.set(`${kind} ${nameOf(issuer)}`, issuer);
  }
  for (const [name, issuer] of all) {
    const why = unready(issuer);
    const where = issuer.metadata?.namespace ?? "cert-manager's own namespace";
    const fix =
      why && /secret/i.test(why)
        ? `Put its Secret in ${where}.`
        : "Check that the controller runs, and that it can reach the CA.";
    if (why) yield finding("issuer-not-ready", `${name} is not Ready: ${why}`, fix);
  }

  const challengesByNamespace = groupBy(challenges, ({ metadata }) => metadata?.namespace ?? "");
  function explain(certificate: CustomObject): Finding {
    const { namespace = "", name } = certificate.metadata ?? {};
    const { name: issuerName, kind = "Issuer", group = "cert-manager.io" } = certificate.spec?.issuerRef ?? {};
    const issuer = `${kind} ${kind === "Issuer" ? `${namespace}/` : ""}${issuerName}`;
    const because = (cause: string | undefined, fix: string): Finding =>
      finding("certificate-not-ready", cause ?? "", fix);
    if (!all.has(issuer) && issuers && clusterIssuers && group === "cert-manager.io") {
      return because(
        `there is no ${issuer}.`,
        "Create it, or correct `issuerRef`. Without `kind`, that means an Issuer in the same namespace.",
      );
    }
    if (all.has(issuer) && unready(all.get(issuer) as CustomObject)) {
      return because(`${issuer} is not Ready.`, "Fix the issuer first.");
    }
    const challenge = challengesByNamespace
      .get(namespace)
      ?.find(({ metadata, status }) => metadata?.name?.startsWith(`${name}-`) && status?.reason);
    if (!challenge) {
      return because(unready(certificate), "See its requests: kubectl describe certificaterequests --all-namespaces");
    }
    return because(
      `the challenge for ${challenge.spec?.dnsName} says: ${challenge.status?.reason}`,
      "Check that the name points at the solver, or that the DNS zone is the public one.",
    );
  }
  const waiting = certificates.filter(unready).map((certificate) => ({ certificate, why: explain(certificate) }));
  for (const group of groupBy(waiting, ({ why }) => why.cause).values()) {
    const { why } = group[0] as (typeof group)[number];
    yield {
      ...why,
      cause: `Certificate ${some(group.map(({ certificate }) => nameOf(certificate)))} is not Ready: ${why.cause}`,
    };
  }
}

export function* stuckDeletions({ namespaces = [], challenges = [], deployments, nodes }: Snapshot): Iterable<Finding> {
  const hasController =
    deployments?.some((each) => componentOf(each) === "controller" && each.status?.readyReplicas) ?? true;
  const orphans = hasController ? [] : challenges.filter(({ metadata }) => metadata?.deletionTimestamp);
  if (orphans.length > 0) {
    yield finding(
      "challenges-stuck",
      `No controller runs to clean up after the Challenges ${some(orphans.map(nameOf))}, so they cannot be deleted.`,
      "Run cert-manager again until they are gone.",
      `Or remove their finalizers, and their DNS records by hand: kubectl patch challenge NAME -n NAMESPACE --type merge -p '{"metadata":{"finalizers":null}}'`,
    );
  }
  for (const namespace of namespaces) {
    const blockers = namespace.status?.conditions?.filter(({ status }) => status === "True") ?? [];
    const why = blockers.map(({ message }) => message).join(" ");
    const noNodes = nodes?.length === 0;
    // A namespace whose pods are merely shutting down is not stuck.
    if (!(noNodes && why) && !/cert-manager|Discovery failed/.test(why)) continue;
    const fix = noNodes
      ? "The nodes went first, and with them what removes finalizers. Add a node pool until the namespace is gone."
      : "Bring back the controller or the API that the message names, until the namespace is gone.";
    yield finding("namespace-stuck", `The namespace ${nameOf(namespace)} stays Terminating: ${why}`, fix);
  }
}
