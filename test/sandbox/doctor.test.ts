// Each fault is staged on the sandbox's real API server.
import * as fc from "fast-check";
import { currentContext } from "../../lib/tools/kube-api/kubeconfig";
import { Authority } from "../../lib/tools/sandbox/cluster/authority";
import { kubeconfigFor } from "../../lib/tools/sandbox/cluster/kubeconfig";
import { podPath } from "../../lib/tools/sandbox/cluster/kubelets";
import { freePort, poll } from "../../lib/tools/sandbox/loopback";
import { cli, folderWith, run } from "../support/cli";
import { DEDICATED, KUBECONFIG } from "../support/configs";
import { getJson, useRig } from "../support/sandbox";

const the = useRig({ chart: process.env.CERT_MANAGER_CHART });
const MASTER = { key: "node-role.kubernetes.io/master", effect: "NoSchedule" };
const workers = { id: "workers", shownAs: "workers", labels: {}, taints: [], allocatable: {}, maxNodes: 0 };

const doctor = (args, kubeconfig = the.rig.cluster.controlPlane.kubeconfig) =>
  cli(["doctor", ...args], { env: { KUBECONFIG: kubeconfig } });

/** Waits for the controllers to show the fault, then gives its finding. */
async function finding(code, matches = /./, kubeconfig = undefined) {
  let last;
  const found = await poll(async () => {
    last = await doctor(["--json"], kubeconfig);
    return JSON.parse(last.stdout).findings.find((each) => each.code === code && matches.test(each.cause));
  }, 30);
  expect(found ? last.status : last.stdout).toBe(1);
  return found;
}

async function expectHealthy() {
  await poll(async () => (await doctor([])).status === 0, 60);
  expect(JSON.parse((await doctor(["--json"])).stdout)).toMatchObject({ healthy: true, findings: [] });
}

const create = (object) => the.rig.kubectl("create", "-f", the.rig.sandbox.workspace.write("object.json", object));
const asUser = (ca, user, server = the.rig.cluster.controlPlane.server) =>
  the.rig.sandbox.workspace.write("user.kubeconfig", kubeconfigFor(server, ca, user));

test("a healthy cluster has no finding, and its pods and Deployments are shown", async () => {
  const nodes = {
    masters: { count: 1, labels: { "node-role.kubernetes.io/control-plane": "" }, taints: [MASTER] },
    workers: { count: 2 },
  };
  await the.rig.deploy({ name: "demo", existingCluster: { kubeconfig: KUBECONFIG, nodes }, namespaces: { shop: {} } });
  const { status, stdout } = await doctor([]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/cert-manager\/cert-manager-webhook-\S+ +Running +workers-\d/);
  expect(stdout).toMatch(/cert-manager\/cert-manager-webhook +3\/3 +kubernetes.io\/os=linux +none/);
});

test("with no worker it says so first, and offers the tolerations second", async () => {
  await the.rig.cluster.nodes.remove("workers");
  const { cause, fixes } = await finding("no-workers", /cainjector, controller, webhook/);
  expect(cause).toContain(
    "no worker has joined, and the control plane has the taint node-role.kubernetes.io/master:NoSchedule",
  );
  expect(fixes).toEqual([
    expect.stringMatching(/^Join a worker/),
    expect.stringContaining('{"key":"node-role.kubernetes.io/master","operator":"Exists"'),
  ]);
  expect((await doctor([])).stdout).toMatch(/SCHEDULING EVENT[^]*untolerated taint/);
});

test("the webhook then has no endpoints", async () => {
  expect((await finding("webhook-no-endpoints")).cause).toContain("in cert-manager has no ready endpoint");
});

test("a Challenge and a namespace that nothing cleans up are explained", async () => {
  const solver = { http01: { ingress: {} } };
  const spec = {
    url: "u",
    authorizationURL: "u",
    dnsName: "a.test",
    type: "HTTP-01",
    token: "t",
    key: "k",
    solver,
    issuerRef: { name: "acme" },
  };
  await the.rig.kubectl("create", "namespace", "leaving");
  await create({
    apiVersion: "acme.cert-manager.io/v1",
    kind: "Challenge",
    metadata: { name: "old", namespace: "leaving", finalizers: ["acme.cert-manager.io/finalizer"] },
    spec,
  });
  await the.rig.kubectl("delete", "namespace", "leaving", "--wait=false");
  expect((await finding("challenges-stuck")).cause).toContain("leaving/old");
  expect((await finding("namespace-stuck")).cause).toContain("leaving stays Terminating");
  await the.rig.kubectl(
    "patch",
    "challenge",
    "old",
    "-n",
    "leaving",
    "--type",
    "merge",
    "-p",
    '{"metadata":{"finalizers":null}}',
  );
  await the.rig.kubectl("wait", "namespace/leaving", "--for=delete", "--timeout=120s");
});

test("with workers that it may not use, it says that they have joined", async () => {
  await the.rig.cluster.nodes.set({ ...workers, taints: [DEDICATED] }, 2);
  expect((await finding("control-plane-taint")).cause).toContain(
    "2 workers joined, but each has the taint dedicated=platform:NoSchedule",
  );
});

test("without a control plane in sight, it names the missing toleration", async () => {
  await the.rig.cluster.nodes.remove("masters");
  expect((await finding("missing-toleration")).fixes[0]).toContain(
    '"key":"dedicated","operator":"Equal","value":"platform"',
  );
  await the.rig.cluster.nodes.set(workers);
  await expectHealthy();
});

test("pulls that fail on name resolution name the registry, the nodes and their nameservers", async () => {
  await the.rig.cluster.nodes.set(workers, 3);
  const image = "registry.corp.internal/mirror/cert-manager-webhook:v1.21.1";
  const labels = { "app.kubernetes.io/component": "webhook" };
  const message = `failed to resolve reference "${image}": dial tcp: lookup registry.corp.internal on 192.0.2.53:53: no such host`;
  const { client, kubelets } = the.rig.cluster;
  for (const index of [1, 2]) {
    kubelets.paused = true;
    const spec = { nodeName: `workers-${index}`, containers: [{ name: "webhook", image }] };
    const pod = await client.request("POST", "/api/v1/namespaces/cert-manager/pods", {
      metadata: { name: `puller-${index}`, labels },
      spec,
    });
    const state = index === 2 ? { waiting: { reason: "ErrImagePull", message } } : { running: {} };
    await client.request("PATCH", `${podPath(pod)}/status`, {
      status: {
        containerStatuses: [{ name: "webhook", image, imageID: "", restartCount: 0, ready: index === 1, state }],
      },
    });
  }
  const { cause, fixes } = await finding("registry-not-resolved");
  expect(cause).toBe(
    "The registry registry.corp.internal does not resolve on the nodes workers-2. They ask 192.0.2.53. Its images run on workers-1.",
  );
  expect(fixes[0]).toContain("nameservers");
  kubelets.paused = false;
  await the.rig.kubectl("delete", "pods", "puller-1", "puller-2", "-n", "cert-manager");
});

test("an issuer and a certificate that are not Ready give their causes", async () => {
  const type = { apiVersion: "cert-manager.io/v1" };
  await create({ ...type, kind: "ClusterIssuer", metadata: { name: "corp" }, spec: { ca: { secretName: "corp" } } });
  const status = { conditions: [{ type: "Ready", status: "False", message: 'secrets "corp" not found' }] };
  await the.rig.cluster.client.request("PATCH", "/apis/cert-manager.io/v1/clusterissuers/corp/status", { status });
  for (const [name, kind] of [
    ["web", "ClusterIssuer"],
    ["lost", undefined],
  ]) {
    await create({
      ...type,
      kind: "Certificate",
      metadata: { name, namespace: "shop" },
      spec: { secretName: name, issuerRef: { name: "corp", kind } },
    });
  }
  expect((await finding("issuer-not-ready")).cause).toBe('ClusterIssuer corp is not Ready: secrets "corp" not found');
  expect((await finding("certificate-not-ready", /web/)).cause).toContain("ClusterIssuer corp is not Ready");
  expect((await finding("certificate-not-ready", /lost/)).cause).toContain("there is no Issuer shop/corp");
  await the.rig.kubectl("delete", "certificates,clusterissuers", "--all", "-A");
  await expectHealthy();
});

test("a failed release, CRDs of another release and a second install are found", async () => {
  const { rig } = the;
  await rig.kubectl("label", "secrets", "-n", "cert-manager", "-l", "owner=helm", "--overwrite", "status=failed");
  expect((await finding("release-failed")).cause).toContain("cert-manager/cert-manager");
  await rig.kubectl("annotate", "crd", "certificates.cert-manager.io", "--overwrite", "meta.helm.sh/release-name=old");
  expect((await finding("crds-of-another-install")).cause).toContain("cert-manager/old");
  const { spec, metadata } = await getJson(rig, "deployment/cert-manager", "-n", "cert-manager");
  await rig.kubectl("create", "quota", "none", "-n", "shop", "--hard=pods=0");
  await rig.kubectl("create", "serviceaccount", "cert-manager", "-n", "shop");
  await create({
    apiVersion: "apps/v1",
    kind: "Deployment",
    metadata: { name: "second", namespace: "shop", labels: metadata.labels },
    spec,
  });
  expect((await finding("two-installs")).cause).toContain("cert-manager/cert-manager, shop/second");
  expect((await finding("pods-rejected")).cause).toContain("quota");
});

test("an API server that it cannot reach or trust, and rights that it lacks, are told apart", async () => {
  const { authority } = the.rig.cluster.controlPlane;
  const nobody = await authority.issue("CN=nobody");
  await finding(
    "api-unreachable",
    /ECONNREFUSED/,
    asUser(authority.pem.cert, nobody, `https://127.0.0.1:${await freePort()}`),
  );
  await finding("api-untrusted", /./, asUser((await Authority.create("other")).pem.cert, nobody));
  await finding("not-signed-in", /./, asUser(authority.pem.cert, { token: "wrong" }));
  await finding("no-kubeconfig", /./, `${folderWith()}/missing`);
  const { findings } = JSON.parse((await doctor(["--json"], asUser(authority.pem.cert, nobody))).stdout);
  expect(findings).toEqual([
    expect.objectContaining({
      code: "rights-missing",
      cause: expect.stringMatching(/deployments.*nodes, orders, pods/),
    }),
  ]);
});

test("it needs no right but `list`", async () => {
  const { authority } = the.rig.cluster.controlPlane;
  await create({
    apiVersion: "rbac.authorization.k8s.io/v1",
    kind: "ClusterRole",
    metadata: { name: "lister" },
    rules: [{ apiGroups: ["*"], resources: ["*"], verbs: ["list"] }],
  });
  await the.rig.kubectl("create", "clusterrolebinding", "lister", "--clusterrole=lister", "--user=lister");
  const codes = async (kubeconfig) =>
    JSON.parse((await doctor(["--json"], kubeconfig)).stdout).findings.map(({ code }) => code);
  expect(await codes(asUser(authority.pem.cert, await authority.issue("CN=lister")))).toEqual(await codes(undefined));
});

test("of any KUBECONFIG list it takes the cluster that kubectl takes", async () => {
  const { workspace, tools, env } = the.rig.sandbox;
  const name = fc.constantFrom("a", "b");
  const entries = (kind, fields) =>
    fc.uniqueArray(fc.record({ name, [kind]: fields }), { selector: (each) => each.name, minLength: 1 });
  const server = fc.integer({ min: 1, max: 999 }).map((port) => `https://127.0.0.1:${port}`);
  const file = fc.record({
    "current-context": fc.constantFrom("", "a", "b"),
    contexts: entries("context", fc.record({ cluster: name })),
    clusters: entries("cluster", fc.record({ server })),
  });
  const servers = new Set();
  for (const files of fc.sample(fc.array(fc.option(file), { minLength: 2, maxLength: 4 }), { seed: 1, numRuns: 40 })) {
    const paths = files.map((each, index) =>
      each ? workspace.write(`list-${index}`, { apiVersion: "v1", kind: "Config", ...each }) : "/missing",
    );
    const KUBECONFIG = paths.join(":");
    const args = ["config", "view", "--minify", "--output=jsonpath={.clusters[0].cluster.server}"];
    const { stdout } = await run(`${tools}/bin/kubectl`, args, { env: { ...env, KUBECONFIG } });
    const replaced = jest.replaceProperty(process, "env", { KUBECONFIG });
    const ours = currentContext()?.server ?? "";
    replaced.restore();
    expect([files, ours]).toEqual([files, stdout]);
    servers.add(ours);
  }
  expect(servers.size).toBeGreaterThan(20);
});
