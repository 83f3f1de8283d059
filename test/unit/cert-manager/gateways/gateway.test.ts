import { all, objectsOf, only, synth } from "../../../support/check";
import { PRIVATE_CA } from "../../../support/configs";
import { testRules } from "../../../support/rule-cases";
import { acme, DNS, gke, served } from "../../../support/rule-configs";

const ISSUERS = acme([DNS]);
const INTERNAL = { class: "gke-l7-rilb" };
const PROXIES = { network: { ranges: { proxies: "10.0.8.0/23" } } };
const ZONE = { dns: { zone: "acme-dev" } };
const certificate = (options = {}) => ({ namespace: "shop", issuer: "acme", dnsNames: ["acme.dev"], ...options });
const many = (count) => {
  const keys = Array.from({ length: count }, (_, index) => `c${index}`);
  return served({ certificates: keys }, ISSUERS, {
    certificates: Object.fromEntries(keys.map((key) => [key, certificate()])),
  });
};
const two = (second) =>
  served({}, ISSUERS, {
    gateways: {
      a: { namespace: "shop", certificates: ["web"], ...ZONE },
      b: { namespace: "shop", certificates: ["web"], ...second },
    },
  });
const signedWith = (privateKey) =>
  served({}, PRIVATE_CA as never, { certificates: { web: certificate({ issuer: "internal", privateKey }) } });

// prettier-ignore
testRules([
  ["unknown-reference", "gateways.public.certificates[0]", "Did you mean `web`", served({ certificates: ["webs"] }), served()],
  ["wrong-namespace", "gateways.public.namespace", "no namespace \"edge\"", served({ namespace: "edge" }), served({ namespace: "default" })],
  ["gke-refuses", "gateways.public.class", "network.ranges.proxies", served(INTERNAL), served(INTERNAL, ISSUERS, PROXIES)],
  ["gke-refuses", "gateways.public.class", "Did you mean `gke-l7-rilb`", served({ class: "gke-l7-ilb" }), served({ class: "gke-l7-gxlb" })],
  ["gke-refuses", "gateways.public.certificates", "15 certificates, not 16", many(16), many(15)],
  ["gke-refuses", "gateways.public.certificates[0]", "ECDSA of 256 or 384", signedWith({ algorithm: "Ed25519" }), signedWith({ algorithm: "ECDSA" })],
  ["conflicting-settings", "gateways.public.dns", "class istio", served({ class: "istio", ...ZONE }), served(ZONE)],
  ["duplicate-name", "gateways.b.dns", "record of acme.dev", two(ZONE), two({ dns: { zone: "acme-dev", names: ["b.acme.dev"] } })],
  ["prerequisite-unproved", "gateways.public.routesFrom[0]", "Did you mean `shop`", served({ routesFrom: ["shpo"] }), served({ routesFrom: ["later"] })],
  ["range-overlap", "network.ranges.proxies", "nodes range", gke({ network: { ranges: { proxies: "10.0.0.0/23" } } }), gke(PROXIES)],
]);

describe("a gateway that proves names and serves certificates of three namespaces", () => {
  const terraform = synth(
    gke({
      namespaces: { edge: {}, shop: { isolation: true }, blog: {}, mail: {} },
      issuers: acme(
        [{ http01: { gateway: "public" } }, { ...DNS, dnsZones: ["blog.dev"] }].map((each, index) =>
          index ? each : { ...each, dnsZones: ["acme.dev"] },
        ),
      ),
      certificates: {
        shop: certificate({ secretName: "shop-tls" }),
        blog: certificate({ namespace: "blog", dnsNames: ["*.Blog.dev"] }),
        unserved: certificate({ namespace: "mail", dnsNames: ["mail.acme.dev"] }),
      },
      gateways: { public: { namespace: "edge", certificates: ["shop", "blog"], ...ZONE } },
    }),
  );
  const objects = objectsOf(terraform);
  const [http, https] = objects["Gateway/public"].spec.listeners;
  const namespacesOf = ({ allowedRoutes }) => allowedRoutes.namespaces.selector.matchExpressions[0].values;

  test("takes challenges from wherever they start, and other routes only from its certificates' namespaces", () => {
    expect([namespacesOf(http), namespacesOf(https)]).toEqual([
      ["edge", "mail", "shop"],
      ["blog", "edge", "shop"],
    ]);
    expect(objects["ClusterIssuer/acme"].spec.acme.solvers[0].http01.gatewayHTTPRoute.parentRefs).toEqual([
      { kind: "Gateway", name: "public", namespace: "edge", sectionName: http.name },
    ]);
  });

  test("does not wait for a certificate that waits for it", () => {
    const isTemporary = (name) =>
      objects[`Certificate/${name}`].metadata.annotations?.["cert-manager.io/issue-temporary-certificate"];
    expect(["shop", "blog", "unserved"].map(isTemporary)).toEqual(["true", undefined, undefined]);
  });

  test("serves each Secret from its namespace, and redirects HTTP", () => {
    expect(https.tls.certificateRefs.map(({ namespace, name }) => `${namespace}/${name}`)).toEqual([
      "shop/shop-tls",
      "blog/blog",
    ]);
    expect(objects["HTTPRoute/public-to-https"].spec).toMatchObject({
      parentRefs: [{ name: "public", sectionName: http.name }],
      rules: [{ filters: [{ requestRedirect: { scheme: "https" } }] }],
    });
  });

  test("has its address, and a record for each name that it serves", () => {
    expect(objects["Gateway/public"].spec.addresses[0].value).toContain("google_compute_global_address");
    expect(only(terraform, "google_compute_global_address").name).toMatch(/^gke-demo-public-/);
    expect(
      all(terraform, "google_dns_record_set")
        .map(({ name }) => name)
        .sort(),
    ).toEqual(["*.blog.dev.", "acme.dev."]);
  });

  test("is let into the isolated namespace, and isolates no other", () => {
    const policies = all(terraform, "kubernetes_network_policy_v1").filter(({ metadata }) =>
      metadata.name.includes("gateway"),
    );
    expect(
      policies.map(({ metadata, spec }) => [
        metadata.namespace,
        spec.ingress[0].from.map(({ ip_block }) => ip_block.cidr),
      ]),
    ).toEqual([["shop", ["130.211.0.0/22", "35.191.0.0/16"]]]);
  });
});
