import { type Path, problem, type Problems } from "../core/findings";
import { known } from "../core/tokens";
import { isLetsEncrypt, serverUrl } from "./acme";
import type { Issuer } from "./issuer";
import type { AcmeSettings, SolverSettings } from "./issuer-options";
import { isDocumentationName, isPublicName } from "./public-names";

const PUBLIC_ACME_HOST =
  /\.(letsencrypt\.org|zerossl\.com|pki\.goog|buypass\.(com|no)|ssl\.com|digicert\.com|sectigo\.com)$/;
const AMBIENT_FLAG = "--issuer-ambient-credentials";

function* solverProblems({ cloudDns, http01 }: SolverSettings, path: Path, issuer: Issuer): Problems {
  const { cluster, settings } = issuer.certManager;
  if (cloudDns && (!cluster.workloadIdentity || settings.installer === "none")) {
    const message = "Cloud DNS needs a cert-manager that this stack installs on GKE. Write an `http01` solver.";
    yield problem("needs-workload-identity", [...path, "cloudDns"], message);
  } else if (
    cloudDns &&
    issuer.namespace &&
    !known(settings.values?.extraArgs)?.some((arg) => arg.startsWith(AMBIENT_FLAG))
  ) {
    const message = `An Issuer in a namespace may not use cert-manager's identity. Leave \`namespace\` out, or open it to all teams with ${AMBIENT_FLAG} in \`values.extraArgs\`.`;
    yield problem("needs-workload-identity", [...path, "cloudDns"], message);
  }
  if (/^gce(-internal)?$/.test(http01?.ingressClass ?? "")) {
    const why = `GKE gives each Ingress of class ${http01?.ingressClass} an address of its own, which the name does not point to.`;
    yield problem(
      "gke-ingress-solver",
      [...path, "http01", "ingressClass"],
      `${why} Write a \`cloudDns\` or a \`gateway\` solver.`,
    );
  }
  if (http01?.gateway === undefined || cluster.enableGatewayApi) return;
  yield settings.installer === "openshift-operator"
    ? problem(
        "operator-unsupported",
        [...path, "http01", "gateway"],
        "The operator cannot turn Gateway support on. Write `ingressClass`.",
      )
    : problem(
        "prerequisite-unproved",
        [...path, "http01", "gateway"],
        "Without the Gateway API's CRDs the controller crashes. Install them first.",
      );
}

export function* acmeProblems(acme: AcmeSettings, issuer: Issuer): Problems {
  for (const [index, solver] of acme.solvers.entries()) {
    yield* solverProblems(solver, ["acme", "solvers", index], issuer);
  }

  const host = /^https:\/\/([^/:]+)/.exec(known(serverUrl(acme)) ?? "")?.[1];
  if (host && issuer.certManager.cluster.traits.internet === false && isPublicName(host)) {
    const remedy = "Use a server inside your network, or a `privateCa` issuer.";
    yield PUBLIC_ACME_HOST.test(host)
      ? problem(
          "needs-internet",
          ["acme", "server"],
          `With \`egress: none\`, cert-manager cannot reach ${host}. ${remedy}`,
        )
      : problem("may-need-internet", ["acme", "server"], `With \`egress: none\`, ${host} must be inside your network.`);
  }
  const domain = known(acme.email)?.split("@")[1];
  if (domain && isLetsEncrypt(acme) && (isDocumentationName(domain) || !isPublicName(domain))) {
    yield problem(
      "name-doubtful",
      ["acme", "email"],
      `Let's Encrypt may refuse a contact at ${domain}. Write a real address, or none.`,
    );
  }
}
