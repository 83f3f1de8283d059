import { X509Certificate } from "node:crypto";
import { readFileSync } from "node:fs";
import { ALERT_RULES } from "../../lib/cert-manager/alerts/queries";
import { kubeconfigKey } from "../../lib/tools/sandbox/existing";
import { freePort } from "../../lib/tools/sandbox/loopback";
import { cli, fileWith, folderWith } from "../support/cli";
import { DEDICATED, internalCertificate, KUBECONFIG, PRIVATE_CA } from "../support/configs";
import { imported } from "../support/moving-in";
import { startAcmeServers, startCertManager } from "../support/real-cert-manager";
import { converge, describeWith, getJson, namesOf, useRig } from "../support/sandbox";

describeWith(
  ["CERT_MANAGER_CHART", "CERT_MANAGER_BIN"],
  "cert-manager's real controller and webhook, with pebble",
  () => {
    const the = useRig({ chart: process.env.CERT_MANAGER_CHART, admissionWebhooks: true });
    let config, acme, webhookPort, metricsPort, stop;
    afterAll(() => acme?.solver.close());

    const secret = async (name, namespace) => {
      const { data } = await getJson(the.rig, `secret/${name}`, "-n", namespace);
      return { key: atob(data["tls.key"]), certificate: new X509Certificate(atob(data["tls.crt"])) };
    };
    const root = () => secret("internal-root-ca", "cert-manager");
    const allReady = () =>
      the.rig.kubectl("wait", "certificates", "--all", "-A", "--for=condition=Ready", "--timeout=180s");

    /** Helm waits for the pods, which stay Pending until the programs that they stand for are up. */
    async function install() {
      await the.rig.load(config);
      the.rig.cluster.kubelets.paused = true;
      const applied = the.rig.apply();
      stop = await startCertManager(the.rig, webhookPort, acme, metricsPort);
      the.rig.cluster.kubelets.paused = false;
      await applied;
      await allReady();
    }

    test("one deploy makes every certificate Ready", async () => {
      const { controlPlane } = await the.rig.sandbox.kubeconfigCluster(
        kubeconfigKey({ config_path: KUBECONFIG.path, config_context: KUBECONFIG.context }),
      );
      [acme, webhookPort, metricsPort] = [await startAcmeServers(the.rig), await freePort(), await freePort()];
      const files = folderWith({ hmac: `${acme.bindingKey}\n`, tsig: `${acme.tsigKey}\r\n`, password: "changeit" });
      const fromFiles = (...names) => Object.fromEntries(names.map((name) => [name, { file: `${files}/${name}` }]));
      const caBundle = controlPlane.authority.pem.cert;
      const rfc2136 = {
        ...{ nameserver: acme.nameserver, tsigKeyName: "cert-manager", tsigAlgorithm: "HMACSHA256" },
        tsigSecretSecretRef: { name: "keys", key: "tsig" },
      };
      const nodes = {
        workers: { count: 2 },
        platform: { count: 2, labels: { role: "platform" }, taints: [DEDICATED] },
      };
      const quota = { "requests.cpu": 1, "limits.memory": "1Gi", pods: 2, "services.nodeports": 0 };
      config = {
        name: "real",
        existingCluster: { kubeconfig: KUBECONFIG, nodes },
        namespaces: {
          "cert-manager": { secrets: { keys: fromFiles("hmac", "tsig") } },
          edge: { secrets: { keystore: fromFiles("password") } },
          shop: {
            podSecurity: "restricted",
            isolation: true,
            quota,
            defaultResources: { limits: { cpu: "5m", memory: "1Gi" } },
          },
        },
        certManager: {
          scheduling: { nodePool: "platform" },
          values: { webhook: { url: { host: `127.0.0.1:${webhookPort}` } } },
        },
        issuers: {
          ...PRIVATE_CA,
          self: { selfSigned: {} },
          pebble: { acme: { server: acme.directory, caBundle, solvers: [{ http01: { ingressClass: "nginx" } }] } },
          bound: {
            acme: {
              ...{ server: acme.boundDirectory, caBundle, accountSecretName: "our-account" },
              externalAccountBinding: { keyID: "customer", keySecretRef: { name: "keys", key: "hmac" } },
              solvers: [{ http01: { gateway: "public" } }, { dns01: { rfc2136 }, dnsZones: ["apps.test"] }],
            },
          },
          team: { namespace: "edge", selfSigned: {} },
        },
        gateways: { public: { namespace: "edge", certificates: ["served", "wildcard"] } },
        certificates: {
          served: { namespace: "edge", issuer: "bound", dnsNames: ["www.test"] },
          wildcard: { namespace: "edge", issuer: "bound", dnsNames: ["*.apps.test"] },
          client: {
            ...{
              namespace: "edge",
              issuer: "team",
              emailAddresses: ["a@acme.dev"],
              subject: { organizations: ["Acme"] },
            },
            secretTemplate: { labels: { team: "edge" } },
            keystores: { pkcs12: { create: true, passwordSecretRef: { name: "keystore", key: "password" } } },
          },
          api: internalCertificate("api"),
          own: { namespace: "shop", issuer: "self", dnsNames: ["own.internal"] },
          web: { namespace: "shop", issuer: "pebble", dnsNames: ["shop.test"] },
        },
      };
      await install();
      expect(await namesOf(the.rig, "certificates", "-n", "shop")).toEqual(["api", "own", "web"]);
    });

    test("the private CA's chain verifies, and its key is not in the state", async () => {
      const [{ certificate }, ca] = [await secret("api", "shop"), await root()];
      expect([
        certificate.checkHost("api.internal"),
        certificate.verify(ca.certificate.publicKey),
        ca.certificate.ca,
      ]).toEqual(["api.internal", true, true]);
      expect(readFileSync(the.rig.stack.stateFile, "utf8")).not.toContain("PRIVATE KEY");
    });

    test("the ACME order went through a solver pod, admitted in the team's namespace and run on the shared pool", async () => {
      expect((await secret("web", "shop")).certificate.issuer).toContain("Pebble");
      const solvers = [...the.rig.cluster.kubelets.started.values()].filter(
        ({ metadata }) => metadata.namespace === "shop",
      );
      expect(solvers.map(({ spec }) => spec.nodeName)).toEqual([expect.stringMatching(/^platform-/)]);
      const { spec } = await getJson(the.rig, "networkpolicy/allow-acme-solver", "-n", "shop");
      expect(solvers[0].metadata.labels).toMatchObject(spec.podSelector.matchLabels);
      expect(spec.ingress[0].ports[0].port).toBe(solvers[0].spec.containers[0].ports[0].containerPort);
    });

    test("an account with a binding gets a wildcard through RFC 2136", async () => {
      const { certificate } = await secret("wildcard", "edge");
      expect([certificate.issuer, certificate.checkHost("a.apps.test")]).toEqual([
        expect.stringContaining("Pebble"),
        "*.apps.test",
      ]);
      expect(readFileSync(the.rig.sandbox.workspace.logOf("bind"), "utf8")).toMatch(
        /key cert-manager: updating zone.*adding an RR at '_acme-challenge.apps.test' TXT/,
      );
      expect(await namesOf(the.rig, "secrets", "-n", "cert-manager")).toContain("our-account");
    });

    test("the gateway's Secret is filled before the challenge that goes through it", async () => {
      const { items } = await getJson(the.rig, "events", "-n", "edge", "--field-selector=involvedObject.name=served");
      expect(items.map(({ message }) => message)).toContain("Issued temporary certificate");
      expect((await secret("served", "edge")).certificate.issuer).toContain("Pebble");
    });

    test("a team's Issuer signs with the rest of the spec", async () => {
      const { data, metadata } = await getJson(the.rig, "secret/client", "-n", "edge");
      const { certificate } = await secret("client", "edge");
      expect([certificate.subject, certificate.subjectAltName, metadata.labels.team, "keystore.p12" in data]).toEqual([
        "O=Acme",
        "email:a@acme.dev",
        "edge",
        true,
      ]);
    });

    test("the controller has the metrics and the labels that the alerts ask for", async () => {
      const metrics = await (await fetch(`http://127.0.0.1:${metricsPort}/metrics`)).text();
      const names = Object.values(ALERT_RULES).flatMap(({ query }) => query("").match(/certmanager_\w+/) ?? []);
      expect(names).toHaveLength(2);
      for (const name of names)
        expect(metrics).toMatch(new RegExp(`^${name}\\{.*name="web",namespace="shop"\\} [1-9]`, "m"));
      expect(metrics).toMatch(/ready_status\{condition="True",.*name="web",namespace="shop"\} 1/);
      const { spec } = await getJson(the.rig, "deployment/cert-manager", "-n", "cert-manager");
      expect(spec.template.spec.containers[0].ports).toContainEqual(
        expect.objectContaining({ name: "http-metrics", containerPort: 9402 }),
      );
    });

    test("the doctor finds nothing", async () => {
      const { status, stdout } = await cli(["doctor"], {
        env: { KUBECONFIG: the.rig.cluster.controlPlane.kubeconfig },
      });
      expect([status, stdout]).toEqual([
        0,
        expect.stringMatching(/shop\/api +89 +\d{4}-\d\d-\d\d +internal[^]*cert-manager is healthy/),
      ]);
    });

    test("the root keeps its key when it is issued anew", async () => {
      const before = await root();
      config.issuers.internal = { privateCa: { duration: "50000h" } };
      await the.rig.deploy(config);
      await the.rig.kubectl(
        "wait",
        "certificate/internal-root-ca",
        "-n",
        "cert-manager",
        "--for=jsonpath={.status.revision}=2",
        "--timeout=60s",
      );
      const after = await root();
      expect(after.certificate.serialNumber).not.toBe(before.certificate.serialNumber);
      expect(after.key).toBe(before.key);
    });

    test("turned off and on again, it has the same root and the same ACME account", async () => {
      const keys = async () => [
        (await root()).key,
        (await getJson(the.rig, "secret/pebble-acme-account", "-n", "cert-manager")).data,
      ];
      const before = await keys();
      await the.rig.deploy({ ...config, certManager: { enabled: false } });
      stop();
      await install();
      expect(await keys()).toEqual(before);
    });

    test("an import issues no certificate again, and registers no account", async () => {
      const { rig } = the;
      const caBundle = btoa(rig.cluster.controlPlane.authority.pem.cert);
      const account = {
        server: acme.directory,
        caBundle,
        privateKeySecretRef: { name: "by-hand" },
        solvers: [{ http01: { ingress: { class: "nginx" } } }],
      };
      const items = [
        { kind: "ClusterIssuer", metadata: { name: "by-hand" }, spec: { acme: account } },
        {
          kind: "Certificate",
          metadata: { name: "by-hand", namespace: "edge" },
          spec: {
            secretName: "by-hand",
            dnsNames: ["z.test", "a.test"],
            issuerRef: { name: "by-hand", kind: "ClusterIssuer" },
          },
        },
      ].map((item) => ({ apiVersion: "cert-manager.io/v1", ...item }));
      await rig.kubectl("create", `--filename=${fileWith({ apiVersion: "v1", kind: "List", items })}`);
      await allReady();
      const issued = async () => {
        const { items } = await getJson(rig, "certificates,clusterissuers", "-A");
        const serials = items
          .filter(({ spec }) => spec.secretName)
          .map(
            async ({ metadata, spec }) => (await secret(spec.secretName, metadata.namespace)).certificate.serialNumber,
          );
        return [
          await Promise.all(serials),
          items.map(({ metadata, status }) => [metadata.uid, metadata.generation, status.revision, status.acme?.uri]),
          await namesOf(rig, "certificaterequests", "-A"),
        ];
      };
      const before = await issued();
      rig.loseState();
      const { config: found } = await imported(rig);
      await converge(rig, found);
      expect([found.adopt.certManager, found.adopt.certificates.length + 1, await issued()]).toEqual([
        true,
        before[0].length,
        before,
      ]);
    });
  },
);
