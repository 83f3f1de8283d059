import { internalCertificate, PRIVATE_CA } from "../../../support/configs";
import { testRules } from "../../../support/rule-cases";
import { acme, DNS, FROM_MANAGER, HTTP, issued, shop } from "../../../support/rule-configs";

const signed = (options) => issued(options, PRIVATE_CA as never);
const keystore = (fields) => signed({ keystores: { pkcs12: { create: true, ...fields } } });
const under = (profile) => ({ acme: { acme: { server: "production", profile, solvers: [HTTP] } } });
const SHORT_ROOT = { internal: { privateCa: { duration: "720h" } } } as never;
const SELF = { self: { selfSigned: {} } } as never;
const BY_LABEL = acme([{ ...DNS, matchLabels: { dns: "google" } }]);

// prettier-ignore
testRules([
  ["name-refused", "certificates.web.ipAddresses[0]", "only for public addresses", issued({ ipAddresses: ["10.0.0.7"] }, under("shortlived")), issued({ ipAddresses: ["34.1.2.3"] }, under("shortlived"))],
  ["name-refused", "certificates.web.ipAddresses[0]", "profile: shortlived", issued({ ipAddresses: ["2600:1900::1"] }, under(undefined)), issued({ ipAddresses: ["2600:1900::1"] }, under("shortlived"))],
  ["name-refused", "issuers.acme.acme.server", "no directory", issued({}, acme([DNS], "https://acme-v01.api.letsencrypt.org/directory")), issued({}, acme([DNS], "https://acme-v02.api.letsencrypt.org/directory"))],
  ["name-doubtful", "issuers.acme.acme.profile", "Did you mean `shortlived`", issued({}, under("short-lived")), issued({}, under("tlsserver"))],
  ["name-doubtful", "certificates.web.usages[0]", "client auth", issued({ usages: ["client auth"] }), signed({ usages: ["client auth"] })],
  ["name-doubtful", "certificates.web", "`commonName`", issued({}, SELF), issued({ commonName: "a" }, SELF)],
  ["renewal-doubtful", "certificates.web.renewBefore", "1080h", issued({ renewBefore: "1070h" }), issued({ renewBefore: "720h" })],
  ["renewal-doubtful", "certificates.web.duration", "lasts 720h", issued({}, SHORT_ROOT), issued({ duration: "240h" }, SHORT_ROOT)],
  ["conflicting-settings", "certificates.web.literalSubject", "`commonName`", signed({ literalSubject: "CN=a", commonName: "a" }), signed({ literalSubject: "CN=a", dnsNames: [] })],
  ["conflicting-settings", "certificates.web.renewBeforePercentage", "`renewBefore`", signed({ renewBeforePercentage: 30, renewBefore: "24h" }), signed({ renewBeforePercentage: 30 })],
  ["conflicting-settings", "certificates.web.signatureAlgorithm", "algorithm: ECDSA", signed({ signatureAlgorithm: "ECDSAWithSHA384" }), signed({ signatureAlgorithm: "ECDSAWithSHA384", privateKey: { algorithm: "ECDSA" } })],
  ["conflicting-settings", "certificates.web.nameConstraints", "isCA", signed({ nameConstraints: { permitted: {} } }), signed({ nameConstraints: { permitted: {} }, isCA: true })],
  ["secret-in-state", "certificates.web.keystores.pkcs12.password", "passwordSecretRef", keystore({ password: "hunter2" }), { ...keystore({ passwordSecretRef: { name: "a", key: "b" } }), namespaces: { shop: { secrets: { a: { b: FROM_MANAGER } } } } }],
  ["name-refused", "certificates.web.emailAddresses", "an email address", issued({ emailAddresses: ["a@acme.dev"] }), signed({ emailAddresses: ["a@acme.dev"], dnsNames: [] })],
  ["no-solver", "certificates.web.dnsNames[0]", "`matchLabels`", issued({ labels: { dns: "other" } }, BY_LABEL), issued({ labels: { dns: "google" } }, BY_LABEL)],
  ["secret-shared", "certificates.web.secretName", "the secret `web`", issued({}, acme([DNS]), { secrets: { web: { a: FROM_MANAGER } } }), issued({}, acme([DNS]), { secrets: { other: { a: FROM_MANAGER } } })],
  ["invalid-value", "certificates.web.duration", "Write 2160h", issued({ duration: "90d" }), issued({ duration: "1h30m" })],
  ["invalid-value", "certificates.web.commonName", "66 bytes", issued({ commonName: "é".repeat(33) }, PRIVATE_CA as never), issued({ commonName: "é".repeat(32) }, PRIVATE_CA as never)],
  ["unknown-reference", "certificates.web.issuer", '"acne"', issued({ issuer: "acne" }), issued({})],
  ["pod-not-admitted", "certificates.web.namespace", "Raise that to 100m", issued({}, acme([HTTP]), { quota: { "limits.cpu": "50m" } }), issued({}, acme([DNS]), { quota: { pods: 0 } })],
  ["secret-shared", "certificates.b.secretName", "the certificate `a`", shop({}, { issuers: PRIVATE_CA, certificates: { a: internalCertificate("a"), b: { ...internalCertificate("b"), secretName: "a" } } }), shop({}, { issuers: PRIVATE_CA, certificates: { a: internalCertificate("a"), b: { ...internalCertificate("b", "default"), secretName: "a" } } })],
  ["secret-shared", "certificates.web.secretName", "the issuer `internal`", issued({ namespace: "cert-manager", secretName: "internal-root-ca" }, PRIVATE_CA as never), issued({ secretName: "internal-root-ca" }, PRIVATE_CA as never)],
  ["renewal-loop", "certificates.web.renewBefore", "1440m", issued({ duration: "24h", renewBefore: "1440m" }), issued({ duration: "24h", renewBefore: "1439m" })],
  ["renewal-loop", "certificates.web.renewBefore", "2160h", issued({ duration: "8760h", renewBefore: "2400h" }), issued({ duration: "8760h", renewBefore: "2400h" }, PRIVATE_CA as never)],
  ["no-solver", "certificates.web.dnsNames[0]", "covers notacme.dev", issued({ dnsNames: ["notacme.dev"] }, acme([{ ...DNS, dnsZones: ["acme.dev"] }])), issued({ dnsNames: ["A.b.acme.dev"] }, acme([{ ...DNS, dnsZones: ["acme.dev."] }]))],
  ["no-solver", "certificates.web.dnsNames[0]", "wildcard *.acme.dev", issued({ dnsNames: ["*.acme.dev"] }, acme([HTTP, { ...DNS, dnsZones: ["other.dev"] }])), issued({ dnsNames: ["*.acme.dev"] }, acme([{ ...HTTP, dnsZones: ["acme.dev"] }, DNS]))],
  ["name-refused", "certificates.web.dnsNames[0]", "shop.internal", issued({ dnsNames: ["shop.internal"] }), issued({ dnsNames: ["shop.internal"] }, acme([DNS], "https://ca.corp/dir"))],
  ["name-refused", "certificates.web.dnsNames[1]", "beside *.acme.dev", issued({ dnsNames: ["*.acme.dev", "www.acme.dev"] }), issued({ dnsNames: ["*.acme.dev", "acme.dev", "a.b.acme.dev", "a.xn--p1ai"] })],
  ["name-refused", "certificates.web.commonName", "among `dnsNames`", issued({ commonName: "www.acme.dev" }), issued({ commonName: "acme.dev" })],
  ["name-doubtful", "certificates.web.dnsNames[0]", "example.com", issued({ dnsNames: ["a.example.com"] }), issued({ dnsNames: ["myexample.com"] })],
  ["wrong-namespace", "certificates.web.namespace", "Did you mean `shop`?", issued({ namespace: "shpo" }), issued({ namespace: "default" })],
]);
