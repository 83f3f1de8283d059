import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { withRig } from "../../harness/rig";
import { kubeconfigKey } from "../../lib/tools/sandbox/existing";
import { cli } from "../support/cli";
import { EVERY_KEY, EXISTING, internalCertificate, KUBECONFIG, PRIVATE_CA, ROOT } from "../support/configs";
import { describeWith, getJson, namesOf, summarize, useRig } from "../support/sandbox";

const { CERT_MANAGER_CHART, CERT_MANAGER_PREVIOUS_CHART, OPENSHIFT_OPERATOR_CRD } = process.env;
const base = {
  ...EXISTING,
  namespaces: { shop: {} },
  issuers: PRIVATE_CA,
  certificates: { web: internalCertificate("web") },
};

describe("cert-manager over time", () => {
  const the = useRig();
  const hasCharts = CERT_MANAGER_CHART && CERT_MANAGER_PREVIOUS_CHART;
  const [previous, current] = hasCharts
    ? [{ chart: CERT_MANAGER_PREVIOUS_CHART }, { chart: CERT_MANAGER_CHART }]
    : [{ version: "v1.20.3" }, {}];
  const image = async () =>
    (await getJson(the.rig, "deployment/cert-manager", "-n", "cert-manager")).spec.template.spec.containers[0].image;

  test(`1.20 to 1.21 is a change in place, on the ${hasCharts ? "official charts" : "outline chart"}`, async () => {
    await the.rig.deploy({ ...base, certManager: previous });
    expect(await image()).toContain(":v1.20.");
    await the.rig.load({ ...base, certManager: current });
    expect(summarize(await the.rig.plan())).toEqual(["update helm_release.cert-manager_release"]);
    await the.rig.apply("plan");
    expect(await image()).toContain(":v1.21.");
  });

  test("`enabled: false` keeps the CRDs, the Secrets and the namespace, and it can be turned on again", async () => {
    const { rig } = the;
    await rig.kubectl("create", "secret", "generic", "internal-root-ca", "-n", "cert-manager");
    await rig.kubectl("create", "secret", "generic", "web", "-n", "shop");
    await rig.deploy({ ...base, certManager: { enabled: false } });
    expect(await namesOf(rig, "deployments,certificates", "-A")).toEqual([]);
    expect(await namesOf(rig, "secrets", "-A")).toEqual(["internal-root-ca", "web"]);

    await rig.deploy({ ...base, certManager: current });
    expect(await namesOf(rig, "certificates", "-A")).toEqual(["internal-root-ca", "web"]);
    expect(await rig.plan()).toEqual([]);
  });

  test("a release that a killed run left pending is mended by the doctor's one command", async () => {
    const { rig } = the;
    await rig.load({ ...base, certManager: { ...current, webhook: { replicas: 4 } } });
    rig.cluster.kubelets.paused = true;
    const running = rig.start("apply", "-auto-approve");
    await rig.kubectl(
      "wait",
      "deployment/cert-manager-webhook",
      "-n",
      "cert-manager",
      "--for=jsonpath={.spec.replicas}=4",
      "--timeout=120s",
    );
    process.kill(-running.process.pid, "SIGKILL");
    await running.done;
    rig.cluster.kubelets.paused = false;
    expect(await rig.failure("apply", "-auto-approve")).toContain("another operation");

    const { findings } = JSON.parse(
      (await cli(["doctor", "--json"], { env: { KUBECONFIG: rig.cluster.controlPlane.kubeconfig } })).stdout,
    );
    const [, command] = findings.find(({ code }) => code === "release-stuck").fixes[0].split(": kubectl ");
    await rig.kubectl(...command.split(" "));
    await rig.apply();
    expect(await rig.plan()).toEqual([]);
  });
});

describeWith(["CERT_MANAGER_CHART"], "the official chart", () => {
  const { certManager, issuers, certificates, nodePools } = parse(readFileSync(EVERY_KEY, "utf8"));
  const config = {
    name: "demo",
    project: "demo-project",
    location: "europe-west1",
    namespaces: { shop: {}, tools: {} },
    nodePools,
    certManager,
    issuers,
    certificates,
  };

  const POD_FIELDS = [
    "nodeSelector",
    "tolerations",
    "affinity",
    "topologySpreadConstraints",
    "priorityClassName",
    "imagePullSecrets",
  ];
  const schedulingWith = (chart) =>
    withRig({ chart }, async (rig) => {
      await rig.deploy(config);
      expect(await rig.plan()).toEqual([]);
      // Strict validation refuses a field that the real CRDs do not have. Helm would let it be pruned.
      for (const name of (await rig.sandbox.tool("helm", ["list", "-q", "-n", "cert-manager"], rig.cluster))
        .split("\n")
        .filter((each) => /issuer|certificates/.test(each))) {
        const manifest = await rig.sandbox.tool("helm", ["get", "manifest", name, "-n", "cert-manager"], rig.cluster);
        await rig.kubectl(
          "apply",
          "--dry-run=server",
          "--validate=strict",
          "-f",
          rig.sandbox.workspace.write("objects.yaml", manifest),
        );
      }
      const pods = [...rig.cluster.kubelets.started.values()].map(({ metadata, spec }) => {
        const { image, resources } = spec.containers[0];
        const pod = { ...Object.fromEntries(POD_FIELDS.map((field) => [field, spec[field]])), image, resources };
        return [metadata.labels["app.kubernetes.io/component"], { ...pod, pool: spec.nodeName.split("-")[1] }];
      });
      const budgets = (await getJson(rig, "poddisruptionbudgets", "-n", "cert-manager")).items.map(({ spec }) => spec);
      return { pods: Object.fromEntries(pods), budgets };
    });

  test("takes every kind of issuer, and schedules its pods as the outline chart does", async () => {
    const [official, outline] = await Promise.all([schedulingWith(CERT_MANAGER_CHART), schedulingWith(undefined)]);
    expect(Object.keys(official.pods)).toHaveLength(4);
    expect(official).toEqual(outline);
  });
});

describe("Red Hat's operator", () => {
  const the = useRig();
  const example = { ...parse(readFileSync(`${ROOT}/examples/openshift.yaml`, "utf8")), deletionProtection: false };
  example.existingCluster.kubeconfig = KUBECONFIG;
  const spec = async () => (await getJson(the.rig, "certmanager/cluster")).spec;
  const scheduling = {
    nodeSelector: { "kubernetes.io/os": "linux", "node-role.kubernetes.io/infra": "" },
    tolerations: [{ key: "node-role.kubernetes.io/infra", operator: "Exists", effect: "NoSchedule" }],
  };

  test(`has its object adopted, with the fields of others kept${OPENSHIFT_OPERATOR_CRD ? ", under its real CRD" : "; set OPENSHIFT_OPERATOR_CRD for its real CRD"}`, async () => {
    const { rig } = the;
    await rig.sandbox.kubeconfigCluster(
      kubeconfigKey({ config_path: KUBECONFIG.path, config_context: KUBECONFIG.context }),
    );
    if (OPENSHIFT_OPERATOR_CRD) await rig.kubectl("create", "-f", OPENSHIFT_OPERATOR_CRD);
    await rig.load(example);
    await rig.kubectl(
      "patch",
      "certmanager/cluster",
      "--type=merge",
      "-p",
      '{"spec":{"controllerConfig":{"overrideArgs":["--v=4"]}}}',
    );
    await rig.apply();
    expect(await spec()).toMatchObject({
      managementState: "Managed",
      controllerConfig: { overrideArgs: ["--v=4"], overrideScheduling: scheduling },
      webhookConfig: {
        overrideScheduling: scheduling,
        overrideReplicas: 3,
        overrideResources: { requests: { cpu: "50m" } },
      },
      cainjectorConfig: { overrideScheduling: scheduling },
    });
    expect(await namesOf(rig, "certificates", "-n", "shop")).toEqual(["shop-tls"]);
    expect(await rig.plan()).toEqual([]);
  });

  test("loses an old selector on a change, and keeps its object at destroy", async () => {
    await the.rig.deploy({
      ...example,
      certManager: { installer: "openshift-operator", scheduling: { nodePool: "workers" } },
    });
    const nodeSelector = { "kubernetes.io/os": "linux", "node-role.kubernetes.io/worker": "" };
    expect((await spec()).controllerConfig).toEqual({ overrideArgs: ["--v=4"], overrideScheduling: { nodeSelector } });
    await the.rig.destroy();
    expect((await spec()).managementState).toBe("Managed");
  });
});
