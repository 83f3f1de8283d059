import { all, objectsOf, only, synth } from "../../../support/check";
import { EXISTING, PRIVATE_CA } from "../../../support/configs";
import { acme, DNS, FROM_MANAGER, gke, HTTP, issued } from "../../../support/rule-configs";

const KEY = { name: "dns", key: "token" };
const releaseOf = (terraform, word) =>
  Object.entries<{ depends_on: string[]; namespace: string }>(terraform.resource.helm_release).find(([id]) =>
    id.includes(word),
  )[1];

test("an ACME issuer has cert-manager's own fields, and waits for its Secrets", () => {
  const fields = {
    profile: "tlsserver",
    preferredChain: "Root",
    externalAccountBinding: { keyID: "a", keySecretRef: KEY },
  };
  const dns01 = { route53: { region: "eu-west-1" }, cnameStrategy: "Follow" };
  const solvers = [{ dns01, matchLabels: { a: "b" } }];
  const terraform = synth(
    gke({
      namespaces: { "cert-manager": { secrets: { dns: { token: FROM_MANAGER } } } },
      issuers: { a: { acme: { server: "https://ca.acme.dev/dir", accountSecretName: "old", solvers, ...fields } } },
    }),
  );
  expect(objectsOf(terraform)["ClusterIssuer/a"].spec.acme).toEqual({
    ...fields,
    server: "https://ca.acme.dev/dir",
    privateKeySecretRef: { name: "old" },
    solvers: [{ dns01, selector: { matchLabels: { a: "b" } } }],
  });
  expect(releaseOf(terraform, "issuer-a").depends_on).toContainEqual(expect.stringContaining("kubernetes_secret_v1"));
});

test("Cloud DNS without a zone gets rights on the project, which it needs to list the zones", () => {
  const terraform = synth(gke({ issuers: acme([{ cloudDns: { project: "acme-dns" } }]) }));
  expect(objectsOf(terraform)["ClusterIssuer/acme"].spec.acme.solvers).toEqual([
    { dns01: { cloudDNS: { project: "acme-dns" } } },
  ]);
  expect(all(terraform, "google_project_iam_member")).toContainEqual(
    expect.objectContaining({ project: "acme-dns", role: "roles/dns.admin" }),
  );
});

test("someone else's issuer is only referred to", () => {
  const reference = { kind: "GoogleCASClusterIssuer", group: "cas-issuer.jetstack.io" };
  const objects = objectsOf(synth(issued({}, { cas: { name: "corporate", existing: reference } } as never)));
  expect(Object.keys(objects)).toEqual(["Certificate/web"]);
  expect(objects["Certificate/web"].spec.issuerRef).toEqual({ ...reference, name: "corporate" });
});

test("two namespaces each have a certificate called tls", () => {
  const tls = (namespace) => ({ name: "tls", namespace, issuer: "acme", dnsNames: [`${namespace}.acme.dev`] });
  const terraform = synth(
    gke({ namespaces: { a: {}, b: {} }, issuers: acme([DNS]), certificates: { a: tls("a"), b: tls("b") } }),
  );
  for (const namespace of ["a", "b"]) {
    const { metadata, spec } = objectsOf({
      resource: { helm_release: [releaseOf(terraform, `certificates-${namespace}-`)] },
    })["Certificate/tls"];
    expect([metadata.namespace, spec.secretName]).toEqual([namespace, "tls"]);
  }
});

test("with `installer: none`, Secrets, roots and grants go where that cert-manager lives, and no namespace is made", () => {
  const auth = { kubernetes: { role: "a", serviceAccountRef: { name: "vault" } } };
  const terraform = synth({
    ...EXISTING,
    certManager: { installer: "none", namespace: "pki" },
    namespaces: { pki: { secrets: { dns: { token: { file: "token" } } } } },
    issuers: { ...PRIVATE_CA, vault: { vault: { server: "https://vault.corp.internal", path: "pki/sign/a", auth } } },
  });
  const objects = objectsOf(terraform);
  expect(all(terraform, "kubernetes_namespace_v1").filter(({ count }) => count !== 0)).toEqual([]);
  expect([
    only(terraform, "kubernetes_secret_v1").metadata.namespace,
    objects["Certificate/internal-root-ca"].metadata.namespace,
    objects["RoleBinding/vault-clusterissuer-tokens"].subjects[0].namespace,
    ...all(terraform, "helm_release").map(({ namespace }) => namespace),
  ]).toEqual(Array(5).fill("pki"));
});

test("a solver's limit follows a request that is above cert-manager's own limit", () => {
  const certManager = { solver: { resources: { requests: { cpu: "200m", memory: "32Mi" } } } };
  const [solver] = objectsOf(synth(gke({ certManager, issuers: acme([HTTP]) })))["ClusterIssuer/acme"].spec.acme
    .solvers;
  expect(solver.http01.ingress.podTemplate.spec.resources.limits).toEqual({ cpu: "200m" });
});
