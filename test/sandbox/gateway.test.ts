import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { parse } from "yaml";
import { withRig } from "../../harness/rig";
import { poll } from "../../lib/tools/sandbox/loopback";
import { EVERY_KEY_FOLDER, EXISTING, GKE, PRIVATE_CA } from "../support/configs";
import { converge, describeWith, getJson, namesOf, refusalOf, useRig } from "../support/sandbox";

const the = useRig();
const ZONE = "projects/demo-project/managedZones/acme-dev";
const certificate = (namespace, ...dnsNames) => ({ name: "tls", namespace, issuer: "internal", dnsNames });
const BASE = {
  ...GKE,
  deletionProtection: false,
  namespaces: { edge: {}, shop: { isolation: true } },
  issuers: PRIVATE_CA,
  certificates: { shop: certificate("shop", "acme.dev", "*.acme.dev"), other: certificate("edge", "acme.io") },
};
const PUBLIC = { namespace: "edge", certificates: ["shop"], dns: { zone: "acme-dev" } };
const withGateways = (gateways) => ({ ...BASE, gateways, alerts: { certificates: {} } });
const FIRST = withGateways({ public: { ...PUBLIC, dns: { ...PUBLIC.dns, overwrite: true } } });

const store = () => the.rig.sandbox.google.store;
const records = () =>
  Object.fromEntries(
    store()
      .list<{ name: string; rrdatas: string[] }>(`${ZONE}/rrsets`)
      .map(({ name, rrdatas }) => [name, rrdatas[0]]),
  );
const addressOf = async (name) => {
  const { spec } = await getJson(the.rig, `gateway/${name}`, "-n", "edge");
  return store().get(`projects/demo-project/global/addresses/${spec.addresses[0].value}`).address;
};

test("a record that someone else has, or a name outside the zone, stops the plan", async () => {
  await the.rig.deploy(BASE);
  store().put(ZONE, { name: "acme-dev", dnsName: "acme.dev.", id: "1" });
  store().put(`${ZONE}/rrsets/acme.dev. A`, { name: "acme.dev.", type: "A", ttl: 60, rrdatas: ["192.0.2.1"] });
  const refusal = await refusalOf(the.rig, withGateways({ public: { ...PUBLIC, certificates: ["shop", "other"] } }));
  expect(refusal).toContain("has a record for acme.dev. already");
  expect(refusal).toContain("is for acme.dev., and cannot hold acme.io.");
  expect(refusal).not.toContain("*.acme.dev");
});

test("on a running cluster it waits for the CRDs, and then has its address, its records and its grant", async () => {
  the.rig.sandbox.google.gke.crdDelayMs = 15_000;
  await converge(the.rig, FIRST);
  const address = await addressOf("public");
  expect(records()).toEqual({ "acme.dev.": address, "*.acme.dev.": address });
  expect((await getJson(the.rig, "referencegrant/gateway-public", "-n", "shop")).spec).toMatchObject({
    from: [{ kind: "Gateway", namespace: "edge" }],
    to: [{ kind: "Secret", name: "tls" }],
  });
  expect(store().list("projects/demo-project/alertPolicies")).toHaveLength(3);
});

test("`overwrite` can then go, and an edited or deleted object is restored", async () => {
  await the.rig.load(withGateways({ public: PUBLIC }));
  expect(await the.rig.plan()).toEqual([]);
  await the.rig.kubectl("delete", "httproute/public-to-https", "-n", "edge");
  await the.rig.kubectl(
    "patch",
    "gateway/public",
    "-n",
    "edge",
    "--type=json",
    "-p",
    '[{"op":"remove","path":"/spec/listeners/1"}]',
  );
  await the.rig.apply();
  expect((await getJson(the.rig, "gateway/public", "-n", "edge")).spec.listeners).toHaveLength(2);
  expect([await namesOf(the.rig, "httproutes", "-n", "edge"), await the.rig.plan()]).toEqual([["public-to-https"], []]);
});

describeWith(["GATEWAY_API_CRDS", "CERT_MANAGER_SCHEMAS"], "the real CRDs", () => {
  test("take every object of every key, strictly, and the next plan is empty", () =>
    withRig({}, async (rig) => {
      const [gatewayApi, certManager] = [
        process.env.GATEWAY_API_CRDS,
        `${process.env.CERT_MANAGER_SCHEMAS}/v1.21.1/crds`,
      ];
      const { issuers, certificates, gateways, namespaces } = parse(
        readFileSync(`${EVERY_KEY_FOLDER}/serving.yaml`, "utf8"),
      );
      const existingCluster = { gke: GKE, nodes: EXISTING.existingCluster.nodes };
      gateways.inside.class = undefined;
      await rig.load({
        name: "demo",
        existingCluster,
        certManager: { installer: "none", namespace: "certs" },
        namespaces,
        issuers,
        certificates,
        gateways,
      });
      await rig.kubectl("delete", "crds", "--all");
      await rig.kubectl("create", "-f", gatewayApi, "-f", certManager);
      await rig.kubectl("wait", "crd", "--all", "--for=condition=Established");
      await rig.apply();
      expect(await rig.plan()).toEqual([]);

      const releases = JSON.parse(await rig.sandbox.tool("helm", ["list", "-A", "-o", "json"], rig.cluster));
      const manifests = [];
      for (const { name, namespace } of releases)
        manifests.push(await rig.sandbox.tool("helm", ["get", "manifest", name, "-n", namespace], rig.cluster));
      const file = rig.sandbox.workspace.write("all.yaml", manifests.join("\n"));
      const kinds = (
        await rig.kubectl("replace", "--dry-run=server", "--validate=strict", "-o=name", "-f", file)
      ).match(/^\w+/gm);
      expect([...new Set(kinds)].sort()).toEqual([
        "certificate",
        "clusterissuer",
        "gateway",
        "httproute",
        "issuer",
        "referencegrant",
        "role",
        "rolebinding",
      ]);
    }));
});

test("another class stops the plan, and its records pass to a new gateway without a gap", async () => {
  expect(await refusalOf(the.rig, withGateways({ public: { ...PUBLIC, class: "gke-l7-gxlb" } }))).toContain(
    "Add a gateway under another name",
  );
  await the.rig.load(withGateways({ public: { ...PUBLIC, dns: undefined }, next: PUBLIC }));
  const ofRecords = (await the.rig.plan()).filter(({ address }) => address.startsWith("google_dns"));
  expect(ofRecords.map(({ action }) => action)).toEqual(["update", "update"]);
  await the.rig.apply("plan");
  expect(records()["acme.dev."]).toBe(await addressOf("next"));
});

test("a protected address is not released", async () => {
  await the.rig.deploy(withGateways({ public: { ...PUBLIC, dns: undefined, deletionProtection: true }, next: PUBLIC }));
  expect(await refusalOf(the.rig, withGateways({ next: PUBLIC }))).toContain("to_release_the_address_of_a_gateway");
  await the.rig.deploy(withGateways({ public: { ...PUBLIC, dns: undefined }, next: PUBLIC }));
});

test("a destroy waits for the load balancer to go, before the address, the nodes and the network do", async () => {
  const { rig } = the;
  const setFinalizers = (finalizers) =>
    rig.kubectl(
      "patch",
      "gateway/next",
      "-n",
      "edge",
      "--type=merge",
      "-p",
      JSON.stringify({ metadata: { finalizers } }),
    );
  await setFinalizers(["gateway.finalizer.networking.gke.io"]);
  const destroyed = rig.destroy();
  await poll(async () => (await getJson(rig, "gateway/next", "-n", "edge")).metadata.deletionTimestamp, 120);
  await sleep(10_000);
  const left = () =>
    store()
      .names()
      .filter((name) => /addresses\/gke-demo-next|nodePools|global\/networks/.test(name));
  expect(left()).toHaveLength(3);
  await setFinalizers(null);
  await destroyed;
  expect([left(), records(), store().list("projects/demo-project/alertPolicies")]).toEqual([[], {}, []]);
});
