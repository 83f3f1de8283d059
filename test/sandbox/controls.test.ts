// The sandbox must be able to fail, and for the right reason.
import { createPublicKey, verify } from "node:crypto";
import { readFileSync } from "node:fs";
import { KubeClient } from "../../lib/tools/kube-api/client";
import { poll } from "../../lib/tools/sandbox/loopback";
import { refusedPods } from "../../lib/tools/sandbox/pods";
import { connectionsOf } from "../../lib/tools/sandbox/terraform/output";
import { GKE, TWO_POOLS } from "../support/configs";
import { getJson, namesOf, useRig } from "../support/sandbox";

const the = useRig({ engine: "tofu", logLevel: 4 });
const config = {
  ...GKE,
  cluster: { endpoint: "public", authorizedNetworks: ["198.51.100.0/24"] },
  nodePools: TWO_POOLS,
  certManager: { scheduling: { nodePool: "platform" } },
};

test("a dropped startupapicheck toleration leaves that pod Pending, and the release times out", async () => {
  const dropped = { ...config, acknowledge: { unschedulable: "this is the control" } };
  dropped.certManager = { ...config.certManager, values: { startupapicheck: { tolerations: [] } } } as never;
  await the.rig.load(dropped, 20);
  expect(await the.rig.failure("apply", "-auto-approve")).toMatch(/failed post-install: .* timed out/);

  expect(refusedPods(the.rig.sandbox)).toEqual([
    expect.stringMatching(/startupapicheck-\w+ stayed Pending: .*untolerated taint/),
  ]);
});

describe("a provider that is wired wrongly", () => {
  beforeAll(() => the.rig.deploy(config));

  test.each([
    [
      "its CA as the text {base64decode(...)}",
      (s) => (s.cluster_ca_certificate = s.cluster_ca_certificate.slice(1)),
      /not a valid PEM|unable to parse bytes as PEM/,
    ],
    [
      "its CA still encoded",
      (s) => (s.cluster_ca_certificate = s.cluster_ca_certificate.replaceAll("base64decode(", "tostring(")),
      /not a valid PEM|unable to parse bytes as PEM/,
    ],
    ["no CA", (s) => delete s.cluster_ca_certificate, /x509: certificate signed by unknown authority/],
    ["a wrong token", (s) => (s.token = "wrong"), /Unauthorized/],
  ])("fails with %s", async (_, miswire, reason) => {
    await the.rig.load(config);
    for (const { settings } of connectionsOf(the.rig.stack.config)) miswire(settings);
    the.rig.sandbox.save(the.rig.stack);
    expect(await the.rig.failure("plan")).toMatch(reason);
  });

  test("with no host it reaches neither localhost nor a kubeconfig", async () => {
    await the.rig.load(config);
    for (const { settings } of connectionsOf(the.rig.stack.config)) delete settings.host;
    the.rig.sandbox.save(the.rig.stack);
    expect(await the.rig.failure("plan")).toContain("the-cluster-does-not-exist.invalid");
  });
});

describe("a change of endpoint", () => {
  test("is deployed to the cluster first, and the DNS endpoint then refuses the cluster's CA", async () => {
    const { rig } = the;
    await rig.load({ ...config, cluster: { endpoint: "dns" } });
    await rig.apply(
      `-target=google_container_cluster.${Object.keys(rig.stack.config.resource.google_container_cluster)[0]}`,
    );
    await rig.apply();
    expect(await rig.plan()).toEqual([]);

    for (const { settings } of connectionsOf(rig.stack.config))
      settings.cluster_ca_certificate = rig.cluster.controlPlane.authority.pem.cert;
    rig.sandbox.save(rig.stack);
    expect(await rig.failure("plan")).toContain("x509: certificate signed by unknown authority");
  });
});

describe("the controller manager", () => {
  test("has each controller act under its own service account", async () => {
    const { rig } = the;
    expect(await namesOf(rig, "serviceaccounts", "-n", "kube-system")).toEqual(
      expect.arrayContaining(["deployment-controller", "replicaset-controller"]),
    );
    // Its own user may not create pods. With one controller's rights gone, the refusal names that controller's account.
    await expect(rig.kubectl("auth", "can-i", "create", "pods", "--as=system:kube-controller-manager")).rejects.toThrow(
      "no",
    );
    await rig.kubectl("delete", "clusterrolebinding", "system:controller:job-controller");
    await rig.kubectl("create", "role", "jobs", "--verb=*", "--resource=events");
    await rig.kubectl("create", "rolebinding", "jobs", "--role=jobs", "--serviceaccount=kube-system:job-controller");
    await rig.kubectl("create", "job", "probe", "--image=none");
    await poll(async () => (await rig.kubectl("get", "events")).includes("FailedCreate"), 60);
    expect(await rig.kubectl("get", "events")).toContain(
      'User "system:serviceaccount:kube-system:job-controller" cannot create resource "pods"',
    );
  });

  test("signs tokens that verify against the signing key", async () => {
    const { client, controlPlane } = the.rig.cluster;
    const annotations = { "kubernetes.io/service-account.name": "default" };
    await client.request("POST", "/api/v1/namespaces/default/secrets", {
      metadata: { name: "token", annotations },
      type: "kubernetes.io/service-account-token",
    });
    await the.rig.kubectl("wait", "secret/token", "--for=jsonpath={.data.token}");
    const { data } = await getJson(the.rig, "secret/token");
    const [header, payload, signature] = atob(data.token).split(".");
    const key = { key: createPublicKey(controlPlane.signingKey.publicKey), dsaEncoding: "ieee-p1363" } as const;
    expect(verify("sha256", Buffer.from(`${header}.${payload}`), key, Buffer.from(signature, "base64url"))).toBe(true);
    expect(atob(data["ca.crt"])).toBe(controlPlane.authority.pem.cert);
  });

  test("wants TLS and credentials on its port", async () => {
    const { authority, controllerManagerPort: port } = the.rig.cluster.controlPlane;
    const metrics = (scheme, options) => new KubeClient(`${scheme}://127.0.0.1:${port}`, options).get("/metrics");
    const ca = authority.pem.cert;
    await expect(metrics("http", {})).rejects.toMatchObject({ status: 400 });
    await expect(metrics("https", { ca })).rejects.toMatchObject({ status: 403 });
    expect(await metrics("https", { ca, ...(await authority.issue("CN=admin, O=system:masters")) })).toContain(
      "workqueue_depth",
    );
  });

  test("logs at the level that was asked for", () => {
    const log = readFileSync(
      the.rig.sandbox.workspace.logOf(`${the.rig.cluster.name}-kube-controller-manager`),
      "utf8",
    );
    expect(log).toContain('FLAG: --v="4"');
  });
});
