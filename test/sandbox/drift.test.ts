// What someone deletes or edits with kubectl, the next deploy restores.
import { readFileSync } from "node:fs";
import { EXISTING, internalCertificate, PRIVATE_CA } from "../support/configs";
import { converge, getJson, namesOf, summarize, useRig } from "../support/sandbox";

const { CERT_MANAGER_CHART: chart } = process.env;
const solvers = [{ http01: { ingressClass: "nginx" }, dnsZones: ["acme.dev"] }, { http01: { gateway: "shop/web" } }];
const config = {
  ...EXISTING,
  deletionProtection: false,
  namespaces: { shop: {}, tools: {} },
  certManager: { solver: { resources: { requests: { cpu: 0.05 }, limits: { cpu: 1 } } } },
  issuers: { ...PRIVATE_CA, own: { selfSigned: {} }, public: { acme: { server: "staging", solvers } } },
  certificates: {
    web: { ...internalCertificate("web"), renewBefore: "240h", privateKey: { algorithm: "ECDSA" }, isCA: false },
    api: internalCertificate("api", "tools"),
  },
};

// The provider reads an object by its CRD's schema, so the real CRDs are another case than the outline's open ones.
describe.each([
  ["terraform", chart],
  ["tofu", undefined],
])("on %s", (engine, chart) => {
  const the = useRig({ engine, chart });
  const kubectl = (line, ...rest) => the.rig.kubectl(...line.split(" "), ...rest);
  const patch = (object, change, type = "merge") =>
    kubectl(`patch ${object} --type=${type} -p`, JSON.stringify(change));
  const specs = async () =>
    (await getJson(the.rig, "certificates,issuers,clusterissuers,deployments", "-A")).items.map(
      ({ metadata, spec }) => [metadata.name, spec],
    );
  let deployed;

  /** Returns what the plan changed. */
  async function repair() {
    const changes = summarize(await the.rig.plan());
    await the.rig.apply("plan");
    expect(await the.rig.plan()).toEqual([]);
    return changes.map((change) => change.replace(/helm_release.cert-manager_|(-\d|_objects)?_release/g, ""));
  }

  test("an untouched deploy plans empty, and its state holds no Secret", async () => {
    await converge(the.rig, config);
    deployed = await specs();
    await kubectl("create secret generic web -n shop --from-literal=tls.key=hunter2");
    await the.rig.apply();
    const state = readFileSync(the.rig.stack.stateFile, "utf8");
    expect([state.includes("web.internal"), state.includes("hunter2"), state.includes(btoa("hunter2"))]).toEqual([
      true,
      false,
      false,
    ]);
  });

  test("a deleted issuer, certificate and Deployment come back, and no other release is touched", async () => {
    await kubectl("delete clusterissuer/own certificate/web -n shop");
    await kubectl("delete deployment/cert-manager-webhook -n cert-manager");
    expect(await repair()).toEqual(["update certificates-shop", "update issuer-own", "update release"]);
    expect(await specs()).toEqual(deployed);
  });

  test("the same fault is mended a second time, and a deleted namespace comes back with its certificates", async () => {
    await kubectl("delete certificate/web -n shop");
    await kubectl("delete namespace/tools");
    await repair();
    expect(await specs()).toEqual(deployed);
  });

  test.each([
    [
      "a list and a removed field",
      () =>
        patch("certificate/web -n shop", { spec: { dnsNames: ["web.internal", "evil.internal"], privateKey: null } }),
      "certificates-shop",
    ],
    [
      "a field that excludes ours",
      () => patch("certificate/web -n shop", { spec: { renewBeforePercentage: 50 } }),
      "certificates-shop",
    ],
    [
      "an issuer's kind",
      () => patch("clusterissuer/own", { spec: { selfSigned: null, ca: { secretName: "other" } } }),
      "issuer-own",
    ],
    [
      "a field inside a solver",
      () =>
        patch(
          "clusterissuer/public",
          [{ op: "replace", path: "/spec/acme/solvers/0/http01/ingress/ingressClassName", value: "other" }],
          "json",
        ),
      "issuer-public",
    ],
    [
      "a root's rotation policy",
      () =>
        patch("certificate/internal-root-ca -n cert-manager", { spec: { privateKey: { rotationPolicy: "Always" } } }),
      "issuer-internal",
    ],
  ])("an edit to %s is undone", async (_, edit, release) => {
    await edit();
    expect(await repair()).toEqual([`update ${release}`]);
    expect(await specs()).toEqual(deployed);
  });

  test("what others add is no drift, and outlives a repair and an edit that removes a field of ours", async () => {
    const added = {
      metadata: { labels: { team: "shop" }, annotations: { note: "{{ kept }}" } },
      spec: { secretTemplate: { labels: { a: "b" } }, privateKey: { encoding: "PKCS8" } },
    };
    await patch("certificate/web -n shop", added);
    expect(await the.rig.plan()).toEqual([]);
    const { uid } = (await getJson(the.rig, "certificate/web", "-n", "shop")).metadata;

    await patch("certificate/web -n shop", { spec: { secretName: "other" } });
    const web = { ...config.certificates.web, renewBefore: undefined };
    await converge(the.rig, { ...config, certificates: { ...config.certificates, web } });
    const live = await getJson(the.rig, "certificate/web", "-n", "shop");
    expect(live).toMatchObject(added);
    expect([live.metadata.uid, live.spec.secretName, live.spec.renewBefore]).toEqual([uid, "web", undefined]);
  });

  test("a deleted CRD comes back with its objects", async () => {
    await the.rig.load(config);
    await kubectl("delete crd/certificates.cert-manager.io");
    await repair();
    expect(await specs()).toEqual(deployed);
  });

  test("a deleted CRD does not block a destroy", async () => {
    await kubectl("delete crd/certificates.cert-manager.io");
    await the.rig.destroy();
    expect(await namesOf(the.rig, "namespaces")).toEqual(["default", "kube-node-lease", "kube-public", "kube-system"]);
  });
});
