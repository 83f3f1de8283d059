import { randomBytes } from "node:crypto";
import { CustomObjects, GkeCluster, KubeconfigCluster, Namespace } from "../../../lib";
import { canonicalQuantity } from "../../../lib/kubernetes/quantity";
import { all, only, ownStack, synthStack } from "../../support/check";
import { GKE, KUBECONFIG } from "../../support/configs";

function existing() {
  const stack = ownStack();
  return { stack, cluster: new KubeconfigCluster(stack, "cluster", KUBECONFIG) };
}

test("a team's namespace alone", () => {
  const { stack, cluster } = existing();
  const access = { edit: ["user:b@acme.dev", "group:a"], view: [] };
  new Namespace(stack, "shop", {
    cluster,
    name: "shop",
    isolation: true,
    quota: { cpu: 0.5 },
    defaultResources: { limits: { memory: "1024Mi" } },
    access,
  });
  const terraform = synthStack(stack);
  expect(only(terraform, "kubernetes_namespace_v1")).toMatchObject({
    metadata: { labels: { "pod-security.kubernetes.io/enforce": "baseline" } },
    depends_on: [expect.stringContaining("access_ready")],
  });
  expect(only(terraform, "kubernetes_resource_quota_v1").spec.hard).toEqual({ cpu: "500m" });
  expect(only(terraform, "kubernetes_role_binding_v1").subject.map(({ kind, name }) => `${kind} ${name}`)).toEqual([
    "Group a",
    "User b@acme.dev",
  ]);
  expect(all(terraform, "kubernetes_network_policy_v1").map(({ spec }) => spec.ingress?.[0].ports[0].port)).toEqual([
    "8089",
    undefined,
  ]);
  expect(terraform.provider.kubernetes[0]).toMatchObject({
    config_path: "~/.kube/config",
    config_context: "management",
  });
  expect(terraform).toMatchSnapshot();
});

test("a service account with roles is bound to a Google account, after the cluster exists", () => {
  const stack = ownStack();
  new Namespace(stack, "shop", {
    cluster: new GkeCluster(stack, "cluster", GKE),
    name: "shop",
    serviceAccounts: { api: { roles: ["roles/viewer"] } },
  });
  const terraform = synthStack(stack);
  expect(only(terraform, "google_service_account_iam_member")).toMatchObject({
    member: "serviceAccount:demo-project.svc.id.goog[shop/api]",
    depends_on: expect.arrayContaining([expect.stringContaining("google_container_cluster.")]),
  });
  expect(only(terraform, "kubernetes_service_account_v1").metadata.annotations).toEqual({
    "iam.gke.io/gcp-service-account": expect.stringMatching(/identity-api.*email/),
  });
});

test("two constructs for one namespace are refused", () => {
  const { stack, cluster } = existing();
  for (const id of ["a", "b"]) new Namespace(stack, id, { cluster, name: "shop" });
  expect(() => synthStack(stack)).toThrow(/\[own\/b\] own\/a already creates `shop`.*duplicate-name/);
});

test("objects that would not fit in a release are refused, and large ones that compress are not", () => {
  const build = (text) => {
    const { stack, cluster } = existing();
    new CustomObjects(stack, "big", {
      cluster,
      releaseNamespace: "a",
      objects: [{ apiVersion: "v1", kind: "ConfigMap", metadata: { name: "a" }, data: { text } }],
    });
    return synthStack(stack);
  };
  expect(() => build(randomBytes(450_000).toString("base64"))).toThrow("release-too-large");
  expect(only(build("x".repeat(600_000)), "helm_release").name).toMatch(/^big-/);
});

test.each([
  [0.5, "500m"],
  ["1000m", "1"],
  [1000, "1k"],
  ["1.5Gi", "1536Mi"],
  ["1024Mi", "1Gi"],
  ["0.1", "100m"],
  ["1500M", "1500M"],
  ["0", "0"],
])("the API server spells %s as %s", (given, canonical) => {
  expect(canonicalQuantity(given)).toBe(canonical);
});
