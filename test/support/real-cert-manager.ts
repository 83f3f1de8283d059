// cert-manager's own programs and a local ACME server, run against a sandbox. Every name resolves to loopback.
import { createServer } from "node:http";
import * as path from "node:path";
import { kubeconfigFor } from "../../lib/tools/sandbox/cluster/kubeconfig";
import { freePort, listen, poll } from "../../lib/tools/sandbox/loopback";

const address = async () => `127.0.0.1:${await freePort()}`;
const flags = (values) => Object.entries(values).map(([name, value]) => `--${name}=${value}`);

async function servingFiles({ sandbox, cluster }, name) {
  const { cert, key } = await cluster.controlPlane.authority.issue(`CN=${name}`, ["127.0.0.1"]);
  return { cert: sandbox.workspace.write(`${name}.crt`, cert), key: sandbox.workspace.write(`${name}.key`, key) };
}

/** Stands for the Ingress and the solver's container: it answers as a Running solver pod's arguments say. */
function solverServer({ cluster }) {
  return createServer(async (request, response) => {
    const pods = await cluster.client.list("/api/v1/pods", {
      labelSelector: "acme.cert-manager.io/http01-solver=true",
      fieldSelector: "status.phase=Running",
    });
    const solvers = pods.map(({ spec }) =>
      Object.fromEntries(spec.containers[0].args.map((arg) => arg.slice(2).split("="))),
    );
    const solver = solvers.find(({ token }) => request.url.endsWith(`/${token}`));
    response.writeHead(solver ? 200 : 404).end(solver?.key);
  });
}

export async function startAcmeServer(rig) {
  const { workspace, env } = rig.sandbox;
  const solver = await listen(solverServer(rig));
  const [nameserver, listenAddress] = [await address(), await address()];
  const off = { http01: "", https01: "", tlsalpn01: "", defaultIPv6: "" };
  workspace.start(
    "dns",
    "pebble-challtestsrv",
    flags({ ...off, dns01: nameserver, management: await address(), defaultIPv4: "127.0.0.1" }),
    { env },
  );
  const { cert, key } = await servingFiles(rig, "pebble");
  const pebble = {
    listenAddress,
    certificate: cert,
    privateKey: key,
    httpPort: solver.port,
    tlsPort: await freePort(),
  };
  const config = workspace.write("pebble.json", { pebble });
  workspace.start("pebble", "pebble", flags({ config, dnsserver: nameserver }), {
    env: { ...env, PEBBLE_VA_NOSLEEP: "1", PEBBLE_WFE_NONCEREJECT: "0" },
  });
  return { directory: `https://${listenAddress}/dir`, nameserver, solver };
}

/** Runs the webhook and the controller under the chart's own service accounts, once the chart has made them. */
export async function startCertManager(rig, webhookPort, acme) {
  const { workspace, env } = rig.sandbox;
  const { client, controlPlane } = rig.cluster;
  const ca = controlPlane.authority.pem.cert;
  const configurations = ["validating", "mutating"].map((kind) => `${kind}webhookconfiguration/cert-manager-webhook`);
  await poll(() => rig.kubectl("get", ...configurations), 120);
  const patch = JSON.stringify([{ op: "add", path: "/webhooks/0/clientConfig/caBundle", value: btoa(ca) }]);
  for (const each of configurations) await rig.kubectl("patch", each, "--type=json", "--patch", patch);

  async function launch(program, account, values, extraEnv = {}) {
    const token = (await rig.kubectl("create", "token", account, "-n", "cert-manager")).trim();
    const kubeconfig = workspace.write(`${program}.kubeconfig`, kubeconfigFor(controlPlane.server, ca, { token }));
    const args = flags({ ...values, kubeconfig, "metrics-listen-address": await address() });
    return workspace.start(program, path.join(process.env.CERT_MANAGER_BIN, program), args, {
      env: { ...env, ...extraEnv },
    });
  }
  const { cert, key } = await servingFiles(rig, "webhook");
  const webhook = await launch("webhook", "cert-manager-webhook", {
    "secure-port": webhookPort,
    "healthz-port": await freePort(),
    "tls-cert-file": cert,
    "tls-private-key-file": key,
  });
  const controller = await launch(
    "controller",
    "cert-manager",
    {
      "cluster-resource-namespace": "cert-manager",
      "leader-election-namespace": "cert-manager",
      "leader-election-lease-duration": "4s",
      "leader-election-renew-deadline": "3s",
      "leader-election-retry-period": "1s",
      "internal-healthz-listen-address": await address(),
      "dns01-recursive-nameservers": acme.nameserver,
      "dns01-recursive-nameservers-only": true,
      "acme-http01-solver-nameservers": acme.nameserver,
    },
    // Its self-check calls port 80 of the name, through this.
    { HTTP_PROXY: `http://127.0.0.1:${acme.solver.port}` },
  );
  // What startupapicheck does.
  const probe = {
    apiVersion: "cert-manager.io/v1",
    kind: "ClusterIssuer",
    metadata: { name: "probe" },
    spec: { selfSigned: {} },
  };
  await poll(() => client.request("POST", "/apis/cert-manager.io/v1/clusterissuers?dryRun=All", probe), 60);
  return () => [webhook, controller].forEach(({ process }) => process.kill("SIGKILL"));
}
