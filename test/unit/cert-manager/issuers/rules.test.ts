import { EXISTING, PRIVATE_CA } from "../../../support/configs";
import { testRules } from "../../../support/rule-cases";
import { acme, DNS, FROM_MANAGER, gke, HTTP, issued, MIRROR, network, served } from "../../../support/rule-configs";

const KEY = { name: "dns", key: "token" };
const CLOUDFLARE = acme([{ dns01: { cloudflare: { apiTokenSecretRef: KEY } } }]);
const NGINX = acme([{ http01: { ingressClass: "nginx" } }]);
const ZEROSSL = "https://acme.zerossl.com/v2/DV90";
const SOLVER = "issuers.acme.acme.solvers[0]";
const VAULT = {
  server: "https://vault.corp.internal",
  path: "pki/sign/web",
  auth: { kubernetes: { role: "a", serviceAccountRef: { name: "vault" } } },
};
const withSecret = (issuers, namespace = "cert-manager", key = "token") =>
  gke({ issuers, namespaces: { [namespace]: { secrets: { dns: { [key]: FROM_MANAGER } } } } });
const account = (options) => ({ acme: { acme: { server: ZEROSSL, solvers: [DNS], ...options } } });
const own = (spec) => gke({ issuers: acme([{ http01: { ingress: { name: "web", podTemplate: { spec } } } }]) });

// prettier-ignore
testRules([
  ["challenge-unanswered", `${SOLVER}.http01.ingressClass`, "no challenge is answered", gke({ issuers: NGINX }), gke({ issuers: NGINX, charts: { "ingress-nginx": { chart: "oci://a.dev/b", version: "1.0.0", namespace: "default" } } })],
  ["challenge-unanswered", `${SOLVER}.http01.gateway`, "Gateway `web`", served({}, acme([{ http01: { gateway: "web" } }])), served({}, acme([{ http01: { gateway: "shop/public" } }]))],
  ["unknown-reference", `${SOLVER}.http01.gateway`, "listener `http`", served({}, acme([{ http01: { gateway: { name: "public", sectionName: "https" } } }])), served({}, acme([{ http01: { gateway: { name: "public", sectionName: "http" } } }]))],
  ["binding-missing", "issuers.acme.acme.server", "externalAccountBinding", gke({ issuers: account({}) }), withSecret(account({ externalAccountBinding: { keyID: "a", keySecretRef: KEY } }))],
  ["prerequisite-unproved", `${SOLVER}.dns01.cloudflare.apiTokenSecretRef`, "under that namespace's `secrets`", gke({ issuers: CLOUDFLARE }), withSecret(CLOUDFLARE)],
  ["wrong-namespace", `${SOLVER}.dns01.cloudflare.apiTokenSecretRef`, "is in `shop`", withSecret(CLOUDFLARE, "shop"), withSecret({ acme: { ...CLOUDFLARE.acme, namespace: "shop" } }, "shop")],
  ["unknown-reference", `${SOLVER}.dns01.cloudflare.apiTokenSecretRef.key`, "Did you mean `tokens`", withSecret(CLOUDFLARE, "cert-manager", "tokens"), withSecret(CLOUDFLARE)],
  ["unknown-key", `${SOLVER}.dns01.cloudfare`, "Did you mean `cloudflare`", gke({ issuers: acme([{ dns01: { cloudfare: {} } }]) }), gke({ issuers: acme([{ dns01: { webhook: { groupName: "a", solverName: "b", config: { anySecretRef: KEY } } } }]) })],
  ["unknown-reference", "issuers.acme.acme.accountSecretKey", "no key \"tls.key\"", withSecret(account({ accountSecretName: "dns" })), withSecret(account({ accountSecretName: "dns", accountSecretKey: "token" }))],
  ["name-refused", "issuers.acme.acme.enableDurationFeature", "Let's Encrypt", gke({ issuers: account({ server: "staging", enableDurationFeature: true }) }), gke({ issuers: account({ server: "staging", profile: "shortlived" }) })],
  ["prerequisite-unproved", "issuers.vault.vault.auth.kubernetes.serviceAccountRef", "service account `vault`", gke({ issuers: { vault: { vault: VAULT } } }), gke({ issuers: { vault: { vault: VAULT } }, namespaces: { "cert-manager": { serviceAccounts: { vault: {} } } } })],
  ["unsupported-version", `${SOLVER}.waitInsteadOfSelfCheck`, "1.20 would drop", gke({ certManager: { version: "v1.20.3" }, issuers: acme([{ ...DNS, waitInsteadOfSelfCheck: "1m" }]) }), gke({ issuers: acme([{ ...DNS, waitInsteadOfSelfCheck: "1m" }]) })],
  ["invalid-value", "issuers.theirs.existing", "Write its `group`", gke({ issuers: { theirs: { existing: { kind: "GoogleCASClusterIssuer" } } } }), gke({ issuers: { theirs: { existing: {} } } })],
  ["duplicate-name", "issuers.b", "`a` is named `a` too", gke({ issuers: { a: { selfSigned: {} }, b: { name: "a", selfSigned: {} } } }), gke({ issuers: { a: { selfSigned: {} }, b: { name: "a", namespace: "default", selfSigned: {} } } })],
  ["wrong-namespace", "certificates.web.issuer", "serves only `default`", issued({}, { team: { namespace: "default", selfSigned: {} } } as never), issued({ commonName: "a" }, { team: { namespace: "shop", selfSigned: {} } } as never)],
  ["unschedulable", `${SOLVER}.http01.ingress.podTemplate.spec`, "would stay Pending", own({ nodeSelector: { a: "b" } }), own({ nodeSelector: { "kubernetes.io/arch": "amd64" } })],
  ["invalid-value", "issuers.both", "exactly one of", gke({ issuers: { both: { selfSigned: {}, privateCa: {} } } }), gke({ issuers: { one: { selfSigned: {} } } })],
  ["needs-internet", "issuers.acme.acme.server", "letsencrypt.org", network({ egress: "none" }, { certManager: MIRROR, issuers: acme([DNS]) }), network({ egress: "none" }, { certManager: MIRROR, issuers: acme([DNS], "https://ca.corp.internal/dir") })],
  ["needs-workload-identity", "issuers.acme.acme.solvers[0].cloudDns", "GKE", { ...EXISTING, issuers: acme([DNS]) }, { ...EXISTING, issuers: acme([HTTP]) }],
  ["prerequisite-unproved", "issuers.acme.acme.solvers[0].http01.gateway", "CRDs", { ...EXISTING, issuers: acme([{ http01: { gateway: "web" } }]) }, served({}, acme([{ http01: { gateway: "public" } }]))],
  ["gke-ingress-solver", "issuers.acme.acme.solvers[0].http01.ingressClass", "address of its own", gke({ issuers: acme([{ http01: { ingressClass: "gce" } }]) }), gke({ issuers: acme([HTTP]) })],
  ["wrong-namespace", "issuers.corp.ca.secretName", "is in `shop`", issued({}, { ...PRIVATE_CA, corp: { ca: { secretName: "web" } } } as never), issued({ namespace: "cert-manager" }, { ...PRIVATE_CA, corp: { ca: { secretName: "web" } } } as never)],
]);
