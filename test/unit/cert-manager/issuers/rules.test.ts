import { EXISTING, PRIVATE_CA } from "../../../support/configs";
import { testRules } from "../../../support/rule-cases";
import { acme, DNS, gke, HTTP, issued, MIRROR, network } from "../../../support/rule-configs";

// prettier-ignore
testRules([
  ["invalid-value", "issuers.both", "exactly one of", gke({ issuers: { both: { selfSigned: {}, privateCa: {} } } }), gke({ issuers: { one: { selfSigned: {} } } })],
  ["needs-internet", "issuers.acme.acme.server", "letsencrypt.org", network({ egress: "none" }, { certManager: MIRROR, issuers: acme([DNS]) }), network({ egress: "none" }, { certManager: MIRROR, issuers: acme([DNS], "https://ca.corp.internal/dir") })],
  ["needs-workload-identity", "issuers.acme.acme.solvers[0].cloudDns", "GKE", { ...EXISTING, issuers: acme([DNS]) }, { ...EXISTING, issuers: acme([HTTP]) }],
  ["prerequisite-unproved", "issuers.acme.acme.solvers[0].http01.gateway", "CRDs", { ...EXISTING, issuers: acme([{ http01: { gateway: "web" } }]) }, gke({ issuers: acme([{ http01: { gateway: "web" } }]) })],
  ["gke-ingress-solver", "issuers.acme.acme.solvers[0].http01.ingressClass", "address of its own", gke({ issuers: acme([{ http01: { ingressClass: "gce" } }]) }), gke({ issuers: acme([HTTP]) })],
  ["wrong-namespace", "issuers.corp.ca.secretName", "writes it in `shop`", issued({}, { ...PRIVATE_CA, corp: { ca: { secretName: "web" } } } as never), issued({ namespace: "cert-manager" }, { ...PRIVATE_CA, corp: { ca: { secretName: "web" } } } as never)],
]);
