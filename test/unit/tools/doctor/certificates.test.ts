import { certificatesByDaysLeft } from "../../../../lib/tools/doctor/expiry";
import { readiness } from "../../../../lib/tools/doctor/resources";

const NOW = Date.parse("2030-01-10T00:00:00Z");
const READY = { type: "Ready", status: "True" };
const PRODUCTION = "https://acme-v02.api.letsencrypt.org";
const STAGING = "https://acme-staging-v02.api.letsencrypt.org";
const issuer = (name, server) => ({ metadata: { name }, spec: { acme: { server } }, status: { conditions: [READY] } });
const certificate = (name, status, issuerName = "live") => ({
  metadata: { name, namespace: "shop" },
  spec: { issuerRef: { name: issuerName, kind: "ClusterIssuer" } },
  status: {
    conditions: [READY],
    revision: 1,
    notAfter: "2030-03-01T12:00:00Z",
    renewalTime: "2030-02-01T00:00:00Z",
    ...status,
  },
});
const order = (name, revision, url = PRODUCTION) => ({
  metadata: {
    namespace: "shop",
    uid: name,
    annotations: { "cert-manager.io/certificate-name": name, "cert-manager.io/certificate-revision": `${revision}` },
  },
  status: { url },
});
const snapshot = (lists) => ({
  now: NOW,
  unread: [],
  issuers: [],
  clusterIssuers: [issuer("live", PRODUCTION), issuer("test", STAGING)],
  ...lists,
});
const causes = (lists) => [...readiness(snapshot(lists))].map(({ code, cause }) => `${code}: ${cause}`);

test.each([
  [{ conditions: [READY, { type: "Issuing", status: "False", message: "rate limited" }] }, "rate limited"],
  [{ failedIssuanceAttempts: 3 }, "3 attempts failed."],
  [{ renewalTime: "2030-01-09T00:00:00Z" }, "its renewal time has passed."],
])("a Ready certificate whose renewal fails is a finding (%#)", (status, why) => {
  expect(causes({ certificates: [certificate("web", status)] })).toEqual([
    `renewal-failing: Certificate shop/web is not being renewed: ${why}`,
  ]);
});

test("a renewal that has just begun is none", () => {
  const status = { renewalTime: "2030-01-09T23:55:00Z", conditions: [READY, { type: "Issuing", status: "True" }] };
  expect(causes({ certificates: [certificate("web", status)] })).toEqual([]);
});

test("a challenge is blamed on its own certificate alone", () => {
  const unready = { conditions: [{ type: "Ready", status: "False", message: "no Secret" }] };
  const metadata = { name: "web-api-1-23-45", namespace: "shop", ownerReferences: [{ uid: "web-api" }] };
  expect(
    causes({
      certificates: [certificate("web", unready), certificate("web-api", unready)],
      orders: [order("web", 1), order("web-api", 1)],
      challenges: [{ metadata, spec: { dnsName: "api.acme.dev" }, status: { reason: "404" } }],
    }),
  ).toEqual([
    "certificate-not-ready: Certificate shop/web is not Ready: no Secret",
    "certificate-not-ready: Certificate shop/web-api is not Ready: the challenge for api.acme.dev says: 404",
  ]);
});

test("the table has the most urgent first, and marks what a staging server signed, whatever its issuer says now", () => {
  const certificates = [
    certificate("switched", {}),
    certificate("trial", { notAfter: "2030-01-20T00:00:01Z" }, "test"),
    certificate("expired", { notAfter: "2030-01-09T00:00:00Z", revision: 2 }),
    certificate("new", { notAfter: undefined }, "test"),
  ];
  const orders = [order("switched", 1, STAGING), order("expired", 1, STAGING), order("expired", 2)];
  expect(
    certificatesByDaysLeft(snapshot({ certificates, orders })).map(({ name, daysLeft, staging }) => [
      name,
      daysLeft,
      staging,
    ]),
  ).toEqual([
    ["shop/new", null, false],
    ["shop/expired", -1, false],
    ["shop/trial", 10, true],
    ["shop/switched", 50, true],
  ]);
});
