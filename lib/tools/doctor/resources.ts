// Issuers and certificates that are not Ready or not renewed, and deletions that never end.
import { plural } from "../../core/findings/wording";
import { groupBy } from "../../core/group-by";
import { finding, type Finding, some } from "./finding";
import { Lineage } from "./lineage";
import { componentOf, type Condition, type CustomObject, nameOf, type Snapshot } from "./snapshot";

/** How long an order that goes well may take. */
const RENEWAL_MS = 15 * 60_000;

const conditionOf = ({ status }: CustomObject, wanted: string): Condition | undefined =>
  status?.conditions?.find(({ type }) => type === wanted);

function issuanceFailure(certificate: CustomObject): string | undefined {
  const issuing = conditionOf(certificate, "Issuing");
  return issuing?.status === "False" ? (issuing.message ?? issuing.reason) : undefined;
}

/** Why the object is not Ready, if it is not. */
function unready(object: CustomObject): string | undefined {
  const ready = conditionOf(object, "Ready");
  if (ready?.status === "True") return undefined;
  return issuanceFailure(object) ?? ready?.message ?? ready?.reason ?? "cert-manager has not looked at it.";
}

/** A certificate stays Ready until it expires, however often its renewal fails. */
function unrenewed(certificate: CustomObject, now: number): string | undefined {
  const { renewalTime = "", failedIssuanceAttempts } = certificate.status ?? {};
  const attempts = failedIssuanceAttempts ? `${plural(failedIssuanceAttempts, "attempt")} failed.` : undefined;
  const overdue = now - Date.parse(renewalTime) > RENEWAL_MS ? "its renewal time has passed." : undefined;
  return issuanceFailure(certificate) ?? attempts ?? overdue;
}

export function* readiness(snapshot: Snapshot): Iterable<Finding> {
  const { issuers, clusterIssuers, certificates = [], now } = snapshot;
  const lineage = new Lineage(snapshot);
  for (const [name, issuer] of lineage.issuers) {
    const why = unready(issuer);
    const where = issuer.metadata?.namespace ?? "cert-manager's own namespace";
    const fix =
      why && /secret/i.test(why)
        ? `Put its Secret in ${where}.`
        : "Check that the controller runs, and that it can reach the CA.";
    if (why) yield finding("issuer-not-ready", `${name} is not Ready: ${why}`, fix);
  }

  /** The deepest cause that can be seen, and its fix. */
  function explain(certificate: CustomObject, symptom: string): [string, string] {
    const name = lineage.issuerNameOf(certificate);
    const issuer = lineage.issuers.get(name ?? "");
    if (name && !issuer && issuers && clusterIssuers) {
      return [
        `there is no ${name}.`,
        "Create it, or correct `issuerRef`. Without `kind`, that means an Issuer in the same namespace.",
      ];
    }
    if (issuer && unready(issuer)) return [`${name} is not Ready.`, "Fix the issuer first."];
    const challenge = lineage.challengesOf(certificate).find(({ status }) => status?.reason);
    if (!challenge) return [symptom, "See its requests: kubectl describe certificaterequests --all-namespaces"];
    return [
      `the challenge for ${challenge.spec?.dnsName} says: ${challenge.status?.reason}`,
      "Check that the name points at the solver, or that the DNS zone is the public one.",
    ];
  }
  const faults = certificates.flatMap((certificate) => {
    const symptom = unready(certificate) ?? unrenewed(certificate, now);
    if (symptom === undefined) return [];
    const [cause, fix] = explain(certificate, symptom);
    const [code, state] = unready(certificate)
      ? ["certificate-not-ready", "is not Ready"]
      : ["renewal-failing", "is not being renewed"];
    return { name: nameOf(certificate), code, cause: `${state}: ${cause}`, fix };
  });
  for (const group of groupBy(faults, ({ cause }) => cause).values()) {
    const { code, cause, fix } = group[0] as (typeof group)[number];
    yield finding(code, `Certificate ${some(group.map(({ name }) => name))} ${cause}`, fix);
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
