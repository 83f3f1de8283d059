import { X509Certificate } from "node:crypto";
import { readFileSync } from "node:fs";
import { kubeconfigKey } from "../../lib/tools/sandbox/existing";
import { freePort } from "../../lib/tools/sandbox/loopback";
import { cli } from "../support/cli";
import { DEDICATED, internalCertificate, KUBECONFIG, PRIVATE_CA } from "../support/configs";
import { startAcmeServer, startCertManager } from "../support/real-cert-manager";
import { describeWith, getJson, namesOf, useRig } from "../support/sandbox";

describeWith(
  ["CERT_MANAGER_CHART", "CERT_MANAGER_BIN"],
  "cert-manager's real controller and webhook, with pebble",
  () => {
    const the = useRig({ chart: process.env.CERT_MANAGER_CHART, admissionWebhooks: true });
    let config, acme, webhookPort, stop;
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
      stop = await startCertManager(the.rig, webhookPort, acme);
      the.rig.cluster.kubelets.paused = false;
      await applied;
      await allReady();
    }

    test("one deploy makes every certificate Ready", async () => {
      const { controlPlane } = await the.rig.sandbox.kubeconfigCluster(
        kubeconfigKey({ config_path: KUBECONFIG.path, config_context: KUBECONFIG.context }),
      );
      [acme, webhookPort] = [await startAcmeServer(the.rig), await freePort()];
      const nodes = {
        workers: { count: 2 },
        platform: { count: 2, labels: { role: "platform" }, taints: [DEDICATED] },
      };
      const quota = { "requests.cpu": 1, "limits.memory": "1Gi", pods: 2, "services.nodeports": 0 };
      config = {
        name: "real",
        existingCluster: { kubeconfig: KUBECONFIG, nodes },
        namespaces: {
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
          pebble: {
            acme: {
              server: acme.directory,
              caBundle: controlPlane.authority.pem.cert,
              solvers: [{ http01: { ingressClass: "nginx" } }],
            },
          },
        },
        certificates: {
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
      expect(readFileSync(the.rig.sandbox.workspace.path("state", "stack.tfstate"), "utf8")).not.toContain(
        "PRIVATE KEY",
      );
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

    test("the doctor finds nothing", async () => {
      const { status, stdout } = await cli(["doctor"], {
        env: { KUBECONFIG: the.rig.cluster.controlPlane.kubeconfig },
      });
      expect([status, stdout]).toEqual([0, expect.stringContaining("cert-manager is healthy")]);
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
  },
);
