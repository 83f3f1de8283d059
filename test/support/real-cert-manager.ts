// cert-manager's own programs and a local ACME server, run against a sandbox. Every name resolves to loopback.
import { randomBytes } from "node:crypto";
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

/** BIND, with a zone `test` that takes updates signed with `key`. It asks no other server. */
async function startNameServer({ sandbox: { workspace, env } }, key) {
  const port = await freePort();
  const records = ["$TTL 1", "@ SOA ns admin 1 1 1 1 1", "@ NS ns", "ns A 127.0.0.1", "* A 127.0.0.1", ""];
  const zone = workspace.write("bind/test.zone", records.join("\n"));
  const config = workspace.write(
    "bind/named.conf",
    `options {
      directory "${path.dirname(zone)}"; pid-file none; session-keyfile none;
      listen-on port ${port} { 127.0.0.1; }; listen-on-v6 { none; };
      recursion no; dnssec-validation no; notify no;
    };
    controls {};
    key "cert-manager" { algorithm hmac-sha256; secret "${key}"; };
    zone "test" { type primary; file "${zone}"; allow-update { key "cert-manager"; }; };`,
  );
  workspace.start("bind", "/usr/sbin/named", ["-g", "-4", "-n", "1", "-c", config], { env });
  return `127.0.0.1:${port}`;
}

/** Two ACME servers, of which the second registers only an account that is bound with `bindingKey`. */
export async function startAcmeServers(rig) {
  const { workspace, env } = rig.sandbox;
  const solver = await listen(solverServer(rig));
  const [tsigKey, bindingKey] = [randomBytes(32).toString("base64"), randomBytes(32).toString("base64url")];
  const nameserver = await startNameServer(rig, tsigKey);
  const { cert, key } = await servingFiles(rig, "pebble");

  async function startPebble(name, settings) {
    const listenAddress = await address();
    const ports = { httpPort: solver.port, tlsPort: await freePort() };
    const config = workspace.write(`${name}.json`, {
      pebble: { listenAddress, certificate: cert, privateKey: key, ...ports, ...settings },
    });
    workspace.start(name, "pebble", flags({ config, dnsserver: nameserver }), {
      env: { ...env, PEBBLE_VA_NOSLEEP: "1", PEBBLE_WFE_NONCEREJECT: "0" },
    });
    return `https://${listenAddress}/dir`;
  }
  const binding = { externalAccountBindingRequired: true, externalAccountMACKeys: { customer: bindingKey } };
  const [directory, boundDirectory] = [await startPebble("pebble", {}), await startPebble("bound-pebble", binding)];
  return { directory, boundDirectory, nameserver, solver, tsigKey, bindingKey };
}

/** Runs the webhook and the controller under the chart's own service accounts, once the chart has made them. */
export async function startCertManager(rig, webhookPort, acme, metricsPort) {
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
    const args = flags({ kubeconfig, "metrics-listen-address": await address(), ...values });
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
      "metrics-listen-address": `127.0.0.1:${metricsPort}`,
      "cluster-resource-namespace": "cert-manager",
      "leader-election-namespace": "cert-manager",
      "leader-election-lease-duration": "4s",
      "leader-election-renew-deadline": "3s",
      "leader-election-retry-period": "1s",
      "internal-healthz-listen-address": await address(),
      "dns01-recursive-nameservers": acme.nameserver,
      "dns01-recursive-nameservers-only": true,
      "acme-http01-solver-nameservers": acme.nameserver,
      "enable-gateway-api": true,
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
